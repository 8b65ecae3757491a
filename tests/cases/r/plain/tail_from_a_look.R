# expect <module>: flagged data-driven-tail
wells <- read.csv("wells.csv")
# From the boxplot the upper village appears to have lower values than the other.
t.test(nitrate ~ village, data = wells, alternative = "less")
