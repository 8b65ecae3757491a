# expect *: flagged pseudoreplication
d <- read.csv("trials.csv")
fit <- lmer(rt ~ group + (1 | subject), d)
t.test(rt ~ group, data = d)
