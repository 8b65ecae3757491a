#@ population A = Normal(ma, v)
#@ population B = Normal(mb, v)
#@ population U = Unknown()
#@ population W = Unknown()
#@ population P = Bernoulli(pa)
#@ population Q = Bernoulli(pb)
#@ population R1 = Normal(0, 1)
#@ population Y[arm] = Normal(mu[arm], s)
tp <- function(x, m = 0) t.test(x, mu = m)$p.value

# expect short_ifelse: refuted|unknown
#@ requires sampled(x, A) && sampled(y, A) && independent(x, y)
#@ ensures belief(mean(A) != 0, result)
short_ifelse <- function(x, y) {
  max(ifelse(TRUE, c(0, tp(x)), c(1, 1)))
}
