from scipy import stats

#@ population A = Normal(a, v)
#@ population B = Normal(b, v)
#@ population C = Normal(c, w)
#@ population D = Normal(d, w)


# expect co_primary: unknown
#@ requires sampled(x, A) and sampled(y, B) and independent(x, y) and len(x) >= 64 and len(y) >= 64
#@ requires sampled(u, C) and sampled(z, D) and independent(u, z)
#@ ensures implies(result, belief(mean(A) != mean(B) and mean(C) != mean(D), 0.05))
#@ ensures power(0.5, 64, 0.05) >= 0.8
def co_primary(x, y, u, z):
    p, q = stats.ttest_ind(x, y).pvalue, stats.ttest_ind(u, z).pvalue
    return p < 0.05 and q < 0.05


# expect co_primary_by_branches: unknown
#@ requires sampled(x, A) and sampled(y, B) and independent(x, y) and len(x) >= 64 and len(y) >= 64
#@ requires sampled(u, C) and sampled(z, D) and independent(u, z)
#@ ensures implies(result, belief(mean(A) != mean(B) and mean(C) != mean(D), 0.05))
#@ ensures power(0.5, 64, 0.05) >= 0.8
def co_primary_by_branches(x, y, u, z):
    p, q = stats.ttest_ind(x, y).pvalue, stats.ttest_ind(u, z).pvalue
    if q >= 0.05:
        return False
    return p < 0.05


# expect secondary_behind_a_gate: verified
#@ requires sampled(x, A) and sampled(y, B) and independent(x, y) and len(x) >= 64 and len(y) >= 64
#@ requires sampled(u, C) and sampled(z, D) and independent(u, z)
#@ ensures implies(result[0], belief(mean(A) != mean(B), 0.05))
#@ ensures implies(result[1], belief(mean(C) != mean(D), 0.05))
#@ ensures power(0.5, 64, 0.05) >= 0.8
def secondary_behind_a_gate(x, y, u, z):
    p, q = stats.ttest_ind(x, y).pvalue, stats.ttest_ind(u, z).pvalue
    return p < 0.05, p < 0.05 and q < 0.05
