# expect f: verified
import numpy as np
from scipy import stats
#@ population A[g] = Normal(mu_a[g], var[g])
#@ population B[g] = Normal(mu_b[g], var[g])
#@ requires all(sampled(a[i], A[i]) and sampled(b[i], B[i]) and independent(a[i], b[i]) for i in range(2000))
def f(a, b):
    ps = np.array([stats.ttest_ind(a[i], b[i]).pvalue for i in range(2000)])
    q = stats.false_discovery_control(ps, method="by")
    #@ claim fdr(q)
    return np.where(q < 0.05)[0]
