# expect *: flagged multiplicity
d <- read.csv("study.csv")
p <- d %>% summarise(across(where(is.numeric), ~ t.test(.x ~ arm)$p.value))
names(p)[unlist(p) < 0.05]
