# expect f: verified|unknown
#@ population New = Normal(mu_new, var)
library(gsDesign)
#@ requires sampled(x, New) && looks(x, c(0.5, 1))
#@ ensures implies(result, belief(mean(New) != 0, 0.05))
f <- function(x) {
  a <- 2 * pnorm(-gsDesign(k = 2, test.type = 2, sfu = "OF")$upper$bound)
  t.test(x[1:(length(x) %/% 2)])$p.value < a[1] || t.test(x)$p.value < a[2]
}
