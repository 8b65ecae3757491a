import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests
from itertools import combinations

import pingouin as pg


def report(name, x, y):
    p = stats.mannwhitneyu(x, y).pvalue
    print(name, "significant" if p < 0.05 else "not significant")


# expect report: refuted multiplicity
def many_callers(df):
    a, b = df[df.arm == "a"], df[df.arm == "b"]
    report("pain", a.pain, b.pain)
    report("sleep", a.sleep, b.sleep)
    report("mood", a.mood, b.mood)
    report("steps", a.steps, b.steps)
    report("weight", a.weight, b.weight)


# expect subgroups: refuted multiplicity
def subgroups(df):
    for part in (df[df.age < 40], df[df.age >= 40], df[df.sex == "f"], df[df.sex == "m"]):
        if stats.ttest_ind(part[part.arm == "a"].y, part[part.arm == "b"].y).pvalue < 0.05:
            print("it works in a subgroup")


# expect after_an_omnibus_test: refuted multiplicity
def after_an_omnibus_test(a, b, c, d):
    if stats.f_oneway(a, b, c, d).pvalue < 0.05:
        for x, y in combinations([a, b, c, d], 2):
            print(stats.ttest_ind(x, y).pvalue < 0.05)


# expect omnibus_screen: refuted multiplicity
def omnibus_screen(df):
    return [c for c in df.columns if stats.f_oneway(*[g[c] for _, g in df.groupby("arm")]).pvalue < 0.05]


# expect against_control: refuted multiplicity
def against_control(control, a, b, c):
    p1, p2, p3 = stats.ttest_ind(a, control)[1], stats.ttest_ind(b, control)[1], stats.ttest_ind(c, control)[1]
    for name, p in {"a": p1, "b": p2, "c": p3}.items():
        print(name, p < 0.05)


# expect subgroup_if_needed: refuted retest
def subgroup_if_needed(df):
    p = stats.ttest_ind(df[df.arm == "a"].y, df[df.arm == "b"].y).pvalue
    if not p < 0.05:
        young = df[df.age < 30]
        p = stats.ttest_ind(young[young.arm == "a"].y, young[young.arm == "b"].y).pvalue
    print(p)


# expect logarithms_if_needed: refuted retest
def logarithms_if_needed(a, b):
    _, p = stats.ttest_ind(a, b)
    if 0.05 <= p < 0.1:
        _, p = stats.ttest_ind(np.log(a), np.log(b))
    return p


# expect cumulative_counts: refuted optional-stopping
def cumulative_counts(log):
    a, b, n = log.a.cumsum(), log.b.cumsum(), log.n.cumsum()
    for i in range(len(log)):
        table = [[a[i], n[i] - a[i]], [b[i], n[i] - b[i]]]
        if stats.chi2_contingency(table)[1] < 0.05:
            print("stop on day", i)
            break


# expect cumulative_columns: refuted optional-stopping
def cumulative_columns(log):
    from statsmodels.stats.proportion import proportions_ztest

    log["cum_a"], log["cum_b"], log["cum_n"] = log.a.cumsum(), log.b.cumsum(), log.n.cumsum()
    for _, row in log.iterrows():
        if proportions_ztest([row.cum_a, row.cum_b], [row.cum_n, row.cum_n])[1] < 0.05:
            break


# expect growing_table: refuted optional-stopping
def growing_table(files):
    df = pd.DataFrame()
    for name in files:
        df = pd.concat([df, pd.read_csv(name)])
        if stats.ttest_ind(df[df.arm == "a"].y, df[df.arm == "b"].y).pvalue < 0.05:
            return df


# expect with_a_flag: refuted optional-stopping
def with_a_flag(a, b):
    n, done = 10, False
    while not done and n < 1000:
        n += 10
        done = stats.ttest_ind(a[:n], b[:n]).pvalue < 0.05
    return n


# expect best_trim: refuted selection|retest
def best_trim(a, b):
    return min(stats.ttest_ind(a[a < limit], b[b < limit]).pvalue for limit in (10, 20, 50))


# expect best_test: refuted selection
def best_test(a, b):
    p, q = stats.ttest_ind(a, b).pvalue, stats.mannwhitneyu(a, b).pvalue
    print(p if p < q else q)


# expect tail_by_the_statistic: refuted data-driven-tail
def tail_by_the_statistic(a, b):
    t, _ = stats.ttest_ind(a, b)
    if t > 0:
        return stats.ttest_ind(a, b, alternative="greater").pvalue
    return stats.ttest_ind(a, b, alternative="less").pvalue


# expect halved_if_needed: refuted data-driven-tail
def halved_if_needed(a, b):
    p = stats.ttest_ind(a, b).pvalue
    if p > 0.05:
        p = p / 2
    print(p < 0.05)


# expect pingouin_pretest: flagged pretest
def pingouin_pretest(a, b):
    if pg.normality(a)["normal"].iloc[0]:
        return pg.ttest(a, b)
    return pg.mwu(a, b)


# expect pretest_of_groups: flagged pretest
def pretest_of_groups(df):
    groups = [g.y for _, g in df.groupby("arm")]
    normal = True
    for g in groups:
        if stats.shapiro(g)[1] < 0.05:
            normal = False
    return stats.f_oneway(*groups) if normal else stats.kruskal(*groups)


# expect stacked_columns: flagged wrong-test
def stacked_columns(wide):
    long = wide.melt(id_vars="subject", value_vars=["pre", "post"], var_name="time", value_name="y")
    return stats.ttest_ind(long[long.time == "pre"].y, long[long.time == "post"].y)


# expect failed_tests_as_nan: flagged not-a-p-value
def failed_tests_as_nan(a, b):
    ps = [stats.ttest_ind(a[c], b[c]).pvalue if a[c].count() > 2 else np.nan for c in a.columns]
    return multipletests(ps, method="fdr_bh")[1] < 0.05


# expect strict_screen: flagged multiplicity
def strict_screen(tumour, normal, genes):
    hits = []
    for gene in genes:
        if stats.ttest_ind(tumour[gene], normal[gene]).pvalue < 0.001:
            hits.append(gene)
    return hits


# expect cut_to_a_typed_length: flagged wrong-test
def cut_to_a_typed_length():
    north = pd.read_csv("north.csv")["yield"].iloc[:18]
    south = pd.read_csv("south.csv")["yield"]
    print(stats.ttest_rel(north, south).pvalue)
