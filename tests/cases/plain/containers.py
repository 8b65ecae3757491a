import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests
from collections import defaultdict
from itertools import combinations

import polars as pl
import statsmodels.api as sm
from statsmodels.stats.multitest import fdrcorrection


# expect default_lists: refuted multiplicity
def default_lists(a, b):
    out = defaultdict(list)
    for name in a.columns:
        out["name"].append(name)
        out["p"].append(stats.ttest_ind(a[name], b[name])[1])
    table = pd.DataFrame(out)
    print(table[table["p"] <= 0.05])


# expect grown_table: refuted multiplicity
def grown_table(a, b):
    table = pd.DataFrame(columns=["name", "t", "p"])
    for name in a.columns:
        t, p = stats.ttest_ind(a[name], b[name])
        table.loc[len(table)] = [name, t, p]
    print(table[table["p"] < 0.05])


# expect joined_tables: refuted multiplicity
def joined_tables(a, b):
    table = pd.DataFrame()
    for name in a.columns:
        row = pd.DataFrame({"name": [name], "pval": [stats.ttest_ind(a[name], b[name]).pvalue]})
        table = pd.concat([table, row], ignore_index=True)
    print(table[table.pval < 0.05])


# expect old_append: refuted multiplicity
def old_append(a, b):
    table = pd.DataFrame()
    for name in a.columns:
        table = table.append({"name": name, "p": stats.ttest_ind(a[name], b[name]).pvalue}, ignore_index=True)
    print(table[table.p < 0.05])


# expect named_afterwards: refuted multiplicity
def named_afterwards(a, b):
    table = pd.DataFrame([(name, *stats.ttest_ind(a[name], b[name])) for name in a.columns])
    table.columns = ["name", "t", "p"]
    print(table[table.p < 0.05])


# expect by_position_only: refuted multiplicity
def by_position_only(a, b):
    table = pd.DataFrame([[name, stats.ttest_ind(a[name], b[name])[1]] for name in a.columns])
    print(table[table[1] < 0.05])


# expect stars_by_apply: refuted multiplicity
def stars_by_apply(a, b):
    table = pd.DataFrame({"p": [stats.ttest_ind(a[c], b[c]).pvalue for c in a.columns]}, index=a.columns)
    table["stars"] = table["p"].apply(lambda p: "**" if p < 0.01 else "*" if p < 0.05 else "")
    return table


# expect by_method: refuted multiplicity
def by_method(a, b):
    ps = pd.Series({c: stats.ttest_ind(a[c], b[c]).pvalue for c in a.columns})
    return ps[ps.lt(0.05)]


# expect by_bins: refuted multiplicity
def by_bins(a, b):
    ps = [stats.ttest_ind(a[c], b[c]).pvalue for c in a.columns]
    return pd.cut(ps, [0, 0.01, 0.05, 1], labels=["**", "*", ""])


# expect volcano: refuted multiplicity
def volcano(a, b):
    table = pd.DataFrame({"p": [stats.ttest_ind(a[c], b[c]).pvalue for c in a.columns]})
    table["height"] = -np.log10(table["p"])
    print(table[table["height"] > -np.log10(0.05)])


# expect row_by_row: refuted multiplicity
def row_by_row(genes, sick, well):
    hits = []
    for name, row in genes.iterrows():
        if stats.ttest_ind(row[sick], row[well], nan_policy="omit")[1] < 0.05:
            hits.append(name)
    return hits


# expect rows_of_results: refuted multiplicity
def rows_of_results(a, b):
    table = pd.DataFrame([{"name": c, "p": stats.ttest_ind(a[c], b[c]).pvalue} for c in a.columns])
    for _, row in table.sort_values("p").iterrows():
        if row["p"] < 0.05:
            print(row["name"])


# expect in_polars: refuted multiplicity
def in_polars(names):
    df = pl.read_csv("trial.csv")
    a, b = df.filter(pl.col("arm") == "a"), df.filter(pl.col("arm") == "b")
    table = pl.DataFrame([{"name": n, "p": stats.ttest_ind(a[n].to_numpy(), b[n].to_numpy()).pvalue} for n in names])
    print(table.filter(pl.col("p") < 0.05))


# expect three_results: refuted multiplicity
def three_results(a, b):
    for name in a.columns:
        t, p, dof = sm.stats.ttest_ind(a[name], b[name])
        print(name, f"{'yes' if not p > 0.05 else 'no'}")


# expect matrix_of_pairs: refuted multiplicity
def matrix_of_pairs(scores):
    n = scores.shape[0]
    t, p = np.zeros((n, n)), np.zeros((n, n))
    for i in range(n):
        for j in range(n):
            t[i, j], p[i, j] = stats.ttest_rel(scores[i], scores[j])
    found = np.zeros((n, n))
    found[p <= 0.05] = 1
    return found


# expect small_matrix: refuted multiplicity
def small_matrix(scores):
    p = np.ones((3, 3))
    for i, j in combinations(range(3), 2):
        p[i][j] = stats.wilcoxon(scores[i], scores[j]).pvalue
    return p < 0.05


# expect appended_array: refuted multiplicity
def appended_array(a, b):
    ps = np.array([])
    for name in a.columns:
        ps = np.append(ps, stats.ttest_ind(a[name], b[name]).pvalue)
    return np.where(ps < 0.05)


# expect unzipped: refuted multiplicity
def unzipped(a, b):
    ts, ps = zip(*[stats.ttest_ind(a[name], b[name]) for name in a.columns])
    return [name for name, p in zip(a.columns, ps) if p < 0.05]


