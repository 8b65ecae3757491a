# expect <module>: unknown
library(dplyr)
#@ population Y[g] = Normal(mu[g], v)
d <- read.csv("study.csv")
#@ assume sampled(d$y, Y, by = list(d$g, d$site))
adjust <- function(results) group_modify(results, ~ tibble(q = p.adjust(.x$p)))
adjusted <- adjust(d %>% group_by(g, site) %>% summarise(p = t.test(y)$p.value))$q
#@ claim familywise(adjusted)
