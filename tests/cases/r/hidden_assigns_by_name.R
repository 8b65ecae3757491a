#@ population A = Normal(mu, var)

# expect assigns_by_name: unknown
#@ requires sampled(a, A)
#@ ensures belief(mean(A) != 0, result)
assigns_by_name <- function(a) {
  p <- t.test(a)$p.value
  assign(paste0("p"), p / 2)
  p
}
