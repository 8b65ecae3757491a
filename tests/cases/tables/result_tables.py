import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests

#@ population Y[arm] = Normal(mu[arm], var)
#@ define trial(d) = sampled(d.y, Y, by=d.arm)
#@ define differs = mean(Y["new"]) != mean(Y["old"])


# expect adjusted_column: verified
#@ requires trial(d)
#@ ensures familywise(result)
def adjusted_column(d):
    rows = [{"arm": a, "p": stats.ttest_1samp(g.y, 0).pvalue} for a, g in d.groupby("arm")]
    table = pd.DataFrame(rows)
    table["q"] = multipletests(table["p"], method="holm")[1]
    return table.q


# expect raw_column: refuted multiplicity
#@ requires trial(d)
#@ ensures familywise(result)
def raw_column(d):
    rows = [{"arm": a, "p": stats.ttest_1samp(g.y, 0).pvalue} for a, g in d.groupby("arm")]
    table = pd.DataFrame(rows)
    table["q"] = multipletests(table["p"], method="holm")[1]
    return table.p


# expect scaled_by_rows: verified
#@ requires trial(d)
#@ ensures familywise(result)
def scaled_by_rows(d):
    rows = [{"arm": a, "p": stats.ttest_1samp(g.y, 0).pvalue} for a, g in d.groupby("arm")]
    table = pd.DataFrame(rows)
    return table.assign(q=table.p * len(table))["q"]


# expect significant_rows: verified
#@ requires trial(d)
#@ ensures familywise(result)
def significant_rows(d):
    rows = [{"arm": a, "p": stats.ttest_1samp(g.y, 0).pvalue} for a, g in d.groupby("arm")]
    table = pd.DataFrame(rows)
    table["q"] = multipletests(table.p, method="holm")[1]
    return table.loc[table.q < 0.05, "q"]


# expect adjusted_after_filtering: refuted|unknown
#@ requires trial(d)
#@ ensures familywise(result)
def adjusted_after_filtering(d):
    rows = [{"arm": a, "p": stats.ttest_1samp(g.y, 0).pvalue} for a, g in d.groupby("arm")]
    table = pd.DataFrame(rows)
    table = table[table.p < 0.05]
    return multipletests(table.p, method="holm")[1]


# expect from_tuples: verified
#@ requires trial(d)
#@ ensures familywise([mean(Y["new"]) != 0, mean(Y["old"]) != 0], result)
def from_tuples(d):
    rows = [(a, stats.ttest_1samp(d.y[d.arm == a], 0).pvalue) for a in ["new", "old"]]
    table = pd.DataFrame(rows, columns=["arm", "p"])
    return [2 * row.p for _, row in table.iterrows()]


# expect sorted_out_of_line: refuted|unknown
#@ requires trial(d)
#@ ensures familywise([mean(Y["new"]) != 0, mean(Y["old"]) != 0], result)
def sorted_out_of_line(d):
    ps = [stats.ttest_1samp(d.y[d.arm == a], 0).pvalue for a in ["new", "old"]]
    table = pd.DataFrame({"arm": ["new", "old"], "p": ps}).sort_values("p")
    return 2 * table.p


# expect best_row: refuted selection|multiplicity
#@ requires trial(d)
#@ ensures belief(mean(Y["new"]) != 0 or mean(Y["old"]) != 0, result)
def best_row(d):
    ps = [stats.ttest_1samp(d.y[d.arm == a], 0).pvalue for a in ["new", "old"]]
    return pd.DataFrame({"p": ps}).sort_values("p").iloc[0]["p"]


# expect by_apply: verified
#@ requires trial(d)
#@ ensures familywise(result)
def by_apply(d):
    ps = d.groupby("arm").y.apply(lambda y: stats.ttest_1samp(y, 0).pvalue)
    return ps * len(ps)
