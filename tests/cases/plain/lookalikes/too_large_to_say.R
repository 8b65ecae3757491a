# expect *: clean
d <- read.csv("d.csv")
t.test(y ~ g, data = d)
# The p-value is 0.23, which is too large to say that the difference is statistically significant.
