#@ population A = Normal(mu, v)

# expect counts_flags: refuted|unknown
#@ requires sampled(d$y, A)
#@ ensures belief(mean(A) != 0, result)
counts_flags <- function(d) {
  flags <- (d$age > 60) + 0
  if (sum(flags) <= 1) t.test(d$y)$p.value else 0
}

# expect spans_codes: refuted|unknown
#@ requires sampled(d$y, A)
#@ ensures belief(mean(A) != 0, result)
spans_codes <- function(d) {
  code <- ifelse(d$age > 60, 1, 2)
  if (max(code) == min(code)) t.test(d$y)$p.value else 0
}

# expect counts_ones: refuted|unknown
#@ requires sampled(d$y, A)
#@ ensures belief(mean(A) != 0, result)
counts_ones <- function(d) {
  if (sum(d$age * 0 + 1) == 1) t.test(d$y)$p.value else 0
}

# expect leaves_rows_alone: verified
#@ requires sampled(d$y, A)
#@ ensures belief(mean(A) != 0, result)
leaves_rows_alone <- function(d) {
  d$old <- ifelse(d$age > 60, 1, 0)
  t.test(d$y)$p.value
}
