#@ population A = Normal(mu_a, var)
#@ population B = Normal(mu_b, var)
#@ population C = Normal(mu_c, var)
#@ define design(a, b, c) = (sampled(a, A) && sampled(b, B) && sampled(c, C)
#@     && independent(a, b, c) && interval(a, b, c))
#@ define against_a = c(mean(A) != mean(B), mean(A) != mean(C))
#@ define pairwise = combn(list(A, B, C), 2, function(P) mean(P[[1]]) != mean(P[[2]]))

# expect holm: verified
#@ requires design(a, b, c)
#@ ensures familywise(against_a, result)
holm <- function(a, b, c) p.adjust(c(t.test(a, b)$p.value, t.test(a, c)$p.val))

# expect left_raw: refuted multiplicity
#@ requires design(a, b, c)
#@ ensures familywise(against_a, result)
left_raw <- function(a, b, c) c(t.test(a, b)$p.value, t.test(a, c)$p.value) |> p.adjust("none")

# expect false_discovery: refuted multiplicity
#@ requires design(a, b, c)
#@ ensures familywise(pairwise, result)
false_discovery <- function(a, b, c) {
  p.adjust(combn(list(a, b, c), 2, function(two) t.test(two[[1]], two[[2]])$p.value), method = "BH")
}

# expect filled_in_a_loop: verified
#@ requires design(a, b, c)
#@ ensures familywise(against_a, result)
filled_in_a_loop <- function(a, b, c) {
  others <- list(b, c)
  ps <- numeric(2)
  for (i in seq_along(others)) ps[i] <- t.test(a, others[[i]])[["p.value"]]
  pmin(1, ps * length(ps))
}

# expect grown_in_a_loop: verified
#@ requires design(a, b, c)
#@ ensures belief(any(against_a), result)
grown_in_a_loop <- function(a, b, c) {
  ps <- NULL
  for (x in list(b, c)) ps <- c(ps, t.test(a, x)$p.value)
  2 * min(ps)
}

# expect both: verified
#@ requires design(a, b, c)
#@ ensures belief(all(against_a), result)
both <- function(a, b, c) max(vapply(list(b, c), \(x) t.test(a, x)$p.value, numeric(1)))

# expect by_name: verified
#@ requires design(a, b, c)
#@ ensures belief(mean(A) != mean(C), result)
by_name <- function(a, b, c) p.adjust(sapply(list(first = b, second = c), function(x) t.test(a, x)$p.value))["second"]

# expect counted_from_one: refuted untested-claim|dropped-test
#@ requires design(a, b, c)
#@ ensures belief(mean(A) != mean(C), result)
counted_from_one <- function(a, b, c) c(t.test(a, b)$p.value, t.test(a, c)$p.value)[1]

# expect left_out: verified
#@ requires design(a, b, c)
#@ ensures belief(mean(A) != mean(C), result)
left_out <- function(a, b, c) t.test(a, list(b, c)[-1][[1]])$p.value

# expect halves: verified
#@ requires sampled(a, A) && length(a) >= 40
#@ ensures belief(mean(A) != 0, result)
halves <- function(a) 2 * min(t.test(a[1:20])$p.value, t.test(a[21:40])$p.value)

# expect overlapping: refuted wrong-test
#@ requires sampled(a, A) && length(a) >= 40
#@ ensures belief(mean(A) != mean(A), result)
overlapping <- function(a) t.test(a[1:20], a[20:40])$p.value

# expect trimmed: refuted
#@ requires sampled(a, A)
#@ ensures belief(mean(A) != 0, result)
trimmed <- function(a) t.test(a[a > 0])$p.value

# expect statistic: refuted not-a-p-value
#@ requires sampled(a, A)
#@ ensures belief(mean(A) != 0, result)
statistic <- function(a) t.test(a)[[1]]

# expect passed_on: verified
#@ requires sampled(a, A) && planned(mean(A) > 1)
#@ ensures belief(mean(A) > 1, result)
passed_on <- function(a) {
  p_of <- function(x, ...) t.test(x, ...)$p.value
  p_of(a, alt = "g", mu = 1)
}

# expect peeks: refuted optional-stopping
#@ requires sampled(a, A) && length(a) >= 40
#@ ensures belief(mean(A) != 0, result)
peeks <- function(a) {
  for (n in c(20, 40)) {
    p <- t.test(a[1:n])$p.value
    if (p < 0.05) break
  }
  p
}

# expect picks_its_tail: refuted data-driven-tail
#@ requires sampled(a, A)
#@ ensures belief(mean(A) != 0, result)
picks_its_tail <- function(a) t.test(a, alternative = if (mean(a) > 0) "greater" else "less")$p.value

# expect changed_from_inside: refuted selection
#@ requires design(a, b, c)
#@ ensures belief(any(against_a), result)
changed_from_inside <- function(a, b, c) {
  best <- 1
  try_one <- function(x) best <<- min(best, t.test(a, x)$p.value)
  invisible(lapply(list(b, c), try_one))
  best
}

# expect a_copy_is_changed: verified
#@ requires sampled(a, A)
#@ ensures belief(mean(A) != 0, result)
a_copy_is_changed <- function(a) {
  clip <- function(x) x[x < 0] <- 0
  clip(a)
  t.test(a)$p.value
}

# expect default_comes_late: refuted
#@ requires design(a, b, c)
#@ ensures familywise(against_a, result)
default_comes_late <- function(a, b, c) {
  scaled <- function(ps, k = length(ps)) {
    all <- ps
    ps <- ps[1]
    all * k
  }
  scaled(c(t.test(a, b)$p.value, t.test(a, c)$p.value))
}
