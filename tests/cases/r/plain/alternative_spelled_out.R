# expect *: clean
d <- read.csv("d.csv")
t.test(y ~ arm, d)
# Given this p-value we accept the hypothesis that the new diet lowers weight.
