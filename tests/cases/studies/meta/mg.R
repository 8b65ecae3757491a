# expect f: verified
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define differs = mean(New) != mean(Old)
#@ requires all(sapply(ps, function(p) pvalue(p, differs))) && independent(ps)
#@ ensures belief(differs, result)
f <- function(ps) pchisq(-2 * sum(log(1 - ps)), df = 2 * length(ps))
