import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests
from itertools import combinations
from statsmodels.stats.multicomp import pairwise_tukeyhsd


# expect *: clean


def by_threshold(a, b):
    alpha = 0.05 / len(a.columns)
    return [c for c in a.columns if stats.ttest_ind(a[c], b[c]).pvalue < alpha]


def by_constant(a, b, c):
    for x, y in combinations([a, b, c], 2):
        print(stats.ttest_ind(x, y).pvalue < 0.05 / 3)


def by_factor(a, b, names):
    for name in names:
        p = min(1, stats.ttest_ind(a[name], b[name]).pvalue * len(names))
        print(name, "*" if p < 0.05 else "")


def raw_beside_adjusted(a, b):
    table = pd.DataFrame({"name": a.columns, "p": [stats.ttest_ind(a[c], b[c]).pvalue for c in a.columns]})
    table["nominal"] = table.p < 0.05
    table["found"], table["q"], _, _ = multipletests(table.p, method="fdr_bh")
    return table.sort_values("p")


def step_up_by_hand(a, b):
    ps = np.array([stats.ttest_ind(a[c], b[c]).pvalue for c in a.columns])
    order = np.argsort(ps)
    q, least = np.ones(len(ps)), 1.0
    for rank in range(len(ps), 0, -1):
        least = min(least, ps[order[rank - 1]] * len(ps) / rank)
        q[order[rank - 1]] = least
    print(ps.min(), q < 0.05)


def step_down_by_hand(a, b, c):
    ps = sorted(stats.ttest_ind(x, y).pvalue for x, y in combinations([a, b, c], 2))
    for rank, p in enumerate(ps):
        if p > 0.05 / (3 - rank):
            break
        print("rejected", p)


def adjusted_elsewhere(a, b):
    from lab import adjust

    return adjust([stats.ttest_ind(a[c], b[c]).pvalue for c in a.columns]) < 0.05


def outcomes_without_decisions(a, b):
    for name in a.columns:
        p = stats.ttest_ind(a[name], b[name]).pvalue
        print(name, "<0.001" if p < 0.001 else f"{p:.3f}")


def two_stated_hypotheses(a, b):
    print("revenue", stats.ttest_ind(a.revenue, b.revenue).pvalue < 0.05)
    print("visits", stats.ttest_ind(a.visits, b.visits).pvalue < 0.05)


def all_must_hold(a, b):
    return all(stats.ttest_ind(a[name], b[name]).pvalue < 0.05 for name in ["pain", "sleep", "mood"])


def assumption_checks(df):
    for name, group in df.groupby("arm"):
        print(name, "looks normal" if stats.shapiro(group.y).pvalue > 0.05 else "skewed")
    if stats.levene(df[df.arm == "a"].y, df[df.arm == "b"].y).pvalue > 0.05:
        print("the variances are equal")
    return stats.ttest_ind(df[df.arm == "a"].y, df[df.arm == "b"].y, equal_var=False)


def arms_alike(a, b, covariates):
    for name in covariates:
        if stats.ttest_ind(a[name], b[name]).pvalue < 0.05:
            print("imbalance in", name)


def sample_ratio(a, b):
    if stats.chisquare([len(a), len(b)]).pvalue < 0.01:
        raise ValueError("the split is broken")
    return stats.ttest_ind(a, b).pvalue < 0.05


def each_site_on_its_own(df):
    for site, part in df.groupby("site"):
        if stats.f_oneway(*[group.y for _, group in part.groupby("arm")]).pvalue >= 0.05:
            continue
        print(site, pairwise_tukeyhsd(part.y, part.arm))


def power_curve(sizes):
    rng = np.random.default_rng(1)
    for n in sizes:
        hits = [stats.ttest_ind(rng.normal(size=n), rng.normal(0.4, size=n)).pvalue < 0.05 for _ in range(200)]
        print(n, np.mean(hits))


def shuffled(values):
    smallest = []
    for _ in range(1000):
        np.random.shuffle(values)
        smallest.append(stats.ttest_ind(values[:20], values[20:]).pvalue)
    return np.mean(np.array(smallest) < 0.05), min(smallest)


def resampled(df):
    hits = 0
    for _ in range(500):
        again = df.sample(frac=1, replace=True)
        hits += stats.ttest_ind(again[again.arm == "a"].y, again[again.arm == "b"].y).pvalue < 0.05
    return hits / 500


def cost_of_peeking(rng):
    stopped = 0
    for _ in range(1000):
        data = rng.normal(size=100)
        for n in range(10, 101, 10):
            if stats.ttest_1samp(data[:n], 0).pvalue < 0.05:
                stopped += 1
                break
    return stopped / 1000


def gives_its_p_values(a, b):
    return {name: stats.ttest_ind(a[name], b[name]).pvalue for name in a.columns}


def chosen_by_a_switch(a, b, method):
    if method == "t":
        p = stats.ttest_ind(a, b).pvalue
    elif method == "u":
        p = stats.mannwhitneyu(a, b).pvalue
    else:
        p = stats.ks_2samp(a, b).pvalue
    return p < 0.05


# expect three_factors: clean
def three_factors(df):
    print(stats.chi2_contingency(pd.crosstab(df["smoker"], df["ill"]))[1] < 0.05)
    print(stats.chi2_contingency(pd.crosstab(df["urban"], df["ill"]))[1] < 0.05)
    print(stats.chi2_contingency(pd.crosstab(df["insured"], df["ill"]))[1] < 0.05)
