import numpy as np
import pandas as pd
import polars as pl
from scipy import stats

#@ population Y[arm] = Normal(mu[arm], var)
#@ define trial(d) = sampled(d.y, Y, by=d.arm)
#@ define differs = mean(Y["new"]) != mean(Y["old"])


# expect mask_then_column: verified
#@ requires trial(d)
#@ ensures belief(differs, result)
def mask_then_column(d):
    return stats.ttest_ind(d[d.arm == "new"]["y"], d[d.arm == "old"]["y"]).pvalue


# expect column_then_mask: verified
#@ requires trial(d)
#@ ensures belief(differs, result)
def column_then_mask(d):
    return stats.ttest_ind(d.y[d["arm"] == "new"], d.y[d["arm"] == "old"]).pvalue


# expect by_loc: verified
#@ requires trial(d)
#@ ensures belief(differs, result)
def by_loc(d):
    return stats.ttest_ind(d.loc[d.arm == "new", "y"].values, d.loc[d.arm == "old", "y"].values).pvalue


# expect by_query: verified
#@ requires trial(d)
#@ ensures belief(differs, result)
def by_query(d):
    old = "old"
    return stats.ttest_ind(d.query("arm == 'new'").y, d.query("arm in [@old]").y).pvalue


# expect by_get_group: verified
#@ requires trial(d)
#@ ensures belief(differs, result)
def by_get_group(d):
    arms = d.groupby("arm")["y"]
    return stats.ttest_ind(arms.get_group("new"), arms.get_group("old")).pvalue


# expect through_copies: verified
#@ requires trial(d)
#@ ensures belief(differs, result)
def through_copies(d):
    return stats.ttest_ind(np.array(d[d.arm == "new"].copy().y.dropna().tolist()), np.array(d[d.arm == "old"].copy().y.dropna().tolist())).pvalue


# expect in_two_steps: verified
#@ requires trial(d)
#@ ensures belief(differs, result)
def in_two_steps(d):
    d = d[d.arm.isin(["new", "old"])].dropna(subset=["y", "arm"]).reset_index(drop=True)
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect after_selecting: verified
#@ requires trial(d)
#@ ensures belief(differs, result)
def after_selecting(d):
    d = d[["y", "arm"]].dropna()
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect in_polars: verified
#@ requires trial(d)
#@ ensures belief(differs, result)
def in_polars(d):
    return stats.ttest_ind(d.filter(pl.col("arm") == "new")["y"], d.filter(pl.col("arm") == "old")["y"]).pvalue


# expect in_numpy: verified
#@ requires sampled(y, Y, by=arm)
#@ ensures belief(differs, result)
def in_numpy(y, arm):
    return stats.ttest_ind(y[arm == "new"], y[arm == "old"]).pvalue


# expect numbered_levels: verified
#@ requires trial(d)
#@ ensures belief(mean(Y[0]) != mean(Y[1]), result)
def numbered_levels(d):
    return stats.ttest_ind(d.y[d.arm == 1], d.y[d.arm == 0]).pvalue


# expect level_as_argument: verified
#@ requires trial(d) and a != "old"
#@ ensures belief(mean(Y[a]) != mean(Y["old"]), result)
def level_as_argument(d, a):
    return stats.ttest_ind(d.y[d.arm == a], d.y[d.arm == "old"]).pvalue


# expect level_may_be_the_same: refuted|unknown
#@ requires trial(d)
#@ ensures belief(mean(Y[a]) != mean(Y["old"]), result)
def level_may_be_the_same(d, a):
    return stats.ttest_ind(d.y[d.arm == a], d.y[d.arm == "old"]).pvalue


# expect other_level: refuted untested-claim
#@ requires trial(d)
#@ ensures belief(differs, result)
def other_level(d):
    return stats.ttest_ind(d.y[d.arm == "new"], d.y[d.arm == "placebo"]).pvalue


