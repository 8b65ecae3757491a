# expect converted_column: flagged wrong-test
# expect recoded_groups: flagged wrong-test
# expect parsed_dates: refuted optional-stopping
# expect lined_up_by_subject: flagged wrong-test
# expect sorted_shares: refuted wrong-test
# expect codes_made_missing: flagged not-a-p-value
# expect codes_dropped: clean
# expect rounded_table: refuted multiplicity
# expect only_the_top_adjusted: refuted selection
# expect enlarged: flagged pseudoreplication
# expect practice_trials_dropped: flagged pseudoreplication
# expect shown_by_subject: flagged pseudoreplication
# expect side_by_side: clean
import numpy as np
import pandas as pd
import pingouin as pg
from scipy import stats
from statsmodels.stats.multitest import multipletests


def converted_column():
    grip = pd.read_csv("grip.csv")
    grip["before"] = pd.to_numeric(grip["before"])
    print(stats.ttest_ind(grip.before, grip.after))


def recoded_groups():
    birds = pd.read_csv("birds.csv")
    birds["sex"] = birds["sex"].str.strip()
    print(stats.wilcoxon(birds[birds.sex == "m"].wing, birds[birds.sex == "f"].wing))


def parsed_dates():
    sales = pd.read_csv("sales.csv")
    sales["date"] = pd.to_datetime(sales["date"])
    for today in sorted(sales.date.unique()):
        seen = sales[sales.date <= today]
        if stats.ttest_ind(seen[seen.layout == 0].spent, seen[seen.layout == 1].spent).pvalue < 0.05:
            break


def lined_up_by_subject():
    grip = pd.read_csv("long.csv")
    first = grip[grip.visit == "before"].set_index("participant").force
    second = grip[grip.visit == "after"].set_index("participant").force.loc[first.index]
    print(stats.ttest_ind(first, second))


def sorted_shares():
    birds = pd.read_csv("birds.csv")
    print(stats.chisquare(birds.colour.value_counts(normalize=True).sort_index(), [0.5, 0.25, 0.25]))


def codes_made_missing():
    birds = pd.read_csv("birds.csv")
    birds["wing"] = birds.wing.replace(-1, np.nan)
    print(stats.ttest_ind(birds[birds.site == 0].wing, birds[birds.site == 1].wing))


def codes_dropped():
    birds = pd.read_csv("birds.csv")
    birds["wing"] = birds.wing.replace(-1, np.nan)
    birds = birds.dropna()
    print(stats.ttest_ind(birds[birds.site == 0].wing, birds[birds.site == 1].wing))


def rounded_table():
    pairs = pg.pairwise_tests(pd.read_csv("birds.csv"), dv="wing", between="site", padjust="holm").round(3)
    print(pairs[pairs["p-unc"] < 0.05])


def only_the_top_adjusted():
    soil = pd.read_csv("soil.csv")
    found = pd.DataFrame({"p": [stats.pearsonr(soil[metal], soil.crop).pvalue for metal in soil.columns]})
    print(multipletests(found.nsmallest(10, "p").p)[1] < 0.05)


def enlarged():
    birds = pd.read_csv("birds.csv")
    print(stats.ttest_ind(birds[birds.site == 0].wing, birds[birds.site == 1].wing.sample(4000, replace=True)))


def practice_trials_dropped():
    heard = pd.read_csv("heard.csv").sort_values(["listener", "trial"])
    heard = heard[heard.trial > 8]
    print(stats.f_oneway(*[part.latency for _, part in heard.groupby("language")]))


def shown_by_subject():
    heard = pd.read_csv("heard.csv")
    print(heard.groupby("subject").latency.mean())
    print(stats.ttest_ind(heard[heard.native == 0].latency, heard[heard.native == 1].latency))


def side_by_side():
    both = pd.concat([pd.read_csv("kent.csv").wing, pd.read_csv("fife.csv").wing], axis=1, keys=["kent", "fife"])
    print(stats.ttest_ind(both.kent, both.fife))
