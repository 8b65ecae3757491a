# expect f: verified
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define differs = mean(New) != mean(Old)
#@ requires pvalue(p1, mean(New) > 0) && pvalue(p2, mean(Old) > 0) && pvalue(p3, differs)
#@ ensures familywise(list(mean(New) > 0, mean(Old) > 0, differs), result)
f <- function(p1, p2, p3) c(p1, pmax(p1, p.adjust(c(p2, p3), "holm")))
