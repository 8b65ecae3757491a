# expect <module>: verified
#@ population Y[arm] = Normal(mu[arm], var)
d <- read.csv(file.choose())
#@ assume sampled(d$y, Y, by = d$g)
r <- t.test(y ~ g, data = d)
#@ claim familywise(c(r$p.value))
