library(dplyr)
library(purrr)
library(tidyr)
#@ population Y[g] = Normal(mu[g], v)

# expect nested: verified
nested <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$y, Y, by = d$g)
  null <- 0
  r <- d %>% group_by(g) %>% nest() %>% mutate(p = map_dbl(data, ~ t.test(.x$y, mu = null)$p.value)) %>% ungroup()
  adjusted <- p.adjust(r$p)
  #@ claim familywise(adjusted)
}

# expect counted_in_its_nest: refuted
counted_in_its_nest <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$y, Y, by = d$g)
  adjusted <- d %>% group_by(g) %>% nest() %>% mutate(p = map_dbl(data, ~ t.test(.x$y)$p.value * n())) %>% ungroup() %>% pull(p)
  #@ claim familywise(adjusted)
}

# expect bound_with_an_id: verified
bound_with_an_id <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$y, Y, by = d$g)
  r <- bind_rows(lapply(split(d, d$g), function(part) data.frame(p = t.test(part$y)$p.value)), .id = "g")
  adjusted <- p.adjust(r$p)
  #@ claim familywise(adjusted)
}

# expect keys_of_rowwise: refuted|unknown
keys_of_rowwise <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$y, Y, by = d$g)
  adjusted <- d %>% group_by(g) %>% summarise(p = t.test(y)$p.value) %>% rowwise(g) %>% summarise(p = p) %>% mutate(q = p.adjust(p)) %>% pull(q)
  #@ claim familywise(adjusted)
}
