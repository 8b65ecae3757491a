import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pingouin as pg
import polars as pl
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import stats
from statsmodels.stats.multitest import multipletests

df = pd.read_csv("trial.csv")
a, b = df[df.arm == "a"], df[df.arm == "b"]
x, y = a["y"], b["y"]


# expect typed_named_tuple: refuted multiplicity
def typed_named_tuple():
    from typing import NamedTuple

    class R(NamedTuple):
        name: str
        level: float

    rs = []
    for c in df.columns:
        rs.append(R(name=c, level=stats.ttest_ind(a[c], b[c]).pvalue))
    for n, v in rs:
        if v < 0.05:
            print(n)


# expect adjusted_in_a_dataclass: clean
def adjusted_in_a_dataclass():
    from dataclasses import dataclass

    @dataclass
    class R:
        name: str
        p: float
        q: float = 1.0

    rs = [R(c, stats.ttest_ind(a[c], b[c]).pvalue) for c in df.columns]
    for r, q in zip(rs, multipletests([r.p for r in rs])[1]):
        r.q = q
    for r in rs:
        if r.q < 0.05:
            print(r.name)


# expect best_dataclass: refuted selection
def best_dataclass():
    from dataclasses import dataclass

    @dataclass(frozen=True)
    class R:
        lag: int
        p: float

    rs = [R(k, stats.pearsonr(df.u.shift(k), df.v)[1]) for k in range(1, 13)]
    best = min(rs, key=lambda r: r.p)
    print(best)


# expect named_tuple: refuted multiplicity
def named_tuple():
    from collections import namedtuple

    R = namedtuple("R", "name stat p")
    rs = [R(c, *stats.ttest_ind(a[c], b[c])) for c in df.columns]
    print([r.name for r in rs if r.p < 0.05])


# expect namespace: refuted multiplicity
def namespace():
    from types import SimpleNamespace

    rs = [SimpleNamespace(c=c, p=stats.ttest_ind(a[c], b[c]).pvalue) for c in df.columns]
    print([r.c for r in rs if r.p < 0.05])


# expect mask_on_a_slice: refuted multiplicity
def mask_on_a_slice():
    t, p = stats.ttest_ind(a.iloc[:, 1:], b.iloc[:, 1:], axis=0)
    print(df.columns[1:][p < 0.05])


# expect mask_on_arrays: refuted multiplicity
def mask_on_arrays():
    u = np.load("u.npy")
    v = np.load("v.npy")
    t, p = stats.ttest_rel(u, v)
    print(np.where(p < 0.05)[0])


# expect items_of_one_result: flagged multiplicity
def items_of_one_result():
    t, p = stats.ttest_1samp(data, 0, axis=0)
    for i in range(len(p)):
        if p[i] < 0.05:
            print(i)


# expect masked_map: flagged multiplicity
def masked_map():
    t, p = stats.ttest_ind(A, B, axis=0)
    t[p > 0.05] = 0
    plt.imshow(t)


# expect vectorised_simulation: clean
def vectorised_simulation():
    rng = np.random.default_rng(0)
    p = stats.ttest_ind(rng.normal(size=(1000, 20)), rng.normal(size=(1000, 20)), axis=1).pvalue
    print((p < 0.05).mean())


# expect polars_flags: refuted multiplicity
def polars_flags():
    d = pl.read_csv("x.csv")
    rows = [
        {"m": m, "p": stats.ttest_ind(d.filter(pl.col("arm") == "a")[m], d.filter(pl.col("arm") == "b")[m]).pvalue}
        for m in d.columns
    ]
    print(pl.DataFrame(rows).with_columns((pl.col("p") < 0.05).alias("sig")))


# expect polars_best: refuted selection
def polars_best():
    d = pl.read_csv("x.csv")
    r = pl.DataFrame(
        [
            {"m": m, "p": stats.ttest_ind(d.filter(pl.col("arm") == "a")[m], d.filter(pl.col("arm") == "b")[m]).pvalue}
            for m in d.columns
        ]
    )
    print(r.sort("p").head(1))


# expect repeated_measures: refuted multiplicity
def repeated_measures():
    for c in df.columns:
        r = pg.rm_anova(data=df, dv=c, within="t", subject="id")
        if r["p-unc"][0] < 0.05:
            print(c)


# expect all_correlations: refuted multiplicity
def all_correlations():
    r = pg.pairwise_corr(df)
    print(r[r["p-unc"] < 0.05])


# expect all_survival_curves: flagged multiplicity
def all_survival_curves():
    from lifelines.statistics import pairwise_logrank_test

    r = pairwise_logrank_test(df.t, df.g, df.e)
    print(r.p_value < 0.05)


# expect anova_by_position: refuted multiplicity
def anova_by_position():
    for c in df.columns:
        t = sm.stats.anova_lm(smf.ols("{} ~ C(arm)".format(c), data=df).fit(), typ=2)
        if t["PR(>F)"].iloc[0] < 0.05:
            print(c)


# expect mixed_model: refuted multiplicity
def mixed_model():
    for c in df.columns:
        m = smf.mixedlm(f"{c} ~ arm", df, groups=df.id).fit()
        if m.pvalues["arm"] < 0.05:
            print(c)


# expect model_as_a_whole: flagged accepts-null
def model_as_a_whole():
    m = smf.ols("y ~ arm", df).fit()
    if m.f_pvalue > 0.05:
        print("arm has no effect")


