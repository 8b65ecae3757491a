# expect f: refuted|unknown
#@ requires length(x) >= 1
#@ ensures length(result) == 3
f <- function(x) head(x, 3)
