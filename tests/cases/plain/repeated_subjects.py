# expect trials_of_each_listener: flagged pseudoreplication
# expect sorted_by_visit: flagged pseudoreplication
# expect correlated_over_visits: flagged pseudoreplication
# expect crossed_over_steps: flagged pseudoreplication
# expect spread_out_by_subject: flagged wrong-test
# expect one_visit_of_each: clean
# expect checked_for_duplicates: clean
# expect averaged_first: clean
# expect first_row_of_each: clean
import pandas as pd
from scipy import stats


def trials_of_each_listener():
    heard = pd.read_csv("heard.csv")
    listeners, trials = heard["listener"].nunique(), heard["trial"].max()
    quick = heard[heard.latency < 2000]
    print(stats.ttest_ind(quick[quick.native == "yes"].latency, quick[quick.native == "no"].latency))


def sorted_by_visit():
    clinic = pd.read_csv("clinic.csv").sort_values(["patient_id", "date"])
    print(stats.mannwhitneyu(clinic[clinic.ward == "east"].pulse, clinic[clinic.ward == "west"].pulse))


def correlated_over_visits():
    clinic = pd.read_csv("clinic.csv")
    usual = clinic.groupby("patient_id").pulse.mean()
    print(stats.pearsonr(clinic.pulse, clinic.weight))


def crossed_over_steps():
    log = pd.read_csv("log.csv")
    pages = log.drop_duplicates(["visitor_id", "page"])
    print(stats.chi2_contingency(pd.crosstab(log.layout, log.scrolled)))


def spread_out_by_subject():
    rated = pd.read_csv("rated.csv")
    wide = rated.pivot_table(index="participant", columns="wrapper", values="liking")
    print(stats.ttest_ind(rated[rated.wrapper == "foil"].liking, rated[rated.wrapper == "paper"].liking))


def one_visit_of_each():
    clinic = pd.read_csv("clinic.csv").sort_values(["patient_id", "date"])
    last = clinic[clinic.visit == 4]
    print(stats.mannwhitneyu(last[last.ward == "east"].pulse, last[last.ward == "west"].pulse))


def checked_for_duplicates():
    shop = pd.read_csv("shop.csv")
    most = shop.groupby("user_id").size().max()
    print(stats.ttest_ind(shop[shop.layout == "old"].spent, shop[shop.layout == "new"].spent))


def averaged_first():
    heard = pd.read_csv("heard.csv")
    each = heard.groupby(["listener", "native"]).latency.mean().reset_index()
    print(stats.ttest_ind(each[each.native == "yes"].latency, each[each.native == "no"].latency))


def first_row_of_each():
    clinic = pd.read_csv("clinic.csv").sort_values(["patient_id", "date"]).drop_duplicates("patient_id")
    print(stats.pearsonr(clinic.pulse, clinic.weight))
