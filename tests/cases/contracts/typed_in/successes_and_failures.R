#@ population A = Bernoulli(q)

# expect typed: verified
typed <- function() {
  #@ assume sampled(list(40, 100), A)
  p <- binom.test(c(40, 60))$p.value
  #@ claim belief(proportion(A) != 0.5, p)
}

# expect counted: verified
counted <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$hit, A)
  p <- binom.test(c(sum(d$hit), sum(d$hit == 0)))$p.value
  #@ claim belief(proportion(A) != 0.5, p)
}

# expect failures_first: unknown
failures_first <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$hit, A)
  p <- binom.test(c(sum(d$hit == 0), sum(d$hit)))$p.value
  #@ claim belief(proportion(A) != 0.5, p)
}

# expect other_counts: refuted missing-assumption
other_counts <- function() {
  #@ assume sampled(list(40, 100), A)
  p <- binom.test(c(45, 55))$p.value
  #@ claim belief(proportion(A) != 0.5, p)
}

# expect failures_pick_the_tail: refuted data-driven-tail
failures_pick_the_tail <- function() {
  #@ assume sampled(list(40, 100), A)
  #@ assume planned(proportion(A) < 0.5) && planned(proportion(A) > 0.5)
  misses <- 60
  p <- binom.test(c(40, misses), alternative = if (misses > 50) "less" else "greater")$p.value
  #@ claim belief(proportion(A) != 0.5, p)
}
