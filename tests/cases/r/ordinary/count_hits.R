# expect hits: verified
#@ requires all(ps >= 0 & ps <= 1)
#@ ensures result >= 0 && result <= length(ps)
hits <- function(ps) {
  n <- 0
  #@ invariant n >= 0 && n <= i - 1
  for (i in seq_along(ps)) if (ps[i] < 0.05) n <- n + 1
  n
}
