# expect f: refuted|unknown
#@ ensures result == 2
f <- function(a) length(c(2 * a, 1))
