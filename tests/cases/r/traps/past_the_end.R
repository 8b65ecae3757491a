#@ population B = Bernoulli(q)

# expect padded_items: refuted|unknown
#@ requires sampled(x, B)
#@ ensures belief(proportion(B) != 0.5, result)
padded_items <- function(x) {
  first <- x[1:100]
  binom.test(sum(first, na.rm = TRUE), length(first))$p.value
}

# expect padded_rows: refuted|unknown
#@ requires sampled(d$hit, B)
#@ ensures belief(proportion(B) != 0.5, result)
padded_rows <- function(d) {
  first <- d[1:80, ]
  binom.test(sum(first$hit, na.rm = TRUE), length(first$hit))$p.value
}

# expect enough_items: verified
#@ requires sampled(x, B) && length(x) >= 50
#@ ensures belief(proportion(B) != 0.5, result)
enough_items <- function(x) {
  first <- x[1:50]
  binom.test(sum(first, na.rm = TRUE), length(first))$p.value
}

# expect of_all_items: verified
#@ requires sampled(x, B)
#@ ensures belief(proportion(B) != 0.5, result)
of_all_items <- function(x) {
  binom.test(sum(x, na.rm = TRUE), length(x))$p.value
}

# expect padded_argument: refuted|unknown
#@ requires sampled(x, B)
#@ ensures belief(proportion(B) != 0.5, result)
padded_argument <- function(x) {
  of_all_items(x[1:100])
}
