# expect <module>: flagged retest
hives <- read.csv("hives.csv")
t.test(honey ~ feed, data = hives)
# The null hypothesis cannot be rejected.

t.test(honey ~ feed, data = subset(hives, slope == "south"))
# The interval does not hold 0, so the null hypothesis is rejected.
