# expect *: clean
d <- read.csv("d.csv")
chisq.test(table(d$age_bracket, d$income_bracket))
