# expect *: clean
d <- read.csv("d.csv")
s <- split(d$yield, d$treatment)
t.test(s$low_dose, s$high_dose)
