# expect isqrt: verified
#@ requires n == as.integer(n) && n >= 0
#@ ensures result * result <= n && n < (result + 1) * (result + 1)
isqrt <- function(n) {
  r <- 0
  #@ invariant r >= 0 && r * r <= n
  #@ decreases n - r
  while ((r + 1) * (r + 1) <= n) r <- r + 1
  r
}
