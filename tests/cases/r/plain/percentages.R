# expect <module>: flagged wrong-test
d <- read.csv("d.csv")
chisq.test(prop.table(table(d$a, d$b), 1) * 100)
