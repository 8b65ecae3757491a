import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from scipy import stats
from statsmodels.stats.multitest import multipletests

df = pd.read_csv("trial.csv")
a, b = df[df.arm == "a"], df[df.arm == "b"]
x, y = a["y"], b["y"]


# expect count_model: flagged multiplicity
def count_model():
    for c in df.columns:
        if smf.poisson(f"{c} ~ arm", df).fit().pvalues["arm"] < 0.05:
            print(c)


# expect loop_before_the_test: clean
def loop_before_the_test():
    names = [n[:i] for i, n in enumerate(df.name)]
    d = df.assign(name=names).merge(a)
    print(stats.ttest_ind(d[d.k == 1].y, d[d.k == 2].y).pvalue < 0.05)


# expect all_three_alternatives: clean
def all_three_alternatives():
    print(stats.ttest_1samp(x, 0))
    print(stats.ttest_1samp(x, 0, alternative="less"))
    print(stats.ttest_1samp(x, 0, alternative="greater"))


# expect both_tails_shown: flagged data-driven-tail
def both_tails_shown():
    print(stats.ttest_1samp(x, 0, alternative="less"))
    print(stats.ttest_1samp(x, 0, alternative="greater"))


# expect raw_values_from_a_function: flagged wrong-test
def raw_values_from_a_function():
    heights = read_heights("h.txt")
    print(stats.kstest(heights, "norm"))


# expect standardised_values: clean
def standardised_values():
    z_scores = standardise(x)
    print(stats.kstest(z_scores, "norm"))


# expect pairs_drawn_at_random: flagged wrong-test
def pairs_drawn_at_random():
    print(stats.ttest_rel(x.sample(30), y.sample(30)))


# expect groups_cut_to_one_length: flagged wrong-test
def groups_cut_to_one_length():
    print(stats.ttest_rel(x[:50], y[:50]))


# expect pairs_of_unequal_length: flagged wrong-test
def pairs_of_unequal_length():
    print(stats.wilcoxon([3, 5, 4, 6, 7, 2, 8], [4, 6, 5, 8, 9, 9]))


# expect statistic_from_expected_counts: flagged accepts-null
def statistic_from_expected_counts():
    table = pd.crosstab(df.u, df.v)
    expected = stats.chi2_contingency(table)[3]
    distance = ((table.values - expected) ** 2 / expected).sum()
    if distance >= stats.chi2.ppf(q=0.95, df=1):
        print("Reject H0")
    else:
        print("Keep H0. The variables are independent")


# expect only_winners_adjusted: flagged selection
def only_winners_adjusted():
    best = {}
    for c in ["u", "v", "w"]:
        ps = [stats.pearsonr(df[c][k:], df.y[:-k])[1] for k in range(1, 6)]
        best[c] = min(ps)
    print(multipletests(list(best.values()), method="holm")[1])


# expect winners_pay_for_their_search: clean
def winners_pay_for_their_search():
    best = {}
    for c in ["u", "v", "w"]:
        ps = [stats.pearsonr(df[c][k:], df.y[:-k])[1] for k in range(1, 6)]
        best[c] = min(ps) * len(ps)
    print(multipletests(list(best.values()), method="holm")[1])


# expect formula_grows: flagged selection
def formula_grows():
    formula = "y ~ arm"
    for name in df.columns[2:]:
        formula += " + " + name
        if smf.ols(formula, data=df).fit().pvalues["arm"] < 0.05:
            break


# expect matrix_of_flags: flagged multiplicity
def matrix_of_flags():
    t = np.zeros((5, 5))
    p = np.zeros((5, 5))
    for i in range(5):
        for j in range(5):
            t[i, j], p[i, j] = stats.ttest_rel(scores[i], scores[j])
    adv = np.zeros((5, 5))
    adv[t > 0] = 1
    sig = np.zeros((5, 5))
    sig[p <= 0.05] = 1
    print(sig * adv)


# expect futures: flagged multiplicity
def futures():
    def process(f):
        d = pd.read_csv(f)
        return stats.ttest_1samp(d.y, 0).pvalue

    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor() as ex:
        fs = [ex.submit(process, f) for f in files]
    print([f.result() < 0.05 for f in fs])


# expect lists_from_the_same_rows: flagged wrong-test
def lists_from_the_same_rows():
    import csv

    pre, post = [], []
    for row in csv.DictReader(open("f")):
        pre.append(float(row["pre"]))
        post.append(float(row["post"]))
    print(stats.ttest_ind(pre, post))


# expect critical_value_from_a_table: flagged accepts-null
def critical_value_from_a_table():
    t, p = stats.ttest_1samp(x, 5)
    tc = 2.045
    if abs(t) < tc:
        print("Accept the null hypothesis")
    else:
        print("Reject the null hypothesis")


# expect on_a_log_scale: flagged multiplicity
def on_a_log_scale():
    r = pd.DataFrame({"p": [stats.ttest_ind(a[c], b[c])[1] for c in df.columns], "fc": fcs})
    r["logp"] = -np.log10(r.p)
    print(r[(r.logp >= 2) & (r.fc > 1)])


# expect column_of_a_merged_table: flagged multiplicity
def column_of_a_merged_table():
    r = pd.DataFrame([(c, stats.ttest_ind(a[c], b[c])[1]) for c in df.columns], columns=["c", "p"]).merge(df, on="c")
    r["s"] = r["p"].map(lambda v: "*" if v < 0.05 else "")


# expect go: flagged multiplicity
def wrapper_called_six_times():
    def go(f, g):
        p = stats.mannwhitneyu(np.loadtxt(f), np.loadtxt(g)).pvalue
        print("significant" if p < 0.05 else "ns")

    go("a1", "b1")
    go("a2", "b2")
    go("a3", "b3")
    go("a4", "b4")
    go("a5", "b5")
    go("a6", "b6")


# expect helper_named_like_a_correction: flagged multiplicity
def helper_named_like_a_correction():
    def plot_corr(ax, r, p):
        if p < 0.05:
            ax.text(0, 0, "*")

    rs = [stats.pearsonr(df[c], df.y) for c in df.columns]

    def adjust_labels(rs):
        return rs

    for r, p in adjust_labels(rs):
        plot_corr(plt, r, p)
