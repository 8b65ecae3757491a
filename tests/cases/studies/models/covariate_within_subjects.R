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

# expect groups_written_last: verified
groups_written_last <- function() {
  d <- read.csv("study.csv")
  #@ assume unit(d, "id")
  fit <- aov(y ~ time * group + Error(id/time), d)
  #@ assume model(fit)
  p <- summary(fit)[["Error: id:time"]][[1]]["time", "Pr(>F)"]
  #@ claim belief(effect(fit, "time") != 0, p)
}

# expect covariate_crossed: unknown
covariate_crossed <- function() {
  d <- read.csv("study.csv")
  d$dose <- d$rate * as.numeric(d$time)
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

# expect any_row: unknown
#@ requires unit(d, "id")
any_row <- function(d, term) {
  fit <- aov(y ~ time + dose + Error(id/time), d)
  #@ assume model(fit)
  p <- summary(fit)[["Error: id:time"]][[1]][term, "Pr(>F)"]
  #@ claim belief(effect(fit, term) != 0, p)
}

# expect strata_spelled_out: verified
#@ requires unit(d, "id")
strata_spelled_out <- function(d) {
  fit <- aov(y ~ time + Error(id + id:time), d)
  #@ assume model(fit)
  p <- summary(fit)[[2]][[1]]["time", "Pr(>F)"]
  #@ claim belief(effect(fit, "time") != 0, p)
}

# expect strata_of_other_subjects: refuted pseudoreplication
#@ requires unit(d, "id")
strata_of_other_subjects <- function(d) {
  fit <- aov(y ~ time + Error(cage + cage:time), d)
  #@ assume model(fit)
  p <- summary(fit)[[2]][[1]]["time", "Pr(>F)"]
  #@ claim belief(effect(fit, "time") != 0, p)
}

# expect two_kinds_of_group: verified
#@ requires unit(d, "id")
two_kinds_of_group <- function(d) {
  fit <- aov(y ~ time * group * sex + Error(id/time), d)
  #@ assume model(fit)
  p <- summary(fit)[["Error: id:time"]][[1]]["time", "Pr(>F)"]
  #@ claim belief(effect(fit, "time") != 0, p)
}

# expect first_of_two_kinds: refuted untested-claim
#@ requires unit(d, "id")
first_of_two_kinds <- function(d) {
  fit <- aov(y ~ time * group * sex + Error(id/time), d)
  #@ assume model(fit)
  p <- summary(fit)[["Error: id"]][[1]]["group", "Pr(>F)"]
  #@ claim belief(effect(fit, "group") != 0, p)
}
