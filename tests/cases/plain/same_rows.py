import numpy as np
import pandas as pd
from scipy import stats


# expect logarithms_of_before_and_after: flagged wrong-test
def logarithms_of_before_and_after():
    df = pd.read_csv("logarithms_of_before_and_after.csv")
    df["a_rate"] = df.a / df.n
    df["b_rate"] = df.b / df.n
    df["x"] = np.log(df.before); df["z"] = np.log(df.after)
    print(stats.ttest_ind(df.x, df.z))


# expect logarithms_of_two_groups: clean
def logarithms_of_two_groups():
    df = pd.read_csv("logarithms_of_two_groups.csv")
    df["log_y"] = np.log(df.y)
    print(stats.ttest_ind(df[df.g == 0].log_y, df[df.g == 1].log_y))


# expect logarithms_of_two_arms: clean
def logarithms_of_two_arms():
    df = pd.read_csv("logarithms_of_two_arms.csv")
    print(stats.ttest_ind(np.log(df.control), np.log(df.treated)))


# expect gains_of_two_arms: clean
def gains_of_two_arms():
    df = pd.read_csv("gains_of_two_arms.csv")
    df["gain_control"] = df.control_post - df.control_pre
    df["gain_treated"] = df.treated_post - df.treated_pre
    print(stats.ttest_ind(df.gain_control, df.gain_treated))


# expect arms_that_are_each_paired: clean
def arms_that_are_each_paired():
    df = pd.read_csv("arms_that_are_each_paired.csv")
    print(stats.ttest_rel(df.control_pre, df.control_post))
    print(stats.ttest_rel(df.treated_pre, df.treated_post))
    print(stats.ttest_ind(df.control_post, df.treated_post))


# expect one_mask_for_both: flagged wrong-test
def one_mask_for_both():
    x, y = np.load("x.npy"), np.load("y.npy")
    ok = ~np.isnan(x) & ~np.isnan(y)
    print(stats.mannwhitneyu(x[ok], y[ok]))


# expect a_mask_for_each: clean
def a_mask_for_each():
    x, y = np.load("x.npy"), np.load("y.npy")
    print(stats.mannwhitneyu(x[~np.isnan(x)], y[~np.isnan(y)]))


# expect columns_by_number: flagged wrong-test
def columns_by_number():
    df = pd.read_csv("columns_by_number.csv")
    pre, post = df.iloc[:, 1], df.iloc[:, 2]
    print(stats.ttest_ind(pre, post))


# expect columns_of_an_array: flagged wrong-test
def columns_of_an_array():
    df = pd.read_csv("columns_of_an_array.csv")
    a = df[["before", "after"]].to_numpy()
    print(stats.ttest_ind(a[:, 0], a[:, 1]))


# expect years_stacked_by_country: flagged wrong-test
def years_stacked_by_country():
    df = pd.read_csv("years_stacked_by_country.csv")
    long = df.melt(id_vars="country", value_vars=["y1990", "y2000", "y2010"])
    print(stats.f_oneway(*[g["value"] for _, g in long.groupby("variable")]))


# expect arms_stacked_by_row: clean
def arms_stacked_by_row():
    df = pd.read_csv("arms_stacked_by_row.csv")
    long = df.melt(id_vars="id", value_vars=["control", "treated"])
    print(stats.f_oneway(*[g["value"] for _, g in long.groupby("variable")]))


# expect made_long: flagged wrong-test
def made_long():
    df = pd.read_csv("made_long.csv")
    long = pd.wide_to_long(df, "score", i="subject", j="time").reset_index()
    print(stats.ttest_ind(long[long.time == 1].score, long[long.time == 2].score))


# expect pivoted_by_country: flagged wrong-test
def pivoted_by_country():
    df = pd.read_csv("pivoted_by_country.csv")
    wide = df.pivot(index="country", columns="year", values="gdp")
    print(stats.ttest_ind(df[df.year == 2000].gdp, df[df.year == 2020].gdp))
    print((wide[2020] - wide[2000]).mean())


# expect averaged_by_region: clean
def averaged_by_region():
    df = pd.read_csv("averaged_by_region.csv")
    print(df.pivot_table(index="region", columns="plan", values="spend"))
    print(stats.ttest_ind(df[df.plan == "basic"].spend, df[df.plan == "full"].spend))


# expect sorted_and_correlated: flagged wrong-test
def sorted_and_correlated():
    df = pd.read_csv("sorted_and_correlated.csv")
    print(stats.pearsonr(sorted(df.x), sorted(df.y)))
