# `distinct` and `count` add the groups to their keys.
library(dplyr)
#@ population Y[g] = Normal(mu[g], v)

# expect ungrouped: verified
ungrouped <- function() {
  d <- read.csv("study.csv")
  #@ assume unit(d, "id")
  m <- d %>% ungroup() %>% distinct(id, .keep_all = TRUE)
  #@ assume sampled(m$y, Y, by = m$g)
  p <- t.test(m$y[m$g == "a"], m$y[m$g == "b"])$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect by_arm: verified
by_arm <- function() {
  d <- read.csv("study.csv")
  #@ assume unit(d, "id")
  m <- d %>% group_by(g) %>% distinct(id, .keep_all = TRUE) %>% ungroup()
  #@ assume sampled(m$y, Y, by = m$g)
  p <- t.test(m$y[m$g == "a"], m$y[m$g == "b"])$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect by_visit: refuted pseudoreplication
by_visit <- function() {
  d <- read.csv("study.csv")
  #@ assume unit(d, "id")
  m <- d %>% group_by(visit) %>% distinct(id, .keep_all = TRUE) %>% ungroup()
  #@ assume sampled(m$y, Y, by = m$g)
  p <- t.test(m$y[m$g == "a"], m$y[m$g == "b"])$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect left_by_a_summary: refuted|unknown
left_by_a_summary <- function() {
  d <- read.csv("study.csv")
  #@ assume unit(d, "id")
  m <- d %>% group_by(visit, id, g) %>% summarise(y = mean(y)) %>% distinct(id, .keep_all = TRUE) %>% ungroup()
  #@ assume sampled(m$y, Y, by = m$g)
  p <- t.test(m$y[m$g == "a"], m$y[m$g == "b"])$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}
