# expect *: flagged multiplicity
d <- read.csv("study.csv")
for (v in names(d)[-1]) if (summary(lm(d$level ~ d[[v]]))$coefficients[2, 4] < 0.05) print(v)
