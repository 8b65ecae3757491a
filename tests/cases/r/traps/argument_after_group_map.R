# expect <module>: refuted|unknown
#@ population Y[arm] = Normal(mu[arm], s)
d <- read.csv("d.csv")
#@ assume sampled(d$y, Y, by = d$arm)
raw <- d %>% group_by(arm) %>% group_map(function(rows, key, by = 1) t.test(rows$y)$p.value / by, by = 9)
adjusted <- p.adjust(unlist(raw), "holm")
#@ claim familywise(adjusted)
