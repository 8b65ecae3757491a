from scipy import stats
from statsmodels.stats.weightstats import ttost_ind
#@ population A = Normal(mu_a, var)
#@ population B = Normal(mu_b, var)
#@ define arms(x, y) = sampled(x, A) and sampled(y, B) and independent(x, y) and len(x) == 64 and len(y) == 64

# expect corrected: unknown
#@ requires arms(x, y)
#@ ensures belief(mean(A) != mean(B), result) and power(0.5, 64, 0.05) >= 0.8
def corrected(x, y):
    return 2 * stats.ttest_ind(x, y).pvalue

# expect equivalence: unknown
#@ requires arms(x, y) and planned(abs(mean(A) - mean(B)) < 0.1)
#@ ensures implies(result, belief(abs(mean(A) - mean(B)) < 0.1, 0.05)) and power(0.5, 64, 0.05) >= 0.8
def equivalence(x, y):
    return ttost_ind(x, y, -0.1, 0.1)[0] < 0.05

#@ define enough = power(0.5, 64, 0.05) >= 0.8

# expect in_a_definition: refuted
#@ requires sampled(x, A) and sampled(y, B) and independent(x, y) and len(x) == 10 and len(y) == 10
#@ ensures belief(mean(A) != mean(B), result) and enough
def in_a_definition(x, y):
    return stats.ttest_ind(x, y).pvalue
