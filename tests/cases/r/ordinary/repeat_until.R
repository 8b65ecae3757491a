# expect f: verified
#@ requires n >= 1
#@ ensures result >= n
f <- function(n) {
  k <- 1
  #@ invariant k >= 1
  #@ decreases n - k
  repeat { if (k >= n) break; k <- k + 1 }
  k
}
