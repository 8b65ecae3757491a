# expect f: verified
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ requires pvalue(p1, mean(New) > 0) and pvalue(p2, mean(Old) > 0)
#@ ensures implies(result[0], belief(mean(New) > 0, 0.05)) and implies(result[1], belief(mean(Old) > 0, 0.05))
def f(p1, p2):
    first = p1 < 0.04
    return first, p2 < (0.05 if first else 0.01)
