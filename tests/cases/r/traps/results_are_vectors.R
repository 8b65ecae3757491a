# expect f: refuted|unknown
#@ ensures TRUE
g <- function(a) a
#@ ensures result == 2
f <- function(a, b) length(c(g(a), g(b)))
