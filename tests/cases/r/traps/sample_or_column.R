#@ population A = Normal(ma, v)
#@ population B = Normal(mb, v)
#@ population U = Unknown()
#@ population W = Unknown()
#@ population P = Bernoulli(pa)
#@ population Q = Bernoulli(pb)
#@ population R1 = Normal(0, 1)
#@ population Y[arm] = Normal(mu[arm], s)
tp <- function(x, m = 0) t.test(x, mu = m)$p.value

# expect sample_or_column: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
sample_or_column <- function(d, x) {
  with(d, tp(x))
}