# expect from_summaries: refuted multiplicity
def from_summaries():
    for _, r in df.iterrows():
        t, p = stats.ttest_ind_from_stats(r.m1, r.s1, r.n1, r.m2, r.s2, r.n2)
        if p < 0.05:
            print(r.name)


# expect exact_test: flagged accepts-null
def exact_test():
    if stats.barnard_exact([[30, 10], [20, 20]]).pvalue > 0.05:
        print("no difference")


# expect tukey_in_each_population: clean
def tukey_in_each_population():
    from statsmodels.stats.multicomp import MultiComparison

    for site, d in df.groupby("site"):
        if stats.f_oneway(*[g.y for _, g in d.groupby("arm")]).pvalue < 0.05:
            print(MultiComparison(d.y, d.arm).tukeyhsd())


# expect styled_table: flagged multiplicity
def styled_table():
    ps = pd.Series({c: stats.mannwhitneyu(a[c], b[c])[1] for c in df.columns})
    print(ps.to_frame("P").style.applymap(lambda v: "color: red" if v < 0.05 else ""))


# expect level_from_a_slider: flagged multiplicity
def level_from_a_slider():
    import streamlit as st

    alpha = st.slider("alpha", 0.0, 0.2, 0.05)
    for c in df.columns:
        if stats.ttest_ind(a[c], b[c])[1] < alpha:
            st.write(c)


# expect with_a_floor: flagged multiplicity
def with_a_floor():
    for c in df.columns:
        p = stats.ttest_ind(a[c], b[c])[1]
        p = 1.0 if np.isnan(p) else max(p, 1e-300)
        if p < 0.05:
            print(c)


# expect two_tests_in_each_round: flagged multiplicity
def two_tests_in_each_round():
    for c in df.columns:
        p = stats.ttest_ind(a[c], b[c])[1]
        if p < 0.05 and stats.mannwhitneyu(a[c], b[c])[1] < 0.05:
            print(c)


# expect loaded_in_each_round: flagged multiplicity
def loaded_in_each_round():
    for name in names:
        u = load_sample(name, "wt")
        v = load_sample(name, "ko")
        p = stats.ttest_ind(u, v)[1]
        rows.append([name, p, p < 0.05])


# expect many_guarded_rounds: refuted multiplicity
def many_guarded_rounds():
    kept = {}
    for u in ["a", "b", "c", "d", "e", "f", "g", "h"]:
        for v in ["q", "r", "s", "t", "u", "v", "w"]:
            if df[u].count() > df[v].count():
                kept[u + v] = stats.ttest_ind(a[u + v], b[u + v]).pvalue
    print([name for name, p in kept.items() if p < 0.05])


# expect power_of_unknown_data: clean
def power_of_unknown_data():
    for seed in range(100):
        u, v = make_data(seed)
        hits += stats.ttest_ind(u, v)[1] < 0.05
    print("power", hits / 100)


# expect assertions: clean
def assertions():
    assert stats.ks_2samp(f(1), g(1)).pvalue > 0.01, "distributions are not the same"
    for k in range(20):
        assert stats.ttest_ind(f(k), g(k)).pvalue > 0.05


# expect sample_ratio: clean
def sample_ratio():
    if stats.chisquare([len(a), len(b)]).pvalue < 0.01:
        raise ValueError("bad split")
    else:
        print("The groups are equal in size")
    print(stats.ttest_ind(x, y).pvalue < 0.05)


# expect randomisation_check: clean
def randomisation_check():
    covariates = ["age", "bmi", "height", "weight"]
    # Check that randomization worked
    for c in covariates:
        p = stats.ttest_ind(a[c], b[c]).pvalue
        print(c, "ok" if p > 0.05 else "differs")


# expect same_rows_twice: clean
def same_rows_twice():
    days = ["mon", "tue", "wed", "thu"]
    early = df[df.day.isin(df.day.unique()[:2])]
    for c in ["u", "v"]:
        print(stats.ttest_ind(early[early.arm == "a"][c], early[early.arm == "b"][c]).pvalue < 0.025)


# expect check_picks_the_result: flagged pretest
def check_picks_the_result():
    normal = stats.shapiro(x).pvalue > 0.05
    by_means, by_ranks = stats.ttest_ind(x, y).pvalue, stats.mannwhitneyu(x, y).pvalue
    print((by_means if normal else by_ranks) < 0.05)


# expect check_picks_the_output: flagged pretest
def check_picks_the_output():
    t = stats.ttest_ind(x, y)
    u = stats.mannwhitneyu(x, y)
    if stats.shapiro(x)[1] > 0.05:
        print("t", t.pvalue)
    else:
        print("u", u.pvalue)


# expect check_picks_a_model: flagged pretest
def check_picks_a_model():
    m = smf.ols("y ~ C(arm)", df).fit()
    if stats.shapiro(m.resid)[1] > 0.05:
        print(sm.stats.anova_lm(m))
    else:
        print(stats.kruskal(x, y))


# expect check_with_other_arguments: flagged pretest
def check_with_other_arguments():
    if pg.homoscedasticity([x, y])["equal_var"].iloc[0]:
        print(pg.anova(df, dv="y", between="arm"))
    else:
        print(pg.welch_anova(df, dv="y", between="arm"))
