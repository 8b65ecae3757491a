import numpy as np
import pandas as pd
import scikit_posthocs as sp
import statsmodels.api as sm
from scipy import stats
from sklearn.feature_selection import f_classif
from statsmodels.tsa.stattools import adfuller

plots = pd.read_csv("plots.csv")


# expect a_level_for_two: flagged multiplicity
def a_level_for_two():
    for trait in plots.columns:
        if stats.ttest_1samp(plots[trait], 0).pvalue < 0.02:
            print(trait, plots[trait].max() / 2)


# expect intervals_as_tests: flagged multiplicity
def intervals_as_tests():
    for trait in plots.columns:
        low, high = stats.ttest_1samp(plots[trait], 0).confidence_interval()
        if low > 0 or high < 0:
            print(trait, "changed")


# expect intervals_only_shown: clean
def intervals_only_shown():
    for trait in plots.columns:
        print(trait, stats.ttest_1samp(plots[trait], 0).confidence_interval())


# expect a_screen_of_features: flagged multiplicity
def a_screen_of_features():
    _, p = f_classif(plots, plots.blighted)
    print(plots.columns[p < 0.05])


# expect tables_of_statsmodels: flagged multiplicity
def tables_of_statsmodels():
    for trait in plots.columns:
        print(sm.stats.Table.from_data(plots[[trait, "blighted"]]).test_nominal_association().pvalue < 0.05)


# expect the_closest_column: flagged selection
def the_closest_column():
    closest = plots.corrwith(plots.harvest).idxmax()
    print(stats.spearmanr(plots[closest], plots.harvest).pvalue)


# expect confirmed_on_other_rows: clean
def confirmed_on_other_rows():
    explore, holdout = plots.iloc[:200], plots.iloc[200:]
    ps = {trait: stats.spearmanr(explore[trait], explore.harvest).pvalue for trait in plots.columns}
    best = min(ps, key=ps.get)
    print(stats.spearmanr(holdout[best], holdout.harvest).pvalue < 0.05)


# expect a_check_of_a_finding: clean
def a_check_of_a_finding():
    if stats.ttest_1samp(plots.gain, 0).pvalue < 0.05:
        print(stats.ttest_1samp(plots.gain[np.abs(stats.zscore(plots.gain)) < 3], 0).pvalue)


# expect either_sign_will_do: flagged data-driven-tail
def either_sign_will_do():
    t, p = stats.ttest_1samp(plots.gain, 0)
    if p / 2 < 0.05 and t < 0 or p / 2 < 0.05 and t > 0:
        print("We reject the null hypothesis")


# expect a_test_by_its_name: flagged pretest
def a_test_by_its_name():
    name = "wilcoxon" if stats.shapiro(plots.gain).pvalue < 0.05 else "ttest_rel"
    print(getattr(stats, name)(plots.spring, plots.autumn))


# expect the_first_part_of_adfuller: flagged not-a-p-value
def the_first_part_of_adfuller():
    if adfuller(plots.rain)[0] < 0.05:
        print("no unit root")


# expect inputs_of_a_model: clean
def inputs_of_a_model(x_train, y_train):
    _, p = f_classif(x_train, y_train)
    print(x_train.columns[p < 0.05])


# expect the_fullest_column: clean
def the_fullest_column():
    print(stats.spearmanr(plots[plots.notna().sum().idxmax()], plots.harvest).pvalue)


# expect differenced_first: clean
def differenced_first():
    rain = plots.rain.diff().dropna() if adfuller(plots.rain)[1] > 0.05 else plots.rain
    print(stats.ttest_1samp(rain, 0))


# expect within_a_margin: clean
def within_a_margin():
    low, high = stats.ttest_1samp(plots.gain, 0).confidence_interval()
    if low > 0 or high < 0:
        print("The yields differ")
    elif low > -1.5 and high < 1.5:
        print("The yields are equivalent")


# expect on_balanced_draws: flagged multiplicity
def on_balanced_draws():
    for trait in plots.columns:
        print(stats.ttest_1samp(plots[trait], 0).pvalue < 0.05)


# expect a_chart_of_marks: flagged multiplicity
def a_chart_of_marks():
    sp.sign_plot(sp.posthoc_mannwhitney(plots, val_col="gain", group_col="soil"))


# expect cut_to_the_shorter: flagged multiplicity
def cut_to_the_shorter(runs):
    for first, second in [("a", "b"), ("a", "c"), ("b", "c")]:
        n = min(len(runs[first]), len(runs[second]))
        print(stats.wilcoxon(runs[first][:n], runs[second][:n]).pvalue < 0.05)


# expect groups_of_the_best_rows: clean
def groups_of_the_best_rows():
    best = plots.merge(plots.groupby("farm").harvest.idxmax().reset_index(), on="farm")
    print(stats.ttest_ind(best[best.soil == "clay"].harvest, best[best.soil == "loam"].harvest))
