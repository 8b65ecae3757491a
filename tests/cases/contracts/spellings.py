# The same reasoning, as different analysts write it.
from itertools import combinations
import numpy as np
from scipy import stats

#@ population A = Normal(mu_a, var)
#@ population B = Normal(mu_b, var)
#@ population C = Normal(mu_c, var)
#@ population U = Unknown()
#@ population P = Bernoulli(rp)
#@ population E = Exponential(s)
#@ population F = Exponential(s2)
#@ population G = Uniform(lo, w)


def t_test(x, m=0):
    return stats.ttest_1samp(x, m).pvalue


# expect scale_is_the_mean: verified
#@ requires sampled(x, E) and sampled(y, F) and independent(x, y)
#@ ensures belief(mean(E) != mean(F), result)
def scale_is_the_mean(x, y):
    return stats.mannwhitneyu(x, y).pvalue


# expect centre_of_a_uniform: verified
#@ requires sampled(x, G)
#@ ensures belief(mean(G) != 0, result)
def centre_of_a_uniform(x):
    return stats.wilcoxon(x).pvalue


# expect negative_variance: refuted vacuous-contract
#@ requires sampled(x, U) and known(variance(U) < 0)
#@ ensures belief(mean(U) != 0, result)
def negative_variance(x):
    return 1.0


# expect sign_by_sum: verified
#@ requires sampled(x, A) and planned(mean(A) > 0)
#@ ensures belief(mean(A) > 0, result)
def sign_by_sum(x):
    p = t_test(x)
    return p / 2 if sum(x) / len(x) > 0 else 1 - p / 2


# expect sign_by_mean_difference: verified
#@ requires sampled(x, A) and sampled(y, B) and paired(x, y) and planned(mean(A) > mean(B))
#@ ensures belief(mean(A) > mean(B), result)
def sign_by_mean_difference(x, y):
    p = stats.ttest_rel(x, y).pvalue
    return p / 2 if np.mean(x - y) > 0 else 1 - p / 2


# expect sign_by_median: refuted data-driven-tail
#@ requires sampled(x, A) and planned(mean(A) > 0)
#@ ensures belief(mean(A) > 0, result)
def sign_by_median(x):
    p = t_test(x)
    return p / 2 if np.median(x) > 0 else 1 - p / 2


# expect signed_decision: verified
#@ requires sampled(x, A)
#@ ensures implies(result > 0, belief(mean(A) > 0, 0.05))
def signed_decision(x):
    t, p = stats.ttest_1samp(x, 0)
    return np.sign(t) * (p < 0.05)


# expect weights_from_the_data: refuted selection
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def weights_from_the_data(x, y):
    w = 0.9 if abs(x.mean()) > abs(y.mean()) else 0.1
    return min(t_test(x) / w, t_test(y) / (1 - w))


# expect weights_from_the_sizes: unknown
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def weights_from_the_sizes(x, y):
    w = len(x) / (len(x) + len(y))
    return min(t_test(x) / w, t_test(y) / (1 - w))


# expect fisher_for_both: refuted weak-conjunction
#@ requires sampled(x, A) and sampled(y, B) and sampled(z, C) and independent(x, y, z)
#@ ensures belief(mean(A) != 0 and mean(B) != 0, result)
def fisher_for_both(x, y, z):
    return stats.combine_pvalues([t_test(x), t_test(y)]).pvalue


# expect least_of_a_matrix: verified
#@ requires sampled(x, A) and sampled(y, B) and sampled(z, C) and independent(x, y, z)
#@ ensures belief(mean(A) != mean(B) or mean(A) != mean(C) or mean(B) != mean(C), result)
def least_of_a_matrix(x, y, z):
    return stats.tukey_hsd(x, y, z).pvalue.min()


# expect upper_triangle: verified
#@ requires sampled(x, A) and sampled(y, B) and sampled(z, C) and independent(x, y, z)
#@ ensures familywise([mean(A) != mean(B), mean(A) != mean(C), mean(B) != mean(C)], result)
def upper_triangle(x, y, z):
    return stats.tukey_hsd(x, y, z).pvalue[np.triu_indices(3, 1)]


# expect complete_pairs: verified
#@ requires sampled(x, A) and sampled(y, B) and paired(x, y)
#@ ensures belief(mean(A) != mean(B), result)
def complete_pairs(x, y):
    ok = ~np.isnan(x) & ~np.isnan(y)
    return stats.ttest_rel(x[ok], y[ok]).pvalue


# expect counts_by_generator: verified
#@ requires sampled(x, P)
#@ ensures belief(proportion(P) != 0.5, result)
def counts_by_generator(x):
    return stats.binomtest(sum(1 for v in x if v), len(x), 0.5).pvalue


# expect gate_for_three_groups: verified
#@ requires sampled(x, A) and sampled(y, B) and sampled(z, C) and independent(x, y, z)
#@ ensures familywise([mean(A) != mean(B), mean(A) != mean(C), mean(B) != mean(C)], result)
def gate_for_three_groups(x, y, z):
    gate = stats.f_oneway(x, y, z).pvalue
    return [max(gate, stats.ttest_ind(a, b).pvalue) for a, b in combinations((x, y, z), 2)]


# expect best_arm: refuted selection
#@ requires sampled(x, A) and sampled(y, B) and sampled(z, C) and independent(x, y, z)
#@ ensures belief(mean(A) != mean(C) or mean(B) != mean(C), result)
def best_arm(x, y, z):
    best = max((x, y), key=np.mean)
    return stats.ttest_ind(best, z).pvalue


# expect best_arm_paid_for: verified
#@ requires sampled(x, A) and sampled(y, B) and sampled(z, C) and independent(x, y, z)
#@ ensures belief(mean(A) != mean(C) or mean(B) != mean(C), result)
def best_arm_paid_for(x, y, z):
    best = max((x, y), key=np.mean)
    return 2 * stats.ttest_ind(best, z).pvalue


# expect names_the_winner: verified
#@ requires sampled(x, A) and sampled(y, B) and sampled(z, C) and independent(x, y, z)
#@ ensures belief([mean(A) != 0, mean(B) != 0][result[0]], result[1])
def names_the_winner(x, y, z):
    ps = [t_test(x), t_test(y)]
    k = int(np.argmin(ps))
    return k, 2 * ps[k]


# expect null_from_typed_in_data: refuted|unknown
def null_from_typed_in_data():
    raw = [1.2, 3.4, 2.2, 5.1]
    x = [v / 10 for v in raw]
    #@ assume sampled(x, A)
    m = max(raw) / 10
    p = t_test(x, m)
    #@ claim belief(mean(A) != m, p)
