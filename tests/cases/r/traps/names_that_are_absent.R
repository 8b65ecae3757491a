# expect f: refuted|unknown
#@ ensures result == 2
f <- function() length(names(c(1, 2)))
