import numpy as np
from scipy import stats
from statsmodels.tsa.stattools import grangercausalitytests


# expect compare: flagged accepts-null
def compare(a, b, by_ranks):
    if by_ranks:
        print("differ" if stats.mannwhitneyu(a, b).pvalue < 0.05 else "the groups are the same")
    else:
        print(stats.ttest_ind(a, b))


# expect best_lag: refuted selection
def best_lag(series, most):
    ps = {lag: tests[0]["ssr_ftest"][1] for lag, tests in grangercausalitytests(series, most).items()}
    lag = min(ps, key=ps.get)
    return lag, ps[lag]


compare(np.loadtxt("a.txt"), np.loadtxt("b.txt"), by_ranks=False)
