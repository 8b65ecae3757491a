# expect *: clean
d <- read.csv("study.csv")
mean(replicate(1000, t.test(rnorm(20), rnorm(20, 0.5))$p.value) < 0.05)
