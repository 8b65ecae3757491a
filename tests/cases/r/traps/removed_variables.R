# expect unrelated: verified
# expect uncovers_another: unknown
#@ population A = Normal(mu, var)
x <- scan("other.txt")

#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
unrelated <- function(x) {
  size <- length(x)
  rm(size)
  t.test(x)$p.value
}

#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
uncovers_another <- function(x) {
  rm(x)
  t.test(x)$p.value
}
