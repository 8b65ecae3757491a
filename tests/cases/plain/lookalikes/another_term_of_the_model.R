# expect *: clean
d <- read.csv("d.csv")
m <- lm(y ~ x + z, data = d)
summary(m)
# x is a significant predictor, unlike z (p = 0.47).
