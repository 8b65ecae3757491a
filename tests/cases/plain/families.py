import numpy as np
import pandas as pd
from scipy import stats
from itertools import combinations


# expect each_column: refuted multiplicity
def each_column(cases, controls):
    return [c for c in cases.columns if stats.ttest_ind(cases[c], controls[c]).pvalue < 0.05]


# expect level_as_parameter: refuted multiplicity
def level_as_parameter(df, alpha=0.05):
    for site, part in df.groupby("site"):
        _, p = stats.mannwhitneyu(part[part.arm == "a"].y, part[part.arm == "b"].y)
        if p <= alpha:
            print(site)


# expect pasted_pairs: refuted multiplicity
def pasted_pairs(df):
    low, mid, high = df[df.dose == "low"].y, df[df.dose == "mid"].y, df[df.dose == "high"].y
    p = stats.ttest_ind(low, mid).pvalue
    print("*" if p < 0.05 else "ns")
    p = stats.ttest_ind(low, high).pvalue
    print("*" if p < 0.05 else "ns")
    p = stats.ttest_ind(mid, high).pvalue
    print("*" if p < 0.05 else "ns")


# expect pasted_outcomes: refuted multiplicity
def pasted_outcomes(a, b):
    print(stats.ttest_ind(a["sleep"], b["sleep"])[1] < 0.05)
    print(stats.ttest_ind(a["mood"], b["mood"])[1] < 0.05)
    print(stats.ttest_ind(a["pain"], b["pain"])[1] < 0.05)
    print(stats.ttest_ind(a["steps"], b["steps"])[1] < 0.05)
    print(stats.ttest_ind(a["weight"], b["weight"])[1] < 0.05)


# expect pairs_only_printed: flagged multiplicity
def pairs_only_printed(df):
    for g, h in combinations(df.diet.unique(), 2):
        print(g, h, stats.ttest_ind(df[df.diet == g].y, df[df.diet == h].y))


def stars(p):
    if p < 0.001:
        return "***"
    elif p < 0.01:
        return "**"
    elif p < 0.05:
        return "*"
    return ""


# expect star_ladder: refuted multiplicity
def star_ladder(df):
    for name in ["age", "height", "income", "sleep"]:
        r, p = stats.pearsonr(df[name], df["score"])
        print(f"{name}: {r:.2f}{stars(round(p, 4))}")


# expect stored_by_key: refuted multiplicity
def stored_by_key(a, b, genes):
    found = {}
    for gene in genes:
        result = stats.ttest_ind(a[gene], b[gene])
        found[gene] = {"t": result.statistic, "p": result.pvalue}
    table = pd.DataFrame(found).T
    return table[table["p"] < 0.05]


# expect stored_by_position: refuted multiplicity
def stored_by_position(x, y):
    ps = np.zeros(x.shape[1])
    for i in range(x.shape[1]):
        ps[i] = stats.ttest_ind(x[:, i], y[:, i])[1]
    print((ps < 0.05).sum())


# expect stored_in_cells: refuted multiplicity
def stored_in_cells(df, names):
    table = pd.DataFrame(index=names, columns=["rho", "p"])
    for name in names:
        table.loc[name, "rho"], table.loc[name, "p"] = stats.spearmanr(df[name], df.y)
    print(table[table.p < 0.05])


# expect mapping_of_lists: refuted multiplicity
def mapping_of_lists(a, b):
    out = {"name": [], "p": []}
    for name in a.columns:
        out["name"].append(name)
        out["p"].append(stats.ranksums(a[name], b[name]).pvalue)
    table = pd.DataFrame(out)
    table["verdict"] = np.where(table["p"] < 0.05, "yes", "no")
    return table


# expect items_of_a_mapping: refuted multiplicity
def items_of_a_mapping(a, b):
    ps = {name: stats.ks_2samp(a[name], b[name]).pvalue for name in a}
    return [name for name, p in ps.items() if p < 0.05]


# expect along_an_axis: refuted multiplicity
def along_an_axis(tumour, healthy):
    t, p = stats.ttest_ind(tumour, healthy, axis=1)
    return np.flatnonzero(p < 0.05)


# expect applied_to_rows: refuted multiplicity
def applied_to_rows():
    df = pd.read_csv("proteins.csv")
    df["p"] = df.apply(lambda row: stats.ttest_ind(row[:3], row[3:]).pvalue, axis=1)
    print(df[df["p"] < 0.05])


# expect applied_to_groups: refuted multiplicity
def applied_to_groups(df):
    ps = df.groupby("site").apply(lambda part: stats.ttest_rel(part.x, part.y).pvalue)
    print(ps[ps < 0.05])


# expect inside_try: refuted multiplicity
def inside_try(a, b):
    rows = []
    for name in a.columns:
        try:
            p = stats.mannwhitneyu(a[name], b[name]).pvalue
        except ValueError:
            p = np.nan
        rows.append([name, float(f"{p:.4f}")])
    table = pd.DataFrame(rows, columns=["name", "value"]).sort_values("value")
    print(table.query("value < 0.05"))


# expect either_outcome: refuted multiplicity
def either_outcome(a, b):
    p, q = stats.ttest_ind(a.x, b.x).pvalue, stats.ttest_ind(a.y, b.y).pvalue
    if p < 0.05 or q < 0.05:
        print("it works")


# expect corrected_too_little: flagged multiplicity
def corrected_too_little(groups):
    for i, j in combinations(range(5), 2):
        print(stats.ttest_ind(groups[i], groups[j]).pvalue < 0.05 / 4)


# expect jelly_beans: refuted multiplicity
def jelly_beans(colours):
    for colour in colours:
        if stats.ttest_ind(np.random.randn(30), np.random.randn(30)).pvalue < 0.05:
            print(colour, "causes acne")


# expect shopping_for_a_test: flagged multiplicity|selection
def shopping_for_a_test(a, b):
    for test in (stats.ttest_ind, stats.mannwhitneyu, stats.ks_2samp):
        if test(a, b).pvalue < 0.05:
            print("different")


# expect given_levels: refuted multiplicity
def given_levels(a, b, levels):
    for name in a.columns:
        p = stats.ttest_ind(a[name], b[name]).pvalue
        print(name, "*" * sum(p < level for level in levels))


# expect groups_that_are_large_enough: refuted multiplicity
def groups_that_are_large_enough(df):
    for name in df.columns:
        groups = [part[name] for _, part in df.groupby("arm") if len(part) > 2]
        print(name, stats.kruskal(*groups).pvalue < 0.05)


# expect called_once_for_each_output: refuted multiplicity
def called_once_for_each_output(wet, dry):
    for column in wet.columns:
        t = stats.ttest_ind(wet[column], dry[column])[0]
        p = stats.ttest_ind(wet[column], dry[column])[1]
        if p < 0.05:
            print(column, t)


# expect survivors_compared: refuted multiplicity
def survivors_compared(batches, reference):
    better = [batch for batch in batches if stats.mannwhitneyu(batch, reference).pvalue < 0.05]
    print(stats.mannwhitneyu(better[0], better[1]).pvalue)
