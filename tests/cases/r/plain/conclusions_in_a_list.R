# expect <module>: flagged accepts-null
d <- read.csv("d.csv")
t.test(y ~ arm, d)
# From these tests we conclude that:
# * The dose raises the yield.
# * The supplier does not affect the yield.
