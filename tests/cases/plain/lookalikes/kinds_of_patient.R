# expect *: clean
library(dplyr)
d <- read.csv("stays.csv")
tab <- d %>% group_by(patient_type) %>% summarise(m = mean(los))
wilcox.test(los ~ sex, data = d)
