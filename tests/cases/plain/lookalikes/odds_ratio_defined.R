# expect *: clean
d <- read.csv("d.csv")
fisher.test(table(d$exposed, d$case))
# An odds ratio of 1 means no association.
