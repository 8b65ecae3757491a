import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests
import functools
from itertools import combinations

import pingouin as pg
import scikit_posthocs as sp
from statsmodels.stats.proportion import proportions_ztest


# expect power_at_once: clean
def power_at_once(rng):
    a, b = np.random.normal(size=(2000, 30)), np.random.normal(0.5, size=(2000, 30))
    return (stats.ttest_ind(a, b, axis=1).pvalue < 0.05).mean()


def one_trial(n, effect):
    return stats.ttest_ind(np.random.randn(n), np.random.randn(n) + effect).pvalue


# expect smallest_size: clean
def smallest_size(effect):
    n = 10
    while np.mean([one_trial(n, effect) < 0.05 for _ in range(500)]) < 0.8:
        n += 5
    return n


# expect first_size_with_power: clean
def first_size_with_power(effect):
    for n in range(10, 200, 10):
        power = sum(one_trial(n, effect) < 0.05 for _ in range(500)) / 500
        if power >= 0.8:
            print("needs", n)
            break


# expect permutation: clean
def permutation(a, b):
    seen, both, extreme = stats.ttest_ind(a, b).statistic, np.concatenate([a, b]), 0
    for _ in range(5000):
        mixed = np.random.permutation(both)
        extreme += abs(stats.ttest_ind(mixed[: len(a)], mixed[len(a) :]).statistic) >= abs(seen)
    print("significant" if extreme / 5000 < 0.05 else "not significant")


# expect least_of_each_permutation: clean
def least_of_each_permutation(df):
    observed = [stats.ttest_ind(df[df.g == 0][c], df[df.g == 1][c]).pvalue for c in df.columns]
    null = []
    for _ in range(1000):
        g = np.random.permutation(df.g)
        null.append(min(stats.ttest_ind(df[g == 0][c], df[g == 1][c]).pvalue for c in df.columns))
    return np.mean(np.array(null) <= min(observed))


@functools.cache
def decorated(a, b):
    return stats.ttest_ind(a, b).pvalue < 0.05


# expect calls_the_decorated: clean
def calls_the_decorated(a, b):
    return decorated(a, b)


def adjust_by_hand(ps):
    left, out = list(ps), [1.0] * len(ps)
    for rank in range(len(ps)):
        at = int(np.argmin(left))
        out[at] = min(1.0, ps[at] * len(ps) / (rank + 1))
        left[at] = 2.0
    return out


# expect adjusted_by_hand: clean
def adjusted_by_hand(a, b):
    ps = [stats.ttest_ind(a[c], b[c]).pvalue for c in a.columns]
    return [c for c, q in zip(a.columns, adjust_by_hand(ps)) if q < 0.05]


# expect step_up_lines: clean
def step_up_lines(a, b):
    ps = np.sort([stats.ttest_ind(a[c], b[c]).pvalue for c in a.columns])
    below = ps <= np.arange(1, len(ps) + 1) / len(ps) * 0.05
    return ps[: np.max(np.where(below)) + 1]


# expect pairs_by_count: clean
def pairs_by_count(df):
    pairs = list(combinations(df.arm.unique(), 2))
    for g, h in pairs:
        p = stats.mannwhitneyu(df[df.arm == g].y, df[df.arm == h].y).pvalue
        print(g, h, p, "significant" if p < 0.05 / len(pairs) else "not significant")


# expect pasted_then_adjusted: clean
def pasted_then_adjusted(a, b, c):
    ps = [stats.ttest_ind(a, b).pvalue, stats.ttest_ind(a, c).pvalue, stats.ttest_ind(b, c).pvalue]
    print(ps, stats.false_discovery_control(ps))


# expect pasted_and_multiplied: clean
def pasted_and_multiplied(a, b, c):
    print(stats.ttest_ind(a, b).pvalue * 3, stats.ttest_ind(a, c).pvalue * 3, stats.ttest_ind(b, c).pvalue * 3)


# expect intervals_only: clean
def intervals_only(a, b, c):
    for x, y in combinations([a, b, c], 2):
        print(stats.ttest_ind(x, y).confidence_interval())


