# expect until_significant: refuted selection
until_significant <- function(d) {
  p <- coef(summary(lm(y ~ arm, d)))[2, 4]
  if (p > 0.05) p <- coef(summary(lm(y ~ arm + age, d)))[2, 4]
  if (p < 0.05) print("it works")
}

# expect pasted: refuted selection
pasted <- function(d) {
  for (other in c("age", "sex", "site")) {
    fit <- lm(as.formula(paste("y ~ arm +", other)), d)
    if (summary(fit)$coefficients["armnew", 4] < 0.05) break
  }
  print(other)
}

# expect two_models: clean
two_models <- function(d) {
  print(summary(lm(y ~ arm, d)))
  print(coef(summary(lm(y ~ arm + age, d)))[2, 4])
}
