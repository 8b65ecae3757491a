# expect <module>: clean
hives <- read.csv("hives.csv")
t.test(honey ~ feed, data = hives)
# The null hypothesis is rejected.

t.test(honey ~ feed, data = subset(hives, slope == "south"))
# Here too the null hypothesis is rejected.
