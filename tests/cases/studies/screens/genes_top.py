# expect f: refuted
import numpy as np
from scipy import stats
#@ population A[g] = Normal(mu_a[g], var[g])
#@ population B[g] = Normal(mu_b[g], var[g])
#@ requires all(sampled(a[i], A[i]) and sampled(b[i], B[i]) and independent(a[i], b[i]) for i in range(2000))
def f(a, b):
    ps = [stats.ttest_ind(a[i], b[i]).pvalue for i in range(2000) if abs(np.mean(a[i]) - np.mean(b[i])) > 1]
    q = stats.false_discovery_control(ps, method="by")
    #@ claim fdr(q)
    return q
