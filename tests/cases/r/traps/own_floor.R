# expect f: refuted|unknown
floor <- function(n) n
#@ requires n == floor(n)
#@ ensures result == 0
f <- function(n) n - trunc(n)
