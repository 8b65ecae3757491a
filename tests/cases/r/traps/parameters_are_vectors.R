# expect f: refuted|unknown
#@ ensures result == 2
f <- function(a, b) length(c(a, b))
