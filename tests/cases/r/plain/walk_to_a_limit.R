# expect *: clean
d <- read.csv("study.csv")
lower <- mean(d$x)
while (t.test(d$x, mu = lower)$p.value > 0.05) lower <- lower - 0.001
cat("lower 95% confidence limit", lower)
