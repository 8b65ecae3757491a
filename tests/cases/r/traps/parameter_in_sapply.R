# expect f: refuted|unknown
#@ ensures result == 2
f <- function(a, b) length(sapply(1:2, function(i) a))
