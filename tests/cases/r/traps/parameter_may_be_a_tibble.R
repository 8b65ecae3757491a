#@ population A = Normal(mu, v)

# expect counted: unknown
#@ requires length(d$y) == 10
#@ ensures result == 10
counted <- function(d) length(d[, "y"])

# expect first_half: unknown
#@ requires sampled(d$y, A)
#@ ensures belief(mean(A) != 0, result)
first_half <- function(d) t.test(d[, "y"][1:10])$p.value

# expect tested_whole: verified
#@ requires sampled(d$y, A)
#@ ensures belief(mean(A) != 0, result)
tested_whole <- function(d) {
  y <- d[, "y"]
  t.test(y)$p.value
}

# expect by_dollar: verified
#@ requires length(d$y) == 10
#@ ensures result == 10
by_dollar <- function(d) length(d$y)
