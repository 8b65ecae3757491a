# expect *: clean
d <- read.csv("d.csv")
r <- psych::corr.test(d, adjust = "fdr")
which(r$p < 0.05)
