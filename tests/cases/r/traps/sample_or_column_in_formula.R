#@ population A = Normal(ma, v)
#@ population B = Normal(mb, v)
#@ population U = Unknown()
#@ population W = Unknown()
#@ population P = Bernoulli(pa)
#@ population Q = Bernoulli(pb)
#@ population R1 = Normal(0, 1)
#@ population Y[arm] = Normal(mu[arm], s)
tp <- function(x, m = 0) t.test(x, mu = m)$p.value

# expect sample_or_column_in_formula: refuted|unknown
#@ requires sampled(y, Y, by = g)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
sample_or_column_in_formula <- function(d, y, g) {
  t.test(y ~ g, data = d)$p.value
}
