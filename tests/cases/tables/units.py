import pandas as pd
from scipy import stats

#@ population Y[arm] = Normal(mu[arm], var)
#@ define trial(d) = sampled(d.y, Y, by=d.arm)
#@ define differs = mean(Y["new"]) != mean(Y["old"])
#@ population Before = Normal(mu_before, var_before)
#@ population After = Normal(mu_after, var_after)


# expect cells_as_rows: refuted pseudoreplication
#@ ensures belief(differs, result)
def cells_as_rows():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    #@ assume trial(d)
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect one_mean_each: verified
#@ ensures belief(differs, result)
def one_mean_each():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    d = d.groupby(["mouse", "arm"]).y.mean().reset_index()
    #@ assume trial(d)
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect keys_as_columns: verified
#@ ensures belief(differs, result)
def keys_as_columns():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    d = d.groupby(["arm", "mouse"], as_index=False)["y"].mean()
    #@ assume trial(d)
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect one_row_each: verified
#@ ensures belief(differs, result)
def one_row_each():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    d = d.drop_duplicates("mouse")
    #@ assume trial(d)
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect one_mean_for_each_slice: refuted pseudoreplication
#@ ensures belief(differs, result)
def one_mean_for_each_slice():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    d = d.groupby(["mouse", "slice", "arm"]).y.mean().reset_index()
    #@ assume trial(d)
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect merged: refuted pseudoreplication
#@ ensures belief(differs, result)
def merged():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    d = d.merge(pd.read_csv("mice.csv"))
    #@ assume trial(d)
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect lined_up: verified
#@ ensures belief(differs, result)
def lined_up():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    d = d.sort_values("mouse")
    #@ assume trial(d)
    new, old = d[d.arm == "new"].y, d[d.arm == "old"].y
    #@ assume paired(new, old)
    return stats.ttest_rel(new, old).pvalue


# expect not_lined_up: refuted pseudoreplication
#@ ensures belief(differs, result)
def not_lined_up():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    #@ assume trial(d)
    new, old = d[d.arm == "new"].y, d[d.arm == "old"].y
    #@ assume paired(new, old)
    return stats.ttest_rel(new, old).pvalue


# expect made_wide: verified
#@ ensures belief(mean(Before) != mean(After), result)
def made_wide():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    d = d.pivot(index="mouse", columns="time", values="y")
    #@ assume sampled(d.before, Before) and sampled(d.after, After) and paired(d.before, d.after)
    return stats.ttest_rel(d.before, d.after).pvalue


# expect difference_column: verified
#@ requires sampled(d.before, Before) and sampled(d.after, After) and paired(d.before, d.after)
#@ ensures belief(mean(Before) != mean(After), result)
def difference_column(d):
    return stats.ttest_1samp(d.after - d.before, 0).pvalue


# expect pairing_ignored: refuted wrong-test
#@ requires sampled(d.before, Before) and sampled(d.after, After) and paired(d.before, d.after)
#@ ensures belief(mean(Before) != mean(After), result)
def pairing_ignored(d):
    return stats.ttest_ind(d.before, d.after, equal_var=False).pvalue


# expect pairs_in_a_subgroup: verified
#@ requires sampled(d.before, Before) and sampled(d.after, After) and paired(d.before, d.after)
#@ ensures familywise(result)
def pairs_in_a_subgroup(d):
    d = d[d.site == "north"]
    return [stats.wilcoxon(d.before, d.after).pvalue]


# expect pairs_sorted_apart: refuted|unknown
#@ requires sampled(d.before, Before) and sampled(d.after, After) and paired(d.before, d.after)
#@ ensures belief(mean(Before) != mean(After), result)
def pairs_sorted_apart(d):
    return stats.ttest_rel(d.before.sort_values(), d.after.sort_values()).pvalue


# expect improvers_only: refuted
#@ requires sampled(d.before, Before) and sampled(d.after, After) and paired(d.before, d.after)
#@ ensures belief(mean(Before) != mean(After), result)
def improvers_only(d):
    d = d[d.after > d.before]
    return stats.ttest_rel(d.before, d.after).pvalue
