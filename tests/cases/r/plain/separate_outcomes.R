# expect *: clean
d <- read.csv("study.csv")
t.test(weight ~ arm, data = d)
wilcox.test(pain ~ arm, data = d)
chisq.test(table(d$arm, d$sex))
cor.test(d$age, d$weight)
