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

# expect failures_beside_the_trials: refuted data-driven-tail
failures_beside_the_trials <- function() {
  #@ assume sampled(list(33, 90), A)
  #@ assume planned(proportion(A) < 0.5) && planned(proportion(A) > 0.5)
  misses <- 57
  p <- binom.test(33, 90, alternative = if (misses > 45) "less" else "greater")$p.value
  #@ claim belief(proportion(A) != 0.5, p)
}

# expect skipped_through_do_call: unknown
skipped_through_do_call <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$hit, A)
  p <- binom.test(do.call(sum, list(d$hit[1:70], na.rm = TRUE)), 70)$p.value
  #@ claim belief(proportion(A) != 0.5, p)
}

# expect percent_that_equals_the_failures: verified
percent_that_equals_the_failures <- function() {
  #@ assume sampled(list(21, 221), A)
  p <- binom.test(21, 221, p = 25 / 200)$p.value
  #@ claim belief(proportion(A) != 0.125, p)
}
