# expect f: refuted|unknown
#@ ensures result == 2
f <- function() length(cbind(c(1, 2), c(3, 4)))
