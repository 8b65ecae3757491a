# expect f: verified
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define arms(x, y) = sampled(x, New) && sampled(y, Old) && independent(x, y)
#@ requires arms(x, y) && planned(abs(mean(New) - mean(Old)) < 1)
#@ ensures belief(abs(mean(New) - mean(Old)) < 1, result)
f <- function(x, y) {
  max(t.test(x, y, mu = -1, alternative = "greater")$p.value, t.test(x, y, mu = 1, alternative = "less")$p.value)
}
