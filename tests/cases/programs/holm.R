#@ define given(hs, p) = length(hs) == length(p) && all(sapply(seq_along(p), function(i) pvalue(p[i], hs[i])))

# expect holm: verified
#@ requires given(hs, p)
#@ ensures familywise(hs, result)
holm <- function(hs, p) {
  m <- length(p)
  o <- order(p)
  pmin(1, cummax((m - seq_len(m) + 1) * p[o]))[order(o)]
}

# expect one_short: refuted multiplicity
#@ requires given(hs, p)
#@ ensures familywise(hs, result)
one_short <- function(hs, p) {
  m <- length(p)
  o <- order(p)
  pmin(1, cummax((m - seq_len(m)) * p[o]))[order(o)]
}

# expect by_storing: verified
#@ requires given(hs, p)
#@ ensures familywise(hs, result)
by_storing <- function(hs, p) {
  m <- length(p)
  adjusted <- numeric(m)
  adjusted[order(p)] <- pmin(cummax((m:1) * sort(p)), 1)
  adjusted
}

# expect in_a_loop: verified
#@ requires given(hs, p)
#@ ensures familywise(hs, result)
in_a_loop <- function(hs, p) {
  m <- length(p)
  o <- order(p)
  adjusted <- numeric(m)
  running <- 0
  for (k in seq_len(m)) {
    running <- max(running, (m - k + 1) * p[o[k]])
    adjusted[o[k]] <- min(1, running)
  }
  adjusted
}

#@ population A = Normal(mu, var)

# expect of_tests: verified
#@ requires sampled(x, A)
#@ ensures familywise(result)
of_tests <- function(x, nulls) {
  p <- sapply(nulls, function(null) t.test(x, mu = null)$p.value)
  m <- length(p)
  o <- order(p)
  pmin(1, cummax((m + 1 - 1:m) * p[o]))[order(o)]
}

# expect discoveries: verified
#@ requires given(hs, p) && independent(p)
#@ ensures fdr(hs, result)
discoveries <- function(hs, p) {
  m <- length(p)
  o <- order(p, decreasing = TRUE)
  pmin(1, cummin(m / rev(seq_len(m)) * p[o]))[order(o)]
}

# expect bonferroni: verified
#@ requires given(hs, p)
#@ ensures familywise(hs, result)
bonferroni <- function(hs, p) pmin(1, length(p) * p)

# expect bonferroni_one_short: refuted multiplicity
#@ requires given(hs, p)
#@ ensures familywise(hs, result)
bonferroni_one_short <- function(hs, p) pmin(1, (length(p) - 1) * p)
