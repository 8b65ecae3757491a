# expect f: refuted|unknown
#@ ensures result == 2
f <- function() { k <- 1; (function(a) 0)(k <- 2); k }
