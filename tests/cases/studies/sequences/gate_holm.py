# expect f: verified
from statsmodels.stats.multitest import multipletests
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define differs = mean(New) != mean(Old)
#@ requires pvalue(p1, mean(New) > 0) and pvalue(p2, mean(Old) > 0) and pvalue(p3, differs)
#@ ensures familywise([mean(New) > 0, mean(Old) > 0, differs], result)
def f(p1, p2, p3):
    q = multipletests([p2, p3], method="holm")[1]
    return [p1, max(p1, q[0]), max(p1, q[1])]
