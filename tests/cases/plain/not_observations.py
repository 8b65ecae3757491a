import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.proportion import proportions_ztest


# expect means_of_subsamples: flagged pseudoreplication
def means_of_subsamples(north, south):
    first = [north.sample(40).mean() for _ in range(2000)]
    second = [south.sample(40).mean() for _ in range(2000)]
    return stats.ttest_ind(first, second)


# expect replicates_by_name: flagged pseudoreplication
def replicates_by_name(north, south):
    boot_means_north, boot_means_south = redraw(north), redraw(south)
    return stats.ttest_ind(boot_means_north, boot_means_south)


# expect simulated_from_summaries: flagged pseudoreplication
def simulated_from_summaries(north, south):
    more_north = np.random.normal(north.mean(), north.std(), 5000)
    more_south = np.random.normal(south.mean(), south.std(), 5000)
    return stats.ttest_ind(more_north, more_south)


# expect simulated_from_constants: clean
def simulated_from_constants():
    return stats.ttest_ind(np.random.normal(3, 1, 50), np.random.normal(4, 1, 50))


# expect against_its_null_distribution: flagged pseudoreplication
def against_its_null_distribution(network):
    null_scores = rewire(network, 500)
    return stats.ttest_1samp(null_scores, modularity(network))


# expect trials_of_all_subjects: flagged pseudoreplication
def trials_of_all_subjects(subjects):
    easy, hard = [], []
    for subject in subjects:
        trials = pd.read_csv(subject)
        easy.extend(trials[trials.load == 1].rt)
        hard.extend(trials[trials.load == 3].rt)
    return stats.ttest_ind(easy, hard)


# expect rows_before_averaging: flagged pseudoreplication
def rows_before_averaging():
    trials = pd.read_csv("trials.csv")
    averaged = trials.groupby(["participant", "group"]).rt.mean().reset_index()
    print(averaged)
    return stats.ttest_ind(trials[trials.group == "old"].rt, trials[trials.group == "young"].rt)


# expect rows_after_averaging: clean
def rows_after_averaging():
    trials = pd.read_csv("other_trials.csv")
    each = trials.groupby(["participant", "group"]).rt.mean().reset_index()
    return stats.ttest_ind(each[each.group == "old"].rt, each[each.group == "young"].rt)


# expect tallies: flagged wrong-test
def tallies():
    votes = pd.read_csv("votes.csv")
    town, country = votes[votes.area == "town"], votes[votes.area == "country"]
    return stats.mannwhitneyu(town.rating.value_counts(), country.rating.value_counts())


# expect visits_each_day: clean
def visits_each_day():
    visits = pd.read_csv("visits.csv")
    town, country = visits[visits.area == "town"], visits[visits.area == "country"]
    return stats.mannwhitneyu(town.date.value_counts(), country.date.value_counts())


# expect histograms: flagged wrong-test
def histograms(a, b):
    return stats.ks_2samp(np.histogram(a)[0], np.histogram(b)[0])


# expect running_totals: flagged wrong-test
def running_totals(a, b):
    return stats.ttest_ind(a.cumsum(), b.cumsum())


# expect two_ratios: flagged wrong-test
def two_ratios():
    old, new = pd.read_csv("old.csv"), pd.read_csv("new.csv")
    return stats.mannwhitneyu(old.sold.sum() / old.shown.sum(), new.sold.sum() / new.shown.sum())


# expect shares_as_successes: refuted wrong-test
def shares_as_successes():
    return proportions_ztest([0.21, 0.26], [400, 400])


# expect measurements_as_counts: flagged wrong-test
def measurements_as_counts():
    staff = pd.read_csv("staff.csv")
    return stats.chi2_contingency(staff[["age", "salary"]])


# expect means_as_counts: flagged wrong-test
def means_as_counts():
    shops = pd.read_csv("shops.csv")
    return stats.chisquare(shops.groupby("town").sales.mean())


# expect one_tally_as_expected: flagged wrong-test
def one_tally_as_expected():
    old, new = pd.read_csv("old.csv"), pd.read_csv("new.csv")
    return stats.chisquare(new.plan.value_counts(), old.plan.value_counts())


# expect crossed_with_strangers: flagged wrong-test
def crossed_with_strangers():
    mild, severe = pd.read_csv("mild.csv"), pd.read_csv("severe.csv")
    return stats.chi2_contingency(pd.crosstab(mild["smokes"], severe["smokes"]))


# expect mean_of_another_group: flagged wrong-test
def mean_of_another_group():
    fish = pd.read_csv("fish.csv")
    return stats.ttest_1samp(fish[fish.lake == "upper"].mass, fish[fish.lake == "lower"].mass.mean())
