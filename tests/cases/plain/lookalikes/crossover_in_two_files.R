# expect *: clean
placebo <- read.csv("placebo.csv"); caffeine <- read.csv("caffeine.csv")
# the same 12 cyclists rode under both conditions
t.test(placebo$time, caffeine$time, paired = TRUE)
