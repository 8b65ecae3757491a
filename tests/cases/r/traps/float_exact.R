# expect f: verified
#@ ensures result == 5
f <- function() as.integer(0.05 * 100) + 0 * (0.05 / 3)