# expect other_column: refuted missing-assumption
#@ requires trial(d)
#@ ensures belief(differs, result)
def other_column(d):
    return stats.ttest_ind(d.z[d.arm == "new"], d.z[d.arm == "old"]).pvalue


# expect other_labels: refuted
#@ requires trial(d)
#@ ensures belief(differs, result)
def other_labels(d):
    return stats.ttest_ind(d.y[d.site == "new"], d.y[d.site == "old"]).pvalue


# expect all_the_rest: refuted
#@ requires trial(d)
#@ ensures belief(differs, result)
def all_the_rest(d):
    return stats.ttest_ind(d.y[d.arm == "new"], d.y[d.arm != "new"]).pvalue


# expect against_everyone: refuted
#@ requires trial(d)
#@ ensures belief(differs, result)
def against_everyone(d):
    return stats.ttest_ind(d.y[d.arm == "new"], d.y).pvalue


# expect subgroup_as_whole: refuted
#@ requires trial(d)
#@ ensures belief(differs, result)
def subgroup_as_whole(d):
    d = d[d.age > 60]
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect complete_cases_as_whole: refuted
#@ requires trial(d)
#@ ensures belief(differs, result)
def complete_cases_as_whole(d):
    d = d.dropna()
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect chosen_by_outcome: refuted
#@ requires trial(d)
#@ ensures belief(differs, result)
def chosen_by_outcome(d):
    d = d[d.y < 100]
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect chosen_by_spread: refuted
#@ requires trial(d)
#@ ensures belief(differs, result)
def chosen_by_spread(d):
    d = d[np.abs(stats.zscore(d.y)) < 3]
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect largest_values: refuted
#@ requires trial(d)
#@ ensures belief(differs, result)
def largest_values(d):
    d = d.sort_values("y")
    return stats.ttest_ind(d[d.arm == "new"].y[-20:], d[d.arm == "old"].y[-20:]).pvalue


# expect first_rows_after_sorting: refuted|unknown
#@ requires trial(d)
#@ ensures belief(differs, result)
def first_rows_after_sorting(d):
    d = d.sort_values("y").head(50)
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect resampled: refuted|unknown
#@ requires trial(d)
#@ ensures belief(differs, result)
def resampled(d):
    d = d.sample(1000, replace=True)
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect stacked_twice: refuted|unknown
#@ requires trial(d)
#@ ensures belief(differs, result)
def stacked_twice(d):
    d = pd.concat([d, d])
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect filled_in: refuted|unknown
#@ requires trial(d)
#@ ensures belief(differs, result)
def filled_in(d):
    return stats.ttest_ind(d[d.arm == "new"].y.fillna(0), d[d.arm == "old"].y.fillna(0)).pvalue


# expect mask_of_renumbered_rows: refuted|unknown
#@ requires trial(d)
#@ ensures belief(differs, result)
def mask_of_renumbered_rows(d):
    s = d.sort_values("age").reset_index(drop=True)
    return stats.ttest_ind(s[d.arm == "new"].y, s[d.arm == "old"].y).pvalue


# expect levels_are_not_paired: refuted wrong-test
#@ requires trial(d)
#@ ensures belief(differs, result)
def levels_are_not_paired(d):
    return stats.ttest_rel(d.y[d.arm == "new"], d.y[d.arm == "old"]).pvalue


# expect labels_from_the_outcome: refuted
#@ requires sampled(d.y, Y, by=d.y > 0)
#@ ensures belief(mean(Y[True]) != mean(Y[False]), result)
def labels_from_the_outcome(d):
    return stats.ttest_ind(d.y[d.y > 0], d.y[~(d.y > 0)]).pvalue


# expect finite_values: verified
#@ requires trial(d)
#@ ensures belief(differs, result)
def finite_values(d):
    new, old = d.y[d.arm == "new"], d.y[d.arm == "old"]
    return stats.ttest_ind(new[np.isfinite(new)], old[~old.isna()]).pvalue
