# expect f: refuted|unknown
#@ ensures all(result == x)
f <- function(x) max(x, x)
