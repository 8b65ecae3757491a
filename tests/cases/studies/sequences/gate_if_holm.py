# expect f: verified
from statsmodels.stats.multitest import multipletests
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define differs = mean(New) != mean(Old)
#@ requires pvalue(p1, mean(New) > 0) and pvalue(p2, mean(Old) > 0) and pvalue(p3, differs)
def f(p1, p2, p3):
    if p1 < 0.05:
        #@ claim belief(mean(New) > 0, 0.05)
        reject = multipletests([p2, p3], alpha=0.05, method="holm")[0]
        #@ claim implies(reject[0], belief(mean(Old) > 0, 0.05))
        #@ claim implies(reject[1], belief(differs, 0.05))
        return reject
    return None
