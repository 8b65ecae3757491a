# expect f: verified
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define differs = mean(New) != mean(Old)
#@ requires pvalue(p1, mean(New) > 0) and pvalue(p2, mean(Old) > 0) and pvalue(p3, differs)
#@ ensures familywise([mean(New) > 0, mean(Old) > 0, differs], result)
def f(p1, p2, p3):
    out, worst = [], 0.0
    for p in (p1, p2, p3):
        worst = max(worst, p)
        out.append(worst)
    return out