# expect omnibus_then_post_hoc: clean
def omnibus_then_post_hoc(df):
    for outcome in ["pain", "sleep", "mood", "steps"]:
        groups = [g[outcome] for _, g in df.groupby("arm")]
        if stats.kruskal(*groups).pvalue < 0.05:
            table = sp.posthoc_dunn(df, val_col=outcome, group_col="arm", p_adjust="holm")
            print(table, table < 0.05)


# expect tukey_flags: clean
def tukey_flags(a, b, c):
    ps = stats.tukey_hsd(a, b, c).pvalue
    print(ps < 0.05, ps.min())


# expect two_counts: clean
def two_counts(df):
    counts = df.groupby("arm").bought.agg(["sum", "count"])
    z, p = proportions_ztest(counts["sum"], counts["count"])
    print("significant" if p < 0.05 else "no significant difference")


# expect exact_where_sparse: clean
def exact_where_sparse(table):
    _, p, _, expected = stats.chi2_contingency(table)
    if (expected < 5).any():
        p = stats.fisher_exact(table)[1]
    return p < 0.05


# expect fallback: clean
def fallback(a, b):
    try:
        p = stats.wilcoxon(a, b).pvalue
    except ValueError:
        p = stats.ttest_rel(a, b).pvalue
    return p < 0.05


# expect robustness: clean
def robustness(a, b):
    print(stats.ttest_ind(a, b, equal_var=False).pvalue < 0.05, stats.mannwhitneyu(a, b).pvalue)


# expect paired_with_its_correlation: clean
def paired_with_its_correlation(df):
    print(stats.ttest_rel(df.before, df.after), stats.pearsonr(df.before, df.after))


# expect standardised_effect: clean
def standardised_effect(a, b):
    t, p = stats.ttest_ind(a, b)
    print(f"t = {t:.2f}, p = {p:.3f}", "small" if abs(t) / np.sqrt(len(a)) < 0.2 else "large")


# expect direction_of_the_finding: clean
def direction_of_the_finding(a, b):
    t, p = stats.ttest_ind(a, b)
    if p < 0.05 and t > 0:
        print("higher")
    elif p < 0.05:
        print("lower")
    else:
        print("inconclusive")


# expect stops_if_skewed: clean
def stops_if_skewed(a, b):
    if stats.shapiro(a).pvalue < 0.05:
        print("caution: skewed")
    return pg.ttest(a, b)["p-val"].iloc[0] < 0.05


# expect comparable_at_baseline: clean
def comparable_at_baseline(a, b):
    # Check that randomisation balanced the arms.
    for name in ["age", "weight", "height", "income"]:
        p = stats.ttest_ind(a[name], b[name]).pvalue
        print(name, "differs" if p < 0.05 else "no difference")


# expect top_of_a_table: clean
def top_of_a_table(a, b):
    table = pd.DataFrame([{"name": c, "p": stats.ttest_ind(a[c], b[c]).pvalue} for c in a.columns])
    table["q"] = multipletests(table.p, method="fdr_bh")[1]
    print(table.sort_values("p").head(10), table.p.min())


# expect strict_level_for_few: clean
def strict_level_for_few(a, b):
    for gene in ["tp53", "brca1", "myc", "egfr"]:
        if stats.ttest_ind(a[gene], b[gene]).pvalue < 0.001:
            print(gene, "differs")


# expect formats_a_screen: clean
def formats_a_screen(a, b, genes):
    cells = []
    for gene in genes:
        p = stats.ttest_ind(a[gene], b[gene]).pvalue
        cells.append(f"{p:.1e}" if p < 0.001 else f"{p:.3f}")
    return cells


# expect first_subjects_of_both: clean
def first_subjects_of_both():
    before, after = pd.read_csv("before.csv"), pd.read_csv("after.csv")
    print(stats.ttest_rel(before.score[:20], after.score[:20]).pvalue)


# expect halves_of_one_series: clean
def halves_of_one_series(scores):
    print(stats.ttest_rel(scores[:12], scores[12:]).pvalue)


# expect mean_of_first_columns: clean
def mean_of_first_columns():
    trials, rest = pd.read_csv("trials.csv"), pd.read_csv("rest.csv")
    print(stats.ttest_rel(trials.iloc[:, :6].mean(axis=1), rest.pulse).pvalue)
