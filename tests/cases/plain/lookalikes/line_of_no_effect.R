# expect *: clean
d <- read.csv("d.csv")
t.test(y ~ g, data = d)

plot(d$y)
abline(h = 0, lty = 2) # line of no effect
