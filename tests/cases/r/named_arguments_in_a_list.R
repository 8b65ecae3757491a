#@ population A = Normal(mu, v)

scaled <- function(times = 1, over = 1) times / over

# expect by_position: verified
#@ requires sampled(x, A)
#@ ensures belief(mu != 0, result)
by_position <- function(x) {
  p <- t.test(x)$p.value
  p * do.call(scaled, list(2))
}

# expect named_later: unknown|refuted
#@ requires sampled(x, A)
#@ ensures belief(mu != 0, result)
named_later <- function(x) {
  p <- t.test(x)$p.value
  given <- list(3)
  names(given) <- "over"
  p * do.call(scaled, given)
}

# expect named_later_and_larger: verified
#@ requires sampled(x, A)
#@ ensures belief(mu != 0, result)
named_later_and_larger <- function(x) {
  p <- t.test(x)$p.value
  given <- list(4)
  names(given) <- "times"
  p * do.call(scaled, given)
}

# expect named_by_a_vector: unknown|refuted
#@ requires sampled(x, A)
#@ ensures belief(mu != 0, result)
named_by_a_vector <- function(x) {
  p <- t.test(x)$p.value
  p * do.call(scaled, as.list(c(over = 5)))
}

# expect filled_by_name: unknown|refuted
#@ requires sampled(x, A)
#@ ensures belief(mu != 0, result)
filled_by_name <- function(x) {
  p <- t.test(x)$p.value
  given <- list()
  for (name in c("over")) given[[name]] <- 6
  p * do.call(scaled, given)
}

# expect first_left_out: unknown|refuted
#@ requires sampled(x, A)
#@ ensures belief(mu != 0, result)
first_left_out <- function(x) {
  p <- t.test(x)$p.value
  p * do.call(scaled, list(times = 7, over = 7)[-1])
}

# expect columns_of_a_table: unknown|refuted
#@ requires sampled(x, A)
#@ ensures belief(mu != 0, result)
columns_of_a_table <- function(x) {
  p <- t.test(x)$p.value
  p * do.call(scaled, data.frame(over = 8))
}
