# expect *: clean
d <- read.csv("d.csv")
shapiro.test(d$income)
# p < 0.05, so it is unlikely that income is normally distributed.
