# expect *: flagged multiplicity
d <- read.csv("study.csv")
library(rstatix)
d %>% cor_mat() %>% cor_mark_significant()
