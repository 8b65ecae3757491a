import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests

df = pd.read_csv("trial.csv")
a, b = df[df.arm == "a"], df[df.arm == "b"]
x, y = a["y"], b["y"]


# expect against_a_critical_value: flagged not-a-p-value
def against_a_critical_value():
    t, p = stats.ttest_ind(x, y)
    if p < stats.t.ppf(0.975, 20):
        print("significant")


# expect against_its_statistic: flagged not-a-p-value
def against_its_statistic():
    t, p = stats.ttest_ind(x, y)
    if p < t:
        print("reject the null hypothesis")


# expect small_effect: clean
def small_effect():
    t, p = stats.ttest_ind(x, y)
    lift = x.mean() - y.mean()
    if p < 0.05 and lift > 0.05:
        print("significant and large")
    if lift < 0.05:
        print("not practically significant")


# expect size_of_a_correlation: refuted not-a-p-value
def size_of_a_correlation():
    r, p = stats.pearsonr(df.u, df.v)
    print(p)
    if abs(r) < 0.05:
        print("significant correlation")


# expect in_a_percent_template: refuted not-a-p-value
def in_a_percent_template():
    p, t = stats.ttest_ind(x, y)
    print("p-value: %.3f" % p)


# expect in_a_format_template: refuted not-a-p-value
def in_a_format_template():
    p, t = stats.ttest_ind(x, y)
    print("t = {}, p = {}".format(t, p))


# expect under_the_wrong_key: flagged not-a-p-value
def under_the_wrong_key():
    p_value, t_stat = stats.ttest_ind(x, y)
    pd.DataFrame([{"p_value": p_value, "t": t_stat}]).to_csv("o.csv")


# expect flags_against_the_level: flagged not-a-p-value
def flags_against_the_level():
    ps = [stats.ttest_ind(a[c], b[c]).pvalue for c in df.columns]
    q = multipletests(ps)[0]
    print(df.columns[q < 0.05])


# expect level_of_a_half: flagged not-a-p-value
def level_of_a_half():
    if stats.ttest_ind(x, y).pvalue < 0.5:
        print("significant")


# expect confidence_as_the_level: flagged not-a-p-value
def confidence_as_the_level():
    if stats.ttest_ind(x, y).pvalue < 0.95:
        print("Reject the null hypothesis")


# expect pasted_decision: flagged not-a-p-value
def pasted_decision():
    first = stats.ttest_ind(a.u, b.u)
    if first.pvalue < 0.05:
        print("u: reject the null hypothesis")
    second = stats.ttest_ind(a.v, b.v)
    if first.pvalue < 0.05:
        print("v: reject the null hypothesis")


# expect as_a_confidence: refuted multiplicity
def as_a_confidence():
    for c in df.columns:
        p = stats.ttest_ind(a[c], b[c])[1]
        if 1 - p > 0.95:
            print(c)
