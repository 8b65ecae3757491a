import numpy as np
import pandas as pd
import scikit_posthocs as sp
from scipy import stats
from statsmodels.stats.multitest import multipletests

df = pd.read_csv("trial.csv")
a, b = df[df.arm == "a"], df[df.arm == "b"]
x, y = a["y"], b["y"]


# expect size_picks_the_test: clean
def size_picks_the_test():
    if len(x) < 30:
        r = stats.mannwhitneyu(x, y)
    else:
        r = stats.ttest_ind(x, y, 0, False)
    print(r.pvalue < 0.05)


# expect omnibus_gates_adjusted_pairs: clean
def omnibus_gates_adjusted_pairs():
    for c in df.columns:
        if stats.kruskal(*[g[c] for _, g in df.groupby("arm")])[1] > 0.05:
            continue
        print(sp.posthoc_dunn(df, val_col=c, group_col="arm", p_adjust="holm"))


# expect rounded_bonferroni: clean
def rounded_bonferroni():
    c = df[df.arm == "c"].y
    for u, v in [(x, y), (x, c), (y, c)]:
        print(stats.ttest_ind(u, v)[1] < 0.017)


# expect said_to_be_corrected: clean
def said_to_be_corrected():
    alpha = 0.01  # Bonferroni for the five outcomes
    for c in df.columns:
        print(stats.ttest_ind(a[c], b[c])[1] < alpha)


# expect run: clean
def correction_by_default():
    def run(df, correct=True):
        ps = np.array([stats.ttest_ind(a[c], b[c])[1] for c in df.columns])
        if correct:
            ps = multipletests(ps)[1]
        return ps < 0.05


# expect adjusted_in_groups: clean
def adjusted_in_groups():
    r = pd.DataFrame({"g": df.columns, "p": [stats.ttest_ind(a[c], b[c])[1] for c in df.columns]})
    r["q"] = r.groupby("g")["p"].transform(lambda p: multipletests(p, method="fdr_bh")[1])
    print(r[r.q < 0.05])


# expect sorted_for_display: clean
def sorted_for_display():
    r = pd.DataFrame({"p": [stats.ttest_ind(a[c], b[c])[1] for c in df.columns]})
    r["q"] = multipletests(r.p, method="fdr_bh")[1]
    print(r.sort_values("p").head(10))
    print("smallest p", r.p.min())
    print(r[r.q < 0.05])


# expect permutation_test: clean
def permutation_test():
    def obs(u, v):
        return stats.ttest_ind(u, v).statistic

    null = [obs(*np.split(np.random.permutation(df.y), 2)) for _ in range(999)]
    p_value = (np.sum(np.abs(null) >= abs(obs(x, y))) + 1) / 1000
    print("significant" if p_value < 0.05 else "not significant")


# expect halved_with_the_sign_of_counts: clean
def halved_with_the_sign_of_counts():
    from statsmodels.stats.proportion import proportions_ztest

    z, p = proportions_ztest([30, 40], [300, 300])
    print(p / 2 if z < 0 else 1 - p / 2)


# expect menu: clean
def menu():
    while True:
        k = input("column? ")
        if k == "q":
            break
        print("significant" if stats.ttest_ind(a[k], b[k])[1] < 0.05 else "not significant")


# expect step_up_by_hand: clean
def step_up_by_hand():
    ps = [stats.ttest_ind(a[c], b[c])[1] for c in df.columns]
    m = len(ps)
    order = np.argsort(ps)
    below = [ps[i] <= (k + 1) / m * 0.05 for k, i in enumerate(order)]
    cut = max([ps[i] for i, ok in zip(order, below) if ok], default=0)
    print([p <= cut for p in ps])


# expect same_folds_cut: clean
def same_folds_cut():
    print(stats.ttest_rel(df[df.time == "pre"].y[:20], df[df.time == "post"].y[:20]))
    print(stats.ttest_rel(df[df.model == "svm"].acc[:10], df[df.model == "rf"].acc[:10]))


# expect too_little_evidence: clean
def too_little_evidence():
    p = stats.ttest_ind(x, y)[1]
    if p >= 0.05:
        print("Too little evidence to reject the null hypothesis")


# expect flag_in_words: clean
def flag_in_words():
    p = stats.ttest_ind(x, y)[1]
    if p < 0.05:
        rejected += 1
    else:
        print("Reject H0: False", "significant: no")


# expect key_named_reject: clean
def key_named_reject():
    p = stats.ttest_ind(x, y)[1]
    if p > 0.05:
        res = {"reject": False, "p": p}
        print(res)


# expect advice: clean
def advice():
    p = stats.ttest_ind(x, y)[1]
    print("Do not continue the test" if p < 0.05 else "Continue the test")


# expect skips_the_pairs: clean
def skips_the_pairs():
    p = stats.f_oneway(x, y, df.z)[1]
    if p < 0.05:
        print("post hoc")
    else:
        print("Not significant, so no pairwise differences are examined")