# expect each_category: refuted multiplicity
def each_category(df):
    for name in df.select_dtypes("object").columns:
        chi2, p, dof, expected = stats.chi2_contingency(pd.crosstab(df[name], df["left"]))
        if p < 0.05:
            print(name, "matters")


# expect each_slope: refuted multiplicity
def each_slope(df):
    return [name for name in df.columns if stats.linregress(df[name], df.y).pvalue < 0.05]


# expect only_survivors_adjusted: refuted multiplicity|selection
def only_survivors_adjusted(a, b):
    ps = [stats.ttest_ind(a[name], b[name]).pvalue for name in a.columns]
    return multipletests([p for p in ps if p < 0.05], method="holm")[0]


# expect adjusted_one_at_a_time: refuted multiplicity
def adjusted_one_at_a_time(a, b):
    for name in a.columns:
        reject, q, _, _ = multipletests([stats.ttest_ind(a[name], b[name]).pvalue], method="bonferroni")
        if q[0] < 0.05:
            print(name)


# expect level_computed_and_ignored: refuted multiplicity
def level_computed_and_ignored(a, b):
    strict = 0.05 / len(a.columns)
    print("level", strict)
    return [name for name in a.columns if stats.ttest_ind(a[name], b[name]).pvalue < 0.05]


# expect flags_ignored: refuted multiplicity
def flags_ignored(a, b):
    ps = [stats.ttest_ind(a[name], b[name]).pvalue for name in a.columns]
    reject, q = fdrcorrection(ps)
    for name, p, adjusted in zip(a.columns, ps, q):
        if p < 0.05:
            print(name, adjusted)


# expect adjusted_in_a_mapping: clean
def adjusted_in_a_mapping(a, b):
    ps = {name: stats.ttest_ind(a[name], b[name]).pvalue for name in a.columns}
    qs = multipletests(list(ps.values()), method="fdr_bh")[1]
    for name, q in zip(ps, qs):
        if q < 0.05:
            print(name, ps[name])


# expect overwritten_by_adjusted: clean
def overwritten_by_adjusted(a, b):
    table = pd.DataFrame(index=a.columns)
    for name in a.columns:
        table.loc[name, "p"] = stats.ttest_ind(a[name], b[name]).pvalue
    table["p"] = multipletests(table["p"].fillna(1), method="holm")[1]
    print(table[table["p"] < 0.05], table["p"].min())


# expect other_column_compared: clean
def other_column_compared(a, b):
    table = pd.DataFrame(index=a.columns)
    for name in a.columns:
        table.loc[name, "p"] = stats.ttest_ind(a[name], b[name]).pvalue
        table.loc[name, "missing"] = a[name].isna().mean()
    print(table[table["missing"] < 0.05])


# expect by_ranks: clean
def by_ranks(a, b):
    table = pd.DataFrame({"p": [stats.ttest_ind(a[c], b[c]).pvalue for c in a.columns]}).sort_values("p")
    table["q"] = (table["p"] * len(table) / table["p"].rank()).clip(upper=1)
    print(table[table["q"] < 0.05], table.head(1))


# expect by_sidak: clean
def by_sidak(a, b):
    level = 1 - (1 - 0.05) ** (1 / len(a.columns))
    return [name for name in a.columns if stats.ttest_ind(a[name], b[name]).pvalue < level]


# expect genome_wide: clean
def genome_wide(a, b):
    return [name for name in a.columns if stats.ttest_ind(a[name], b[name]).pvalue < 5e-8]


# expect twenty_by_hand: clean
def twenty_by_hand(a, b):
    return [i for i in range(20) if stats.ttest_ind(a[i], b[i]).pvalue < 0.0025]


# expect one_test_many_levels: clean
def one_test_many_levels(a, b):
    p = stats.ttest_ind(a, b).pvalue
    for level in (0.1, 0.05, 0.01):
        print(level, p < level)


# expect in_a_fixed_order: clean
def in_a_fixed_order(a, b):
    for name in ["survival", "relapse", "pain", "sleep"]:
        if stats.ttest_ind(a[name], b[name]).pvalue >= 0.05:
            break
        print(name, "is confirmed")


# expect first_that_works: refuted multiplicity|selection
def first_that_works(a, b):
    for name in ["survival", "relapse", "pain", "sleep"]:
        if stats.ttest_ind(a[name], b[name]).pvalue < 0.05:
            return name


# expect accumulating_filter: flagged retest|wrong-test
def accumulating_filter(df):
    for name in ["sleep", "mood", "pain"]:
        df = df[df[name] < df[name].mean() + 2 * df[name].std()]
        print(name, stats.ttest_ind(df[df.arm == "a"][name], df[df.arm == "b"][name]).pvalue)


# expect best_lag: refuted selection
def best_lag(df):
    from statsmodels.tsa.stattools import grangercausalitytests

    found = grangercausalitytests(df[["y", "x"]], maxlag=6)
    return min(found[lag][0]["ssr_ftest"][1] for lag in range(1, 7))


# expect best_by_statistic: refuted selection
def best_by_statistic(df):
    best = (0, None, None)
    for name in df.columns:
        r, p = stats.pearsonr(df[name], df.y)
        if abs(r) > best[0]:
            best = (abs(r), p, name)
    print(best[2], "p =", best[1])


class Screen:
    def __init__(self, df, alpha=0.05):
        self.df, self.alpha = df, alpha

    def compare(self, name):
        return stats.ttest_ind(self.df[self.df.arm == "a"][name], self.df[self.df.arm == "b"][name]).pvalue

    # expect Screen.run: refuted multiplicity
    def run(self):
        return [name for name in self.df.columns if self.compare(name) < self.alpha]
