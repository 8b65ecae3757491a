# expect f: refuted|unknown
#@ requires n == floor(n) && n >= 0
#@ ensures result == 0
g <- function(n) n - floor(n)
#@ ensures result == 0
f <- function() g(2.5)
