# Where the keys are written out, a group can be picked by its place.
library(dplyr)

#@ population A = Normal(a, v)
#@ population B = Normal(b, v)
#@ population C = Normal(k, v)

# expect sorted_by_group_by: verified
sorted_by_group_by <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  r <- data.frame(kind = c("w", "u", "u"), raw = p)
  least <- r %>% group_by(kind) %>% summarise(q = min(p.adjust(raw))) %>% pull(q)
  #@ claim belief(a != 0, least[2])
}

# expect as_seen_with_by: verified
as_seen_with_by <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  r <- data.frame(kind = c("w", "u", "u"), raw = p)
  least <- r %>% summarise(q = min(p.adjust(raw)), .by = kind) %>% pull(q)
  #@ claim belief(a != 0, least[1])
}

# expect not_sorted_with_by: refuted
not_sorted_with_by <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  r <- data.frame(kind = c("w", "u", "u"), raw = p)
  least <- r %>% summarise(q = min(p.adjust(raw)), .by = kind) %>% pull(q)
  #@ claim belief(a != 0, least[2])
}

# expect rows_stay: verified
rows_stay <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  r <- data.frame(kind = c("w", "u", "u"), raw = p)
  q <- r %>% group_by(kind) %>% mutate(q = p.adjust(raw)) %>% ungroup() %>% pull(q)
  #@ claim familywise(c(b != 0, k != 0), q[2:3])
}

# expect rows_are_not_sorted: refuted
rows_are_not_sorted <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  r <- data.frame(kind = c("w", "u", "u"), raw = p)
  q <- r %>% group_by(kind) %>% mutate(q = p.adjust(raw)) %>% ungroup() %>% pull(q)
  #@ claim familywise(c(b != 0, k != 0), q[1:2])
}

# expect rows_apart: unknown
rows_apart <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  r <- data.frame(kind = c("w", "u", "u"), raw = p)
  r$kind <- c("u", "w", "u")
  q <- r %>% group_by(kind) %>% mutate(q = p.adjust(raw)) %>% ungroup() %>% pull(q)
  #@ claim familywise(c(a != 0, k != 0), q[1:2])
}

# expect levels_as_sorted: verified
levels_as_sorted <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  r <- data.frame(kind = c("w", "u", "u"), raw = p)
  r$kind <- factor(c("n", "m", "m"), c("m", "n"))
  least <- tapply(r$raw, r$kind, min)
  #@ claim belief(a != 0, least[2])
}

# expect not_by_the_alphabet: unknown
not_by_the_alphabet <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  r <- data.frame(kind = c("w", "u", "u"), raw = p)
  r$kind <- factor(c("t", "s", "s"), c("t", "s"))
  least <- tapply(r$raw, r$kind, min)
  #@ claim belief(a != 0, least[2])
}

# expect by_the_locale: unknown
by_the_locale <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  r <- data.frame(kind = c("w", "u", "u"), raw = p)
  least <- sapply(split(p, c("B", "a", "a")), min)
  #@ claim belief(a != 0, least[1])
}

# expect first_key_fastest: refuted
first_key_fastest <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  r <- data.frame(kind = c("w", "u", "u"), raw = p)
  least <- sapply(split(c(p, 1), list(c("w", "u", "u", "w"), c("x", "y", "x", "y"))), min)
  #@ claim belief(b != 0, least[2])
}

# expect level_without_rows: unknown
level_without_rows <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A)
  r <- data.frame(kind = factor(c("f", "e")), raw = c(t.test(d$x)$p.value, 1))
  kept <- r[r$kind != "e", ]
  total <- sapply(split(kept$raw, kept$kind), sum)
  #@ claim belief(a != 0, total[1])
}
