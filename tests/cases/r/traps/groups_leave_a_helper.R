# expect f: refuted|unknown
#@ population Y[arm] = Normal(mu[arm], s)
tested <- function(d) d %>% group_by(arm) %>% do(tibble(p = t.test(.$y)$p.value))
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures familywise(result)
f <- function(d) tested(d) %>% mutate(q = p.adjust(p)) %>% pull(q)
