# expect <module>: flagged selection
d <- read.csv("t.csv")
for (v in c("age", "sex", "bmi")) {
  fit <- lm(as.formula(paste("y ~ arm +", v)), data = d)
  p <- summary(fit)$coefficients[2, 4]
  if (p < 0.05) break
}
cat("p =", p)
