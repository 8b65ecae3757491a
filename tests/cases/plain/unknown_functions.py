import itertools
import numpy as np
import pandas as pd
import pymannkendall as mk
import researchpy as rp
from lab.models import win_chance
from lab.tools import check_normality
from lab.tools import compare
from lifelines import CoxPHFitter
from mlxtend.evaluate import paired_ttest_5x2cv
from mylab.tools import compare
from scipy import stats
from statsmodels.stats.multitest import multipletests


# expect trend_test_of_another_library: flagged multiplicity
def trend_test_of_another_library():
    df = pd.read_csv("trend_test_of_another_library.csv")
    for c in df:
        if mk.original_test(df[c]).p < .05:
            print(c, "has a significant trend")


# expect cell_named_as_a_p_value: flagged multiplicity
def cell_named_as_a_p_value():
    df = pd.read_csv("cell_named_as_a_p_value.csv")
    for c in df:
        table, res = rp.ttest(df[c][df.g == 0], df[c][df.g == 1])
        p_value = res.iloc[3, 1]
        if p_value < .05:
            print(c, "is significant")


# expect own_package: flagged multiplicity
def own_package():
    df = pd.read_csv("own_package.csv")
    for c in df:
        stat, p_value = compare(df[c][df.g == 0], df[c][df.g == 1])
        if p_value < .05:
            print(c, "is significant")


# expect likelihood_ratio_of_a_cox_model: flagged multiplicity
def likelihood_ratio_of_a_cox_model():
    df = pd.read_csv("likelihood_ratio_of_a_cox_model.csv")
    for g in genes:
        m = CoxPHFitter().fit(df[["t", "e", g]], "t", "e")
        if m.log_likelihood_ratio_test().p_value < .05:
            print(g)


# expect unpacked_and_called_significant: flagged multiplicity
def unpacked_and_called_significant():
    for a, b in itertools.combinations(models, 2):
        t, p = paired_ttest_5x2cv(a, b, X, y)
        print("significant" if p < .05 else "not significant")


# expect own_package_adjusted: clean
def own_package_adjusted():
    df = pd.read_csv("own_package_adjusted.csv")
    ps = []
    for c in df:
        stat, p_value = compare(df[c][df.g == 0], df[c][df.g == 1])
        ps.append(p_value)
    print(df.columns[multipletests(ps)[1] < .05])


# expect own_check_of_normality: clean
def own_check_of_normality():
    df = pd.read_csv("own_check_of_normality.csv")
    for c in df:
        if check_normality(df[c]).pvalue > .05:
            print(c, "has no difference from a normal")


# expect probability_named_p: clean
def probability_named_p():
    df = pd.read_csv("probability_named_p.csv")
    print(stats.shapiro(df.goals))
    for team in df.team.unique():
        p = win_chance(df[df.team == team])
        if p < .05:
            print(team, "is a long shot")
