# If `dose` rises with time, the row for `time` takes up its effect.

# expect covariate_last: unknown
covariate_last <- function() {
  d <- read.csv("study.csv")
  #@ assume unit(d, "id")
  fit <- aov(y ~ time + dose + Error(id/time), d)
  #@ assume model(fit)
  p <- summary(fit)[["Error: id:time"]][[1]]["time", "Pr(>F)"]
  #@ claim belief(effect(fit, "time") != 0, p)
}

# expect covariate_crossed: unknown
covariate_crossed <- function() {
  d <- read.csv("study.csv")
  #@ assume unit(d, "id")
  fit <- aov(y ~ time * dose + Error(id/time), d)
  #@ assume model(fit)
  p <- summary(fit)[["Error: id:time"]][[1]]["time", "Pr(>F)"]
  #@ claim belief(effect(fit, "time") != 0, p)
}

# expect covariate_read_within: unknown
covariate_read_within <- function() {
  d <- read.csv("study.csv")
  #@ assume unit(d, "id")
  fit <- aov(y ~ dose + time + Error(id/time), d)
  #@ assume model(fit)
  p <- summary(fit)[["Error: id:time"]][[1]]["dose", "Pr(>F)"]
  #@ claim belief(effect(fit, "dose") != 0, p)
}

# expect covariate_first: verified
covariate_first <- function() {
  d <- read.csv("study.csv")
  #@ assume unit(d, "id")
  fit <- aov(y ~ dose + time + Error(id/time), d)
  #@ assume model(fit)
  p <- summary(fit)[["Error: id:time"]][[1]]["time", "Pr(>F)"]
  #@ claim belief(effect(fit, "time") != 0, p)
}

# expect group_between: verified
group_between <- function() {
  d <- read.csv("study.csv")
  #@ assume unit(d, "id")
  fit <- aov(y ~ time * group + Error(id/time), d)
  #@ assume model(fit)
  p <- summary(fit)[["Error: id"]][[1]]["group", "Pr(>F)"]
  #@ claim belief(effect(fit, "group") != 0, p)
}

# expect interaction_last: verified
interaction_last <- function() {
  d <- read.csv("study.csv")
  #@ assume unit(d, "id")
  fit <- aov(y ~ time * group + Error(id/time), d)
  #@ assume model(fit)
  p <- summary(fit)[["Error: id:time"]][[1]]["time:group", "Pr(>F)"]
  #@ claim belief(effect(fit, "time:group") != 0, p)
}
