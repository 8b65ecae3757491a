# expect f: verified
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define arms(x, y) = sampled(x, New) && sampled(y, Old) && independent(x, y)
#@ requires arms(x, y) && planned(mean(New) - mean(Old) > -2)
#@ ensures belief(mean(New) - mean(Old) > -2, result)
f <- function(x, y) t.test(x, y, mu = -2, alternative = "greater")$p.value
