# expect *: clean
d <- read.csv("study.csv")
library(MatchIt)
m <- match.data(matchit(treat ~ age + sex + bmi, data = d))
# Check that matching balanced the covariates
for (v in c("age", "sex", "bmi", "income")) if (t.test(m[[v]] ~ m$treat)$p.value < 0.05) warning(v, " is not balanced")
t.test(y ~ treat, m)
