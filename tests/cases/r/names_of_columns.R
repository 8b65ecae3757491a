#@ population A = Normal(mu, v)

# expect under_its_old_name: unknown|refuted
#@ requires sampled(x, A)
#@ ensures belief(mu != 0, result)
under_its_old_name <- function(x) {
  p <- t.test(x)$p.value
  sum(data.frame(`p raw` = p)[["p raw"]])
}

# expect under_its_new_name: verified
#@ requires sampled(x, A)
#@ ensures belief(mu != 0, result)
under_its_new_name <- function(x) {
  p <- t.test(x)$p.value
  data.frame(`p raw` = p)$p.raw
}

# expect unchecked: verified
#@ requires sampled(x, A)
#@ ensures belief(mu != 0, result)
unchecked <- function(x) {
  p <- t.test(x)$p.value
  data.frame(`p raw` = p, check.names = FALSE)[["p raw"]]
}

# expect from_a_list: unknown|refuted
#@ requires sampled(x, A)
#@ ensures belief(mu != 0, result)
from_a_list <- function(x) {
  p <- t.test(x)$p.value
  sum(as.data.frame(list(`p raw` = p))[["p raw"]])
}

# expect transformed: unknown|refuted
#@ requires sampled(x, A)
#@ ensures belief(mu != 0, result)
transformed <- function(x) {
  p <- t.test(x)$p.value
  sum(transform(data.frame(`p raw` = p, check.names = FALSE), n = 1)[["p raw"]])
}

# expect named_twice: unknown|refuted
#@ requires sampled(x, A)
#@ ensures belief(mu != 0, result)
named_twice <- function(x) {
  p <- t.test(x)$p.value
  cbind(data.frame(p = p), p = p / 2)[[2]]
}
