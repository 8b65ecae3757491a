# expect <module>: clean
wells <- read.csv("wells.csv")
t.test(nitrate ~ village, data = wells)
# The means are not equal we reject H0.
wilcox.test(nitrate ~ village, data = wells)
# This is significant too.
