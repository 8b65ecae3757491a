# expect f: verified
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define arms(x, y) = sampled(x, New) && sampled(y, Old) && independent(x, y)
#@ define differs = mean(New) != mean(Old)
#@ requires arms(x, y) && looks(list(x, y), c(0.5, 1))
#@ ensures implies(result, belief(differs, 0.05))
f <- function(x, y) {
  n <- length(x) %/% 2
  m <- floor(length(y) / 2)
  if (t.test(x[1:n], y[1:m])$p.value < 0.0054) return(TRUE)
  t.test(x, y)$p.value < 0.0477
}
