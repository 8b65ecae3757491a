# Within groups, a column holds only the rows of its group, wherever it is read.
library(dplyr)
library(purrr)

#@ population A = Normal(a, v)
#@ population B = Normal(b, v)
#@ population C = Normal(k, v)

log_adjusted <- function(p) p.adjust(p)
`%by%` <- function(p, method) p.adjust(p, method)

# expect constant_in_a_lambda: verified
constant_in_a_lambda <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  r <- data.frame(kind = c("u", "u", "w"), raw = p)
  adjusted <- r %>% group_by(kind) %>% mutate(q = map_dbl(raw, ~ .x * 3)) %>% ungroup() %>% pull(q)
  #@ claim familywise(c(a != 0, b != 0, k != 0), adjusted)
}

# expect size_of_the_table: verified
size_of_the_table <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  r <- data.frame(kind = c("u", "u", "w"), raw = p)
  adjusted <- r %>% mutate(q = map_dbl(raw, ~ .x * n())) %>% pull(q)
  #@ claim familywise(c(a != 0, b != 0, k != 0), adjusted)
}

# expect size_of_the_group: refuted|unknown
size_of_the_group <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  r <- data.frame(kind = c("u", "u", "w"), raw = p)
  adjusted <- r %>% group_by(kind) %>% mutate(q = map_dbl(raw, ~ .x * n())) %>% ungroup() %>% pull(q)
  #@ claim familywise(c(a != 0, b != 0, k != 0), adjusted)
}

# expect column_in_a_lambda: refuted|unknown
column_in_a_lambda <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  r <- data.frame(kind = c("u", "u", "w"), raw = p)
  adjusted <- r %>% mutate(q = sapply(raw, function(one) one * length(raw)), .by = kind) %>% pull(q)
  #@ claim familywise(c(a != 0, b != 0, k != 0), adjusted)
}

# expect column_passed_on: refuted|unknown
column_passed_on <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  r <- data.frame(kind = c("u", "u", "w"), raw = p)
  adjusted <- r %>% mutate(q = sapply(raw, function(one, all) one * length(all), raw), .by = kind) %>% pull(q)
  #@ claim familywise(c(a != 0, b != 0, k != 0), adjusted)
}

# expect own_function: refuted|unknown
own_function <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  r <- data.frame(kind = c("u", "u", "w"), raw = p)
  adjusted <- r %>% group_by(kind) %>% mutate(q = log_adjusted(raw)) %>% ungroup() %>% pull(q)
  #@ claim familywise(c(a != 0, b != 0, k != 0), adjusted)
}

# expect own_operator: refuted|unknown
own_operator <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  r <- data.frame(kind = c("u", "u", "w"), raw = p)
  adjusted <- r %>% rowwise() %>% mutate(q = raw %by% "holm") %>% ungroup() %>% pull(q)
  #@ claim familywise(c(a != 0, b != 0, k != 0), adjusted)
}

# expect summary_of_several_rows: refuted|unknown
summary_of_several_rows <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  r <- data.frame(kind = c("u", "u", "w"), raw = p)
  adjusted <- r %>% group_by(kind) %>% summarise(raw = raw) %>% mutate(q = p.adjust(raw)) %>% pull(q)
  #@ claim familywise(c(a != 0, b != 0, k != 0), adjusted)
}
