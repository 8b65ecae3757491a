# expect <module>: flagged reversed-conclusion
wells <- read.csv("wells.csv")
t.test(nitrate ~ village, data = wells)
# The p-value is over 0.05, so we should reject the null hypothesis.
