# expect g: verified
#@ requires length(xs) >= 1
#@ ensures result == length(xs)
g <- function(xs) { n <- 0
  #@ invariant n == i - 1
  for (i in 1:length(xs)) n <- n + 1
  n }
