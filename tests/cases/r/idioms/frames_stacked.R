# expect f: verified
#@ population A = Normal(mu_a, v)
#@ population B = Normal(mu_b, v)
#@ requires sampled(x, A) && sampled(y, B) && independent(x, y) && planned(mean(A) > mean(B))
#@ ensures belief(mean(A) > mean(B), result)
f <- function(x, y) {
  d <- rbind(data.frame(v = x, g = "a"), data.frame(v = y, g = "b"))
  t.test(v ~ g, data = d, alternative = "greater")$p.value
}
