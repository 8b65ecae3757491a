# expect f: verified
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define differs = mean(New) != mean(Old)
#@ requires pvalue(p, differs) && pvalue(q, differs) && independent(c(p, q))
#@ ensures belief(differs, result)
f <- function(p, q) {
  ps <- c(p, q)
  pchisq(-2 * sum(log(ps)), df = 2 * length(ps), lower.tail = FALSE)
}
