# `[` gives a row of `NA` for each missing label, and `nrow` counts it.
#@ population B[g] = Bernoulli(q[g])

# expect padded: unknown
padded <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$hit, B, by = d$g)
  a <- d[d$g == "a", ]
  p <- binom.test(sum(a$hit, na.rm = TRUE), nrow(a))$p.value
  #@ claim belief(proportion(B["a"]) != 0.5, p)
}

# expect padded_vector: unknown
padded_vector <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$hit, B, by = d$g)
  x <- d$hit[d$g == "a"]
  p <- binom.test(sum(x %in% 1), length(x))$p.value
  #@ claim belief(proportion(B["a"]) != 0.5, p)
}

# expect padded_after_cleaning: unknown
padded_after_cleaning <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$hit, B, by = d$g)
  d <- d[!is.na(d$hit), ]
  a <- d[d$g == "a", ]
  p <- binom.test(sum(a$hit, na.rm = TRUE), nrow(a))$p.value
  #@ claim belief(proportion(B["a"]) != 0.5, p)
}

# expect sum_would_fail: verified
sum_would_fail <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$hit, B, by = d$g)
  a <- d[d$g == "a", ]
  p <- binom.test(sum(a$hit), nrow(a))$p.value
  #@ claim belief(proportion(B["a"]) != 0.5, p)
}

# expect by_which: verified
by_which <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$hit, B, by = d$g)
  a <- d[which(d$g == "a"), ]
  p <- binom.test(sum(a$hit, na.rm = TRUE), nrow(a))$p.value
  #@ claim belief(proportion(B["a"]) != 0.5, p)
}

# expect by_subset: verified
by_subset <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$hit, B, by = d$g)
  a <- subset(d, g == "a")
  p <- binom.test(sum(a$hit, na.rm = TRUE), nrow(a))$p.value
  #@ claim belief(proportion(B["a"]) != 0.5, p)
}

# expect by_matching: verified
by_matching <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$hit, B, by = d$g)
  a <- d[d$g %in% "a", ]
  p <- binom.test(sum(a$hit, na.rm = TRUE), nrow(a))$p.value
  #@ claim belief(proportion(B["a"]) != 0.5, p)
}

# expect labels_checked: verified
labels_checked <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$hit, B, by = d$g)
  a <- d[!is.na(d$g) & d$g == "a", ]
  p <- binom.test(sum(a$hit, na.rm = TRUE), nrow(a))$p.value
  #@ claim belief(proportion(B["a"]) != 0.5, p)
}

# expect padding_dropped: verified
padding_dropped <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$hit, B, by = d$g)
  a <- d[d$g == "a", ]
  a <- a[!is.na(a$hit), ]
  p <- binom.test(sum(a$hit, na.rm = TRUE), nrow(a))$p.value
  #@ claim belief(proportion(B["a"]) != 0.5, p)
}
