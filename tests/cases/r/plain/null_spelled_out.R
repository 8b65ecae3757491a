# expect <module>: flagged accepts-null
d <- read.csv("d.csv")
t.test(y ~ arm, d)
# Given this p-value we have to accept the hypothesis that there is no difference between the arms.
