# expect *: flagged multiplicity
d <- read.csv("study.csv")
map_dfr(names(d)[-1], function(v) tidy(t.test(d[[v]] ~ d$arm)) %>% mutate(outcome = v)) %>% filter(p.value < 0.05)
