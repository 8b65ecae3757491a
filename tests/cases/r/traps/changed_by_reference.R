#@ population A = Normal(ma, v)
#@ population B = Normal(mb, v)
#@ population U = Unknown()
#@ population W = Unknown()
#@ population P = Bernoulli(pa)
#@ population Q = Bernoulli(pb)
#@ population R1 = Normal(0, 1)
#@ population Y[arm] = Normal(mu[arm], s)
tp <- function(x, m = 0) t.test(x, mu = m)$p.value

# expect changed_by_reference: refuted|unknown
#@ requires sampled(d$y, A)
#@ ensures belief(mean(A) != 0, result)
changed_by_reference <- function(d) {
  d[, y := abs(y)]
  tp(d$y)
}
