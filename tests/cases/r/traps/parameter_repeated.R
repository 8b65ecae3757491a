# expect f: refuted|unknown
#@ ensures result == 3
f <- function(a) length(rep(a, 3))
