# expect bonf: verified
#@ requires all(ps >= 0 & ps <= 1)
#@ ensures length(result) == length(ps) && all(result >= ps & result <= 1)
bonf <- function(ps) {
  out <- numeric(length(ps))
  #@ invariant length(out) == length(ps) && all(sapply(seq_len(i - 1), function(j) out[j] >= ps[j] && out[j] <= 1))
  for (i in seq_along(ps)) out[i] <- min(1, ps[i] * length(ps))
  out
}
