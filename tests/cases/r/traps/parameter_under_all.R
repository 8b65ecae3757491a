# expect f: refuted|unknown
#@ requires all(a > 0) && b > 0
#@ ensures result == 2
f <- function(a, b) length(c(a, b))
