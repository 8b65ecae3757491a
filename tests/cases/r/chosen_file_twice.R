# expect <module>: refuted
#@ population Y[arm] = Normal(mu[arm], var)
d <- read.csv(file.choose())
#@ assume sampled(d$y, Y, by = d$g)
e <- read.csv(file.choose())
r <- t.test(y ~ g, data = e)
#@ claim familywise(c(r$p.value))
