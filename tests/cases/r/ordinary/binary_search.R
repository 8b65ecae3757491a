# expect find: verified
#@ requires length(xs) >= 1
#@ ensures result == 0 || xs[result] == x
find <- function(xs, x) { lo <- 1; hi <- length(xs)
  #@ invariant lo >= 1 && hi <= length(xs)
  #@ decreases hi - lo + 1
  while (lo <= hi) { mid <- (lo + hi) %/% 2
    if (xs[mid] == x) return(mid) else if (xs[mid] < x) lo <- mid + 1 else hi <- mid - 1 }
  0 }
