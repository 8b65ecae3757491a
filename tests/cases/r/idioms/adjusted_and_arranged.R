# expect <module>: verified
#@ population Y[arm] = Normal(mu[arm], s)
d <- read.csv("d.csv")
#@ assume sampled(d$y, Y, by = d$arm)
r <- d |> group_by(arm) |> summarise(n = n(), p = t.test(y, mu = 1)$p.value) |> mutate(q = p.adjust(p, method = "holm")) |> arrange(q)
#@ claim familywise(r$q)
