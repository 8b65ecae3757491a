# expect <module>: refuted|unknown
#@ population Y[arm] = Normal(mu[arm], s)
d <- read.csv("d.csv")
#@ assume sampled(d$y, Y, by = d$arm)
raw <- sapply(split(d$y, d$arm), function(v) t.test(v)$p.value)
adjusted <- raw * nrow(data.frame(as.list(raw)))
#@ claim familywise(adjusted)
