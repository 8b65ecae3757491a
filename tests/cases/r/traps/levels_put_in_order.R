# expect <module>: verified
#@ population Y[arm] = Normal(mu[arm], s)
d <- read.csv("d.csv")
#@ assume sampled(d$y, Y, by = d$arm)
d$arm <- factor(d$arm, levels = c("low", "mid", "high"))
raw <- sapply(split(d$y, d$arm), function(v) t.test(v)$p.value)
adjusted <- raw * length(unique(d$arm))
#@ claim familywise(adjusted)
