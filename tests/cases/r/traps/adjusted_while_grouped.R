# expect f: refuted|unknown
#@ population Y[arm] = Normal(mu[arm], s)
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures familywise(result)
f <- function(d) d %>% group_by(arm) %>% do(tibble(p = t.test(.$y)$p.value)) %>% adjust_pvalue() %>% pull(p.adj)
