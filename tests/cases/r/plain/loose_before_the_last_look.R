# expect *: flagged optional-stopping
d <- read.csv("study.csv")
n <- c(100, 200, 300, 400); b <- c(.05, .001, .05, .05)
for (i in 1:4) if (t.test(y ~ arm, d[1:n[i], ])$p.value < b[i]) { cat("stop"); break }
