# expect *: clean
d <- read.csv("d.csv")
prop.test(130, 200, p = 0.5)
# We reject the null hypothesis that p = 0.5.
