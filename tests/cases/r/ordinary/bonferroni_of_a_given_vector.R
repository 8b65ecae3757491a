# expect f: verified
#@ requires length(hs) == length(p) && all(sapply(seq_along(p), function(i) pvalue(p[i], hs[i])))
#@ ensures familywise(hs, result)
f <- function(hs, p) pmin(1, length(p) * p)
