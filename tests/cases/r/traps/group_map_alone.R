# expect <module>: verified
#@ population Y[arm] = Normal(mu[arm], s)
d <- read.csv("d.csv")
#@ assume sampled(d$y, Y, by = d$arm)
raw <- d %>% group_by(arm) %>% group_map(function(rows, key) t.test(rows$y)$p.value)
adjusted <- p.adjust(unlist(raw), "holm")
#@ claim familywise(adjusted)
