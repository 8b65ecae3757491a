library(dplyr)
library(tidyr)
#@ population A = Normal(mu, v)

# expect first_of_a_group: verified
#@ requires sampled(x, A)
#@ ensures belief(mu != 0, result)
first_of_a_group <- function(x) {
  p <- t.test(x)$p.value
  d <- data.frame(site = c("a", "b"), whole = c(p, p), half = c(p / 2, p / 2))
  (d %>% group_by(site) %>% group_map(~ .x[[1]]))[[1]]
}

# expect second_of_a_group: unknown|refuted
#@ requires sampled(x, A)
#@ ensures belief(mu != 0, result)
second_of_a_group <- function(x) {
  p <- t.test(x)$p.value
  d <- data.frame(site = c("a", "b"), whole = c(p, p), half = c(p / 2, p / 2))
  (d %>% group_by(site) %>% group_map(~ .x[[2]]))[[1]]
}

# expect first_of_a_nest: verified
#@ requires sampled(x, A)
#@ ensures belief(mu != 0, result)
first_of_a_nest <- function(x) {
  p <- t.test(x)$p.value
  d <- data.frame(site = c("a", "b"), whole = c(p, p), half = c(p / 2, p / 2))
  r <- d %>% group_by(site) %>% nest() %>% ungroup()
  r$data[[1]][[1]]
}

# expect second_of_a_nest: unknown|refuted
#@ requires sampled(x, A)
#@ ensures belief(mu != 0, result)
second_of_a_nest <- function(x) {
  p <- t.test(x)$p.value
  d <- data.frame(site = c("a", "b"), whole = c(p, p), half = c(p / 2, p / 2))
  r <- d %>% group_by(site) %>% nest() %>% ungroup()
  r$data[[1]][[2]]
}
