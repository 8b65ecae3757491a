# expect f: refuted|unknown
#@ population Y[arm] = Normal(mu[arm], s)
#@ requires sampled(d$y, Y, by = d$arm) && planned(mean(Y["a"]) - mean(Y["b"]) > -1)
#@ ensures implies(result, belief(mean(Y["a"]) - mean(Y["b"]) > -1, 0.025))
f <- function(d) t.test(y ~ arm, d)$conf.int[1] > -1
