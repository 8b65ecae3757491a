# expect f: refuted
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define differs = mean(New) != mean(Old)
#@ requires all(sapply(ps, function(p) pvalue(p, differs))) && independent(ps)
#@ ensures belief(differs, result)
f <- function(ps) {
  ps <- ps[ps < 0.05]
  pchisq(-2 * sum(log(ps)), df = 2 * length(ps), lower.tail = FALSE)
}
