# expect <module>: flagged accepts-null
wells <- read.csv("wells.csv")
t.test(depth ~ village, data = wells)
# We cannot reject the null hypothesis.
# Both villages dig the same depth.
