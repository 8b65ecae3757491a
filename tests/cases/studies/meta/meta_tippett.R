# expect f: verified
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define differs = mean(New) != mean(Old)
#@ requires all(sapply(ps, function(p) pvalue(p, differs))) && independent(ps)
#@ ensures belief(differs, result)
f <- function(ps) 1 - (1 - min(ps))^length(ps)
