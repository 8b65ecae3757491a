# expect *: clean
d <- read.csv("study.csv")
out <- map_dfr(names(d)[-1], ~ tibble(outcome = .x, p = t.test(d[[.x]] ~ d$arm)$p.value))
out <- out %>% mutate(q = p.adjust(p, "BH"), hit = q < 0.05) %>% select(outcome, p, q, hit) %>% arrange(p)
knitr::kable(out)
