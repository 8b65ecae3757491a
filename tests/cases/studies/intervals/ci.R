# expect f: verified
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define arms(x, y) = sampled(x, New) && sampled(y, Old) && independent(x, y)
#@ requires arms(x, y)
#@ ensures implies(result, belief(abs(mean(New) - mean(Old)) < 1, 0.05))
f <- function(x, y) {
  ci <- t.test(x, y, conf.level = 0.9)$conf.int
  ci[1] > -1 && ci[2] < 1
}
