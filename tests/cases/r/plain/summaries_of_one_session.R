# expect *: clean
d <- read.csv("study.csv")
library(dplyr)
m <- d %>% group_by(subject, session, group) %>% summarise(rt = mean(rt)) %>% filter(session == 1)
t.test(rt ~ group, m)
