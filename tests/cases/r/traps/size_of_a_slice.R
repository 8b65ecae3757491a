# `x[1:n]` has `n` items, however short `x` is. Those past its end are `NA`, on which a plain sum fails.
#@ population A = Bernoulli(q)

# expect measured: verified
measured <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$hit, A)
  x <- d$hit[1:50]
  #@ claim length(x) == 50
  p <- binom.test(sum(x), length(x))$p.value
  #@ claim belief(proportion(A) != 0.5, p)
}

# expect written_out: verified
written_out <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$hit, A)
  p <- binom.test(sum(d$hit[11:60]), 50)$p.value
  #@ claim belief(proportion(A) != 0.5, p)
}

# expect miscounted: unknown
miscounted <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$hit, A)
  p <- binom.test(sum(d$hit[10:60]), 50)$p.value
  #@ claim belief(proportion(A) != 0.5, p)
}

# expect missing_skipped: unknown
missing_skipped <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$hit, A)
  p <- binom.test(sum(d$hit[1:50], na.rm = TRUE), 50)$p.value
  #@ claim belief(proportion(A) != 0.5, p)
}

# expect skipped_in_a_loop: unknown
skipped_in_a_loop <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$hit, A)
  k <- 0
  for (hit in d$hit[1:50]) if (isTRUE(hit == 1)) k <- k + 1
  p <- binom.test(k, 50)$p.value
  #@ claim belief(proportion(A) != 0.5, p)
}

# expect head_may_be_shorter: unknown
head_may_be_shorter <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$hit, A)
  x <- d$hit[1:30]
  p <- binom.test(sum(head(d$hit, 30)), 30)$p.value
  #@ claim belief(proportion(A) != 0.5, p)
}

# expect slice_may_be_shorter: unknown
slice_may_be_shorter <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$hit, A)
  x <- d$hit[1:20]
  p <- binom.test(sum(slice(d, 1:20)$hit), 20)$p.value
  #@ claim belief(proportion(A) != 0.5, p)
}
