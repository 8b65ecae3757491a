# expect gcd: verified
#@ requires a >= 0 && b >= 0 && a == floor(a) && b == floor(b)
#@ ensures result >= 0
gcd <- function(a, b) {
  #@ invariant a >= 0 && b >= 0
  #@ decreases b
  while (b != 0) { t <- a %% b; a <- b; b <- t }
  a
}
