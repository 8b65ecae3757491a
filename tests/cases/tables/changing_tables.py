import numpy as np
import pandas as pd
from scipy import stats

#@ population Y[arm] = Normal(mu[arm], var)
#@ define trial(d) = sampled(d.y, Y, by=d.arm)
#@ define differs = mean(Y["new"]) != mean(Y["old"])


# expect new_column: verified
#@ ensures belief(differs, result)
def new_column():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    d["bmi"] = d.weight / d.height
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect copied_column: verified
#@ ensures belief(differs, result)
def copied_column():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    d["score"] = d.y
    return stats.ttest_ind(d[d.arm == "new"].score, d[d.arm == "old"].score).pvalue


# expect copy_is_changed: verified
#@ ensures belief(differs, result)
def copy_is_changed():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    e = d.copy()
    e["y"] = 0
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect in_place: verified
#@ ensures belief(differs, result)
def in_place():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    d.dropna(subset=["y"], inplace=True)
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect derived_outcome: verified
#@ ensures belief(differs, result)
def derived_outcome():
    d = pd.read_csv("trial.csv")
    d["y"] = np.log(d.raw)
    #@ assume trial(d)
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect outcome_replaced: refuted|unknown
#@ ensures belief(differs, result)
def outcome_replaced():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    d["y"] = d.y.clip(0, 10)
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect replaced_through_alias: refuted|unknown
#@ ensures belief(differs, result)
def replaced_through_alias():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    e = d
    e["y"] = d.z
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect labels_replaced: refuted|unknown
#@ ensures belief(differs, result)
def labels_replaced():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    d["arm"] = np.where(d.y > 0, "new", "old")
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect cells_replaced: refuted|unknown
#@ ensures belief(differs, result)
def cells_replaced():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    d.loc[d.y > 9, "y"] = 9
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect view_of_replaced_cells: refuted|unknown
#@ ensures belief(differs, result)
def view_of_replaced_cells():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    y = d.y
    d.loc[d.y > 9, "y"] = 9
    return stats.ttest_ind(y[d.arm == "new"], y[d.arm == "old"]).pvalue


# expect filtered_in_place: refuted|unknown
#@ ensures belief(differs, result)
def filtered_in_place():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    d.query("y < 9", inplace=True)
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect dropped_in_place: refuted|unknown
#@ ensures belief(differs, result)
def dropped_in_place():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    d.drop(d[d.y > 9].index, inplace=True)
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect column_sorted_in_place: refuted|unknown
#@ ensures belief(differs, result)
def column_sorted_in_place():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    d.y.values.sort()
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect part_changed_in_place: refuted|unknown
#@ ensures belief(differs, result)
def part_changed_in_place():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    new = d[d.arm == "new"]
    new.y.values[0] = 99
    return stats.ttest_ind(new.y, d[d.arm == "old"].y).pvalue


# expect mask_changed: refuted|unknown
#@ ensures belief(differs, result)
def mask_changed():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    new = d.arm == "new"
    new[d.y < 0] = False
    return stats.ttest_ind(d.y[new], d[d.arm == "old"].y).pvalue


# expect given_to_unknown_code: refuted|unknown
#@ ensures belief(differs, result)
def given_to_unknown_code():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    tidy(d)
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect read_again: refuted|unknown
#@ ensures belief(differs, result)
def read_again():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    d = pd.read_csv("trial.csv")
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue
