#@ population A = Normal(ma, v)
#@ population B = Normal(mb, v)
#@ population U = Unknown()
#@ population W = Unknown()
#@ population P = Bernoulli(pa)
#@ population Q = Bernoulli(pb)
#@ population R1 = Normal(0, 1)
#@ population Y[arm] = Normal(mu[arm], s)
tp <- function(x, m = 0) t.test(x, mu = m)$p.value

# expect late_argument: refuted|unknown
#@ requires sampled(x, A) && sampled(y, A) && independent(x, y)
#@ ensures belief(mean(A) != 0, result)
late_argument <- function(x, y) {
  m <- 0
  f <- function(a) function() a
  g <- f(m)
  m <- 5
  tp(x, g())
}
