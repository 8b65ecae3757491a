# expect f: refuted|unknown
#@ ensures result == 2
f <- function() { k <- 1; e <- sapply(1:2, function(i, z) 0, k <- 2); k }
