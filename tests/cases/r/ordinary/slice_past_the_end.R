# expect g: refuted|unknown
#@ requires all(xs >= 0)
#@ ensures all(xs[1:3] >= 0)
g <- function(xs) 0
