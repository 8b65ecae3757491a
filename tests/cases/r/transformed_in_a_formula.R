# expect-text: is given `log(d$y)`, but only `d$y` is said to be a sample
#@ population Y[g] = Normal(mu[g], s)

# expect logarithm: refuted missing-assumption
logarithm <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$y, Y, by = d$g)
  p <- t.test(log(y) ~ g, d)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect logarithm_stated: verified
logarithm_stated <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(log(d$y), Y, by = d$g)
  p <- t.test(log(y) ~ g, d)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect logarithm_ranked: unknown
logarithm_ranked <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$y, Y, by = d$g)
  p <- wilcox.test(log(y) ~ g, d)$p.value
  #@ claim belief(Y["a"] != Y["b"], p)
}

# expect truncated: unknown
truncated <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$y, Y, by = d$g)
  p <- t.test(as.integer(y) ~ g, d)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect truncated_stated: verified
truncated_stated <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(as.integer(d$y), Y, by = d$g)
  p <- t.test(as.integer(y) ~ g, d)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect merged: unknown
merged <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$y, Y, by = d$g)
  m <- merge(d, read.csv("sites.csv"))
  p <- t.test(y ~ g, m)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect merged_stated: verified
merged_stated <- function() {
  d <- read.csv("study.csv")
  m <- merge(d, read.csv("sites.csv"))
  #@ assume sampled(m$y, Y, by = m$g)
  p <- t.test(y ~ g, m)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}
