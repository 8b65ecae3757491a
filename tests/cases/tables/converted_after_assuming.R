#@ population Y[g] = Normal(mu[g], s)

# expect as_texts: verified
#@ requires sampled(d$y, Y, by = d$g)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
as_texts <- function(d) {
  d$g <- as.character(d$g)
  t.test(y ~ g, d)$p.value
}

# expect reversed: verified
#@ requires sampled(d$y, Y, by = d$g)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
reversed <- function(d) {
  d$g <- forcats::fct_rev(d$g)
  t.test(y ~ g, d)$p.value
}

# expect each_named: verified
#@ requires sampled(d$y, Y, by = d$g)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
each_named <- function(d) {
  d <- mutate(d, across(c(g, site), as.factor))
  t.test(y ~ g, d)$p.value
}

# expect each_of_a_kind: unknown
#@ requires sampled(d$y, Y, by = d$g)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
each_of_a_kind <- function(d) {
  d <- mutate(d, across(where(is.character), as.factor))
  t.test(y ~ g, d)$p.value
}

# expect lower_case: unknown
#@ requires sampled(d$y, Y, by = d$g)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
lower_case <- function(d) {
  d$g <- tolower(d$g)
  t.test(y ~ g, d)$p.value
}

# expect through_texts: unknown
#@ requires sampled(d$y, Y, by = d$g)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
through_texts <- function(d) {
  d$y <- as.numeric(as.character(d$y))
  t.test(y ~ g, d)$p.value
}

# expect logarithms: refuted missing-assumption
#@ requires sampled(d$y, Y, by = d$g)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
logarithms <- function(d) {
  d <- mutate(d, across(y, log))
  t.test(y ~ g, d)$p.value
}

# expect cancelled: unknown
#@ requires sampled(d$y, Y, by = d$g)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
cancelled <- function(d) {
  d$y <- d$y + d$x - d$x
  t.test(y ~ g, d)$p.value
}

# expect either_way: unknown
#@ requires sampled(d$y, Y, by = d$g)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
either_way <- function(d) {
  d$y <- ifelse(d$x > 0, d$y, d$y)
  t.test(y ~ g, d)$p.value
}

# expect shifted_back: verified
#@ requires sampled(d$y, Y, by = d$g)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
shifted_back <- function(d) {
  d$y <- d$y + 1 - 1
  t.test(y ~ g, d)$p.value
}
