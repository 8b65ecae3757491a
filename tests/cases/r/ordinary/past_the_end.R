# expect g: refuted|unknown
#@ requires length(xs) >= 1
#@ ensures result == xs[2]
g <- function(xs) xs[2]
