#@ population A = Normal(mu_a, var)
#@ population B = Normal(mu_b, var)

# expect promise: refuted|unknown
#@ requires sampled(x, A) && sampled(y, B) && independent(x, y)
#@ ensures belief(mean(A) != mean(B), result)
promise <- function(x, y) {
  f <- function(a) { x <<- x + 1
  a }
  t.test(f(x), y, var.equal=TRUE)$p.value
}
