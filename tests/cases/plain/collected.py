# expect added_to_a_list: refuted multiplicity
# expect under_a_default: refuted multiplicity
# expect onto_an_empty_frame: refuted multiplicity
# expect onto_an_empty_frame_adjusted: clean
# expect named_like_a_check: refuted multiplicity
# expect from_a_cox_model: refuted multiplicity
# expect matrix_of_correlations: refuted multiplicity
# expect one_per_cent_for_many: refuted multiplicity
# expect divided_by_the_groups: flagged multiplicity
# expect with_a_nominal_rung: clean
# expect best_in_a_mapping: refuted selection
# expect strongest_lag: refuted selection
# expect only_the_strongest_correlation: clean
# expect only_the_last_look: clean
# expect drawn_again_until_alike: clean
from itertools import combinations

import numpy as np
import pandas as pd
from lifelines import CoxPHFitter
from scipy import stats
from statsmodels.stats.multitest import multipletests


def added_to_a_list():
    soil, ps = pd.read_csv("soil.csv"), []
    for metal in soil.columns:
        ps += [stats.ttest_1samp(soil[metal], 0).pvalue]
    print(np.array(ps) < 0.05)


def under_a_default():
    soil, found = pd.read_csv("soil.csv"), {}
    for metal in soil.columns:
        found.setdefault(metal, {})["p"] = stats.ttest_1samp(soil[metal], 0).pvalue
    print(pd.DataFrame(found).T["p"] < 0.05)


def onto_an_empty_frame():
    soil, found = pd.read_csv("soil.csv"), pd.DataFrame()
    for metal in ["zinc", "lead", "iron"]:
        found = pd.concat([found, pd.DataFrame({"p": [stats.ttest_1samp(soil[metal], 0).pvalue]})])
    print(found["p"] < 0.05)


def onto_an_empty_frame_adjusted():
    soil, found = pd.read_csv("soil.csv"), pd.DataFrame()
    for metal in ["zinc", "lead", "iron"]:
        found = pd.concat([found, pd.DataFrame({"p": [stats.ttest_1samp(soil[metal], 0).pvalue]})])
    print(multipletests(found["p"])[1] < 0.05)


def named_like_a_check():
    gait = pd.read_csv("gait.csv")
    poor_balance, steady = gait[gait.falls > 0], gait[gait.falls == 0]
    for measure in gait.columns:
        if stats.ttest_ind(poor_balance[measure], steady[measure]).pvalue < 0.05:
            print(measure)


def from_a_cox_model():
    cohort = pd.read_csv("cohort.csv")
    for marker in cohort.columns:
        model = CoxPHFitter()
        model.fit(cohort[["days", "died", marker]], "days", "died")
        if model.summary.loc[marker, "p"] < 0.05:
            print(marker)


def matrix_of_correlations():
    rho, p = stats.spearmanr(pd.read_csv("soil.csv"))
    print(np.where(p < 0.05, rho, 0))


def one_per_cent_for_many(changes):
    print([at for at in range(40) if stats.ttest_1samp(changes[at], 0).pvalue < 0.01])


def divided_by_the_groups(crop):
    fields = ["a", "b", "c", "d", "e"]
    for one, other in combinations(fields, 2):
        print(stats.ttest_ind(crop[one], crop[other]).pvalue < 0.05 / len(fields))


def with_a_nominal_rung(change):
    for metal in ["zinc", "lead", "iron", "tin", "gold"]:
        p = stats.ttest_1samp(change[metal], 0).pvalue
        if p < 0.05 / 5:
            print(metal, "significant")
        elif p < 0.05:
            print(metal, "nominal only")


def best_in_a_mapping():
    cohort, best = pd.read_csv("cohort.csv"), {"p": 1.0}
    for cut in range(30, 70):
        p = stats.ttest_ind(cohort[cohort.age > cut].days, cohort[cohort.age <= cut].days).pvalue
        if p < best["p"]:
            best = {"p": p, "cut": cut}
    print(best)


def strongest_lag(rain, crop):
    tried = [stats.pearsonr(rain.shift(lag), crop) for lag in range(12)]
    print(max(tried, key=lambda result: result.statistic).pvalue)


def only_the_strongest_correlation(rain, crop):
    tried = [stats.pearsonr(rain.shift(lag), crop) for lag in range(12)]
    print(max(tried, key=lambda result: result.statistic).statistic)


def only_the_last_look():
    sales = pd.read_csv("sales.csv")
    for day in range(1, 29):
        so_far = sales[sales.day <= day]
        p = stats.ttest_ind(so_far[so_far.layout == "old"].spent, so_far[so_far.layout == "new"].spent).pvalue
    print(p < 0.05)


def drawn_again_until_alike():
    pupils = pd.read_csv("pupils.csv")
    while True:
        pupils["arm"] = np.random.permutation(len(pupils)) % 2
        if stats.ttest_ind(pupils[pupils.arm == 1].age, pupils[pupils.arm == 0].age).pvalue > 0.2:
            break
    pupils.to_csv("arms.csv")
