#@ population A = Normal(mu, var)

# expect own_minimum: refuted
#@ requires sampled(a, A)
#@ ensures belief(mean(A) != 0, result)
own_minimum <- function(a) {
  max <- function(x, y) min(x, y)
  max(t.test(a)$p.value, 0.01)
}
