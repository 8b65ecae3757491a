# expect f: refuted|unknown
#@ ensures result == 2
f <- function(d) { k <- 1; e <- within(d, k <- 2); k }
