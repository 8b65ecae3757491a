import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests

df = pd.read_csv("trial.csv")
a, b = df[df.arm == "a"], df[df.arm == "b"]
x, y = a["y"], b["y"]


# expect two_sided_in_a_loop: refuted multiplicity
def two_sided_in_a_loop():
    for c in df.columns:
        z = (a[c].mean() - b[c].mean()) / np.sqrt(a[c].var() / len(a) + b[c].var() / len(b))
        p = 2 * stats.norm.sf(abs(z))
        if p < 0.05:
            print(c)


# expect from_a_frozen_distribution: flagged accepts-null
def from_a_frozen_distribution():
    z = (x.mean() - y.mean()) / np.sqrt(x.var() / len(x) + y.var() / len(y))
    distr = stats.norm(0, 1)
    p = (1 - distr.cdf(abs(z))) * 2
    if p < 0.05:
        print("differ")
    else:
        print("The means are equal")


# expect corrected: clean
def corrected():
    ps = []
    for c in df.columns:
        z = (a[c].mean() - b[c].mean()) / np.sqrt(a[c].var() / len(a) + b[c].var() / len(b))
        ps.append(2 * stats.norm.sf(abs(z)))
    print(multipletests(ps, method="holm")[0])


# expect single_test: clean
def single_test():
    t = (x.mean() - 5) / (x.std() / np.sqrt(len(x)))
    p = 2 * (1 - stats.t.cdf(abs(t), len(x) - 1))
    if p < 0.05:
        print("differs")
    else:
        print("no significant difference")


# expect one_tail_of_the_size: flagged data-driven-tail
def one_tail_of_the_size():
    t = (x.mean() - 5) / (x.std() / np.sqrt(len(x)))
    p = stats.t.sf(abs(t), len(x) - 1)
    if p < 0.05:
        print("differs")


# expect one_tail_at_half_the_level: clean
def one_tail_at_half_the_level():
    t = (x.mean() - 5) / (x.std() / np.sqrt(len(x)))
    p = stats.t.sf(abs(t), len(x) - 1)
    if p < 0.05 / 2:
        print("differs")


# expect doubled_later: clean
def doubled_later():
    t = (x.mean() - 5) / (x.std() / np.sqrt(len(x)))
    p = stats.t.sf(abs(t), len(x) - 1)
    print("one", p, "two", p * 2)


# expect doubled_on_either_side: clean
def doubled_on_either_side():
    t = (x.mean() - 5) / (x.std() / np.sqrt(len(x)))
    if t > 0:
        p = 2 * stats.t.sf(t, len(x) - 1)
    else:
        p = 2 * stats.t.cdf(t, len(x) - 1)
    if p < 0.05:
        print("differs")


# expect twice_the_smaller_tail: clean
def twice_the_smaller_tail():
    t = (x.mean() - 5) / (x.std() / np.sqrt(len(x)))
    p = 2 * min(stats.t.sf(t, len(x) - 1), stats.t.cdf(t, len(x) - 1))
    if p < 0.05:
        print("differs")


# expect tail_picked_by_the_sign: flagged data-driven-tail
def tail_picked_by_the_sign():
    t = (x.mean() - 5) / (x.std() / np.sqrt(len(x)))
    if t > 0:
        p = stats.t.sf(t, len(x) - 1)
    else:
        p = stats.t.cdf(t, len(x) - 1)
    if p < 0.05:
        print("differs")


# expect only_a_probability: clean
def only_a_probability():
    for k in df.k:
        prob = stats.norm.cdf((k - x.mean()) / x.std())
        if prob < 0.05:
            print("rare")
    print(stats.norm.cdf(1.96), 1 - stats.norm.cdf(70, 60, 5))


# expect power_by_formula: clean
def power_by_formula():
    for n in range(10, 1000):
        power = 1 - stats.norm.cdf(stats.norm.ppf(0.975) - 0.3 * np.sqrt(n))
        if power > 0.8:
            break
    print(n, stats.ttest_ind(x, y))


