
# expect coefficient: verified
coefficient <- function(d) {
  fit <- lm(y ~ arm + age, data = d)
  #@ assume model(fit)
  p <- summary(fit)$coefficients["armnew", "Pr(>|t|)"]
  #@ claim belief(effect(fit, "armnew") != 0, p)
  p
}

# expect one_term: verified
one_term <- function(d) {
  fit <- lm(y ~ arm, d)
  #@ assume model(fit)
  p <- coef(summary(fit))["armnew", 4]
  #@ claim belief(effect(fit, "armnew") != 0, p)
  p
}

# expect logistic: verified
logistic <- function(d) {
  fit <- glm(y ~ arm + age, family = binomial, data = d)
  #@ assume model(fit)
  p <- summary(fit)$coefficients["armnew", "Pr(>|z|)"]
  #@ claim belief(effect(fit, "armnew") != 0, p)
  p
}

# expect unstated: refuted missing-assumption
unstated <- function(d) {
  fit <- lm(y ~ arm + age, data = d)
  p <- summary(fit)$coefficients["armnew", "Pr(>|t|)"]
  #@ claim belief(effect(fit, "armnew") != 0, p)
  p
}

# expect another_term: refuted untested-claim
another_term <- function(d) {
  fit <- lm(y ~ arm + age, data = d)
  #@ assume model(fit)
  p <- summary(fit)$coefficients["age", "Pr(>|t|)"]
  #@ claim belief(effect(fit, "armnew") != 0, p)
  p
}

# expect the_estimate: refuted|unknown
the_estimate <- function(d) {
  fit <- lm(y ~ arm + age, data = d)
  #@ assume model(fit)
  p <- coef(summary(fit))["armnew", 1]
  #@ claim belief(effect(fit, "armnew") != 0, p)
  p
}

# expect trimmed: refuted wrong-test
trimmed <- function(d) {
  fit <- lm(y ~ arm + age, d[d$y < 3, ])
  #@ assume model(fit)
  p <- summary(fit)$coefficients["armnew", "Pr(>|t|)"]
  #@ claim belief(effect(fit, "armnew") != 0, p)
  p
}

# expect last_term: verified
last_term <- function(d) {
  fit <- lm(y ~ age + arm, d)
  #@ assume model(fit)
  p <- anova(fit)["arm", "Pr(>F)"]
  #@ claim belief(effect(fit, "arm") != 0, p)
  p
}

# expect first_term: refuted untested-claim
first_term <- function(d) {
  fit <- lm(y ~ arm + age, data = d)
  #@ assume model(fit)
  p <- anova(fit)$`Pr(>F)`[1]
  #@ claim belief(effect(fit, "arm") != 0, p)
  p
}

# expect repeated_measures: verified
#@ requires unit(d, "id")
repeated_measures <- function(d) {
  fit <- aov(y ~ arm + Error(id/arm), d)
  #@ assume model(fit)
  p <- summary(fit)[["Error: id:arm"]][[1]][["Pr(>F)"]][1]
  #@ claim belief(effect(fit, "arm") != 0, p)
  p
}

# expect repeated_rows: refuted pseudoreplication
#@ requires unit(d, "id")
repeated_rows <- function(d) {
  fit <- lm(y ~ arm + age, data = d)
  #@ assume model(fit)
  p <- summary(fit)$coefficients["armnew", "Pr(>|t|)"]
  #@ claim belief(effect(fit, "armnew") != 0, p)
  p
}

# expect limit: verified
limit <- function(d) {
  fit <- lm(y ~ arm + age, data = d)
  #@ assume model(fit)
  if (confint(fit)["armnew", 1] > -1) {
    #@ claim belief(effect(fit, "armnew") > -1, 0.025)
    print("not inferior")
  }
}

# expect wrong_limit: refuted
wrong_limit <- function(d) {
  fit <- lm(y ~ arm + age, data = d)
  #@ assume model(fit)
  if (confint(fit, "armnew")[2] > -1) {
    #@ claim belief(effect(fit, "armnew") > -1, 0.025)
    print("not inferior")
  }
}
