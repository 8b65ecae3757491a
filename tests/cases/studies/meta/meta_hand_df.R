# expect f: refuted|unknown
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define differs = mean(New) != mean(Old)
#@ requires pvalue(p, differs) && pvalue(q, differs) && independent(c(p, q))
#@ ensures belief(differs, result)
f <- function(p, q) pchisq(-2 * sum(log(c(p, q))), df = 2, lower.tail = FALSE)
