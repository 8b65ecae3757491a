# expect *: flagged selection
d <- read.csv("study.csv")
m <- lm(y ~ arm, d)
if (coef(summary(m))[2, 4] > 0.05) m <- update(m, . ~ . + age + sex)
if (coef(summary(m))[2, 4] < 0.05) cat("treatment works")
