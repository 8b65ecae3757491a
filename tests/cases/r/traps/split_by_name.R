#@ population A = Normal(ma, v)
#@ population B = Normal(mb, v)
#@ population U = Unknown()
#@ population W = Unknown()
#@ population P = Bernoulli(pa)
#@ population Q = Bernoulli(pb)
#@ population R1 = Normal(0, 1)
#@ population Y[arm] = Normal(mu[arm], s)
tp <- function(x, m = 0) t.test(x, mu = m)$p.value

# expect split_by_name: verified
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
split_by_name <- function(d) {
  g <- split(d$y, d$arm)
  t.test(g$a, g$b)$p.value
}
