# expect *: flagged pseudoreplication
d <- read.csv("study.csv")
library(dplyr)
m <- d %>% group_by(subject, trial, group) %>% summarise(rt = mean(rt))
t.test(m$rt[m$group == "hi"], m$rt[m$group == "lo"])
