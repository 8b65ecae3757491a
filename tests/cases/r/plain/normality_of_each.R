# expect *: clean
d <- read.csv("study.csv")
p <- sapply(d, function(x) shapiro.test(x)$p.value)
print(ifelse(p > 0.05, "normal", "not normal"))
d %>% group_by(arm) %>% shapiro_test(level)