# expect critical_value: flagged accepts-null
def critical_value():
    t = (x.mean() - 5) / (x.std() / np.sqrt(len(x)))
    crit = stats.t.ppf(1 - 0.05 / 2, len(x) - 1)
    if abs(t) > crit:
        print("Reject H0")
    else:
        print("Accept H0")


# expect critical_values_in_a_loop: flagged multiplicity
def critical_values_in_a_loop():
    for c in df.columns:
        t, _ = stats.ttest_ind(a[c], b[c])
        if abs(t) > stats.t.ppf(0.975, len(df) - 2):
            print(c, "significant")


# expect typed_critical_value: flagged accepts-null
def typed_critical_value():
    t, p = stats.ttest_ind(x, y)
    if abs(t) > 1.96:
        print("Reject H0")
    else:
        print("Accept H0")


# expect critical_value_and_p_value: clean
def critical_value_and_p_value():
    chi, p, dof, e = stats.chi2_contingency(pd.crosstab(df.u, df.v))
    if chi >= stats.chi2.ppf(0.95, dof):
        print("Reject H0")
    else:
        print("Fail to reject H0")
    if p <= 0.05:
        print("Reject H0")
    else:
        print("Fail to reject H0")


# expect chi_square: flagged accepts-null
def chi_square():
    chi = sum((o - e) ** 2 / e for o, e in zip(df.o, df.e))
    p_value = 1 - stats.chi2.cdf(x=chi, df=3)
    if p_value <= 0.05:
        print("Reject H0")
    else:
        print("Retain H0, there is no relationship")


# expect peeking: flagged optional-stopping
def peeking():
    for day in range(1, 30):
        d = df[df.day <= day]
        u, v = d[d.arm == "a"].y, d[d.arm == "b"].y
        z = (u.mean() - v.mean()) / np.sqrt(u.var() / len(u) + v.var() / len(v))
        if 2 * stats.norm.sf(abs(z)) < 0.05:
            print("winner")
            break


# expect statistic_against_the_level: flagged not-a-p-value
def statistic_against_the_level():
    alpha = 0.05
    t = (x.mean() - 5) / (x.std() / np.sqrt(len(x)))
    if t < alpha:
        print("reject the null hypothesis")
    else:
        print("fail to reject the null hypothesis")


# expect density_against_the_level: flagged not-a-p-value
def density_against_the_level():
    t = (x.mean() - 5) / (x.std() / np.sqrt(len(x)))
    p = stats.norm.pdf(t)
    if p < 0.05:
        print("reject the null hypothesis")


# expect statistic_against_its_p_value: flagged not-a-p-value
def statistic_against_its_p_value():
    t = (x.mean() - y.mean()) / np.sqrt(x.var() / len(x) + y.var() / len(y))
    p = 1 - stats.t.cdf(t, df=len(df) - 2)
    print("significant" if t > p else "not significant")


# expect permutations: clean
def permutations():
    obs = x.mean() - y.mean()
    d = [np.random.permutation(df.y)[:10].mean() for _ in range(1000)]
    p_value = np.mean(np.array(d) >= obs)
    if p_value < 0.05:
        print("reject the null hypothesis")


# expect permutations_accept_the_null: flagged accepts-null
def permutations_accept_the_null():
    obs = x.mean() - y.mean()
    d = [np.random.permutation(df.y)[:10].mean() for _ in range(1000)]
    p_value = np.mean(np.array(d) >= obs)
    if p_value < 0.05:
        print("reject the null hypothesis")
    else:
        print("accept the null hypothesis")


# expect enrichment: refuted multiplicity
def enrichment():
    for g, r in df.iterrows():
        p = stats.hypergeom.sf(r.k - 1, r.M, r.n, r.N)
        if p < 0.05:
            print(g, "enriched")


# expect ratio_of_variances_picks: flagged pretest
def ratio_of_variances_picks():
    F = x.var() / y.var()
    p = 1 - stats.f.cdf(F, len(x) - 1, len(y) - 1)
    print(stats.ttest_ind(x, y, equal_var=p > 0.05))
