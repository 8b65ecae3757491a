# expect f: verified
#@ requires length(a) == 1 && b > 0
#@ ensures result == 2
f <- function(a, b) length(c(a, b))
