#@ population A = Normal(a, v)
#@ population B = Normal(b, w)

# expect made_again: unknown
#@ requires sampled(d$a, A) && sampled(d$b, B)
#@ ensures belief(mean(B) != 0, result)
made_again <- function(d) {
  p <- t.test(d$a)$p.value
  q <- t.test(d$b)$p.value
  mutate(data.frame(x = p, y = q), x = NULL, x = p)[[1]]
}

# expect never_read: unknown
#@ requires sampled(d$a, A) && sampled(d$b, B)
#@ ensures belief(mean(B) != 0, result)
never_read <- function(d) {
  p <- t.test(d$a)$p.value
  q <- t.test(d$b)$p.value
  mutate(data.frame(x = p, y = q), z = ifelse(TRUE, 1, x), .keep = "unused")[[1]]
}

# expect used_up: verified
#@ requires sampled(d$a, A) && sampled(d$b, B)
#@ ensures belief(mean(B) != 0, result)
used_up <- function(d) {
  p <- t.test(d$a)$p.value
  q <- t.test(d$b)$p.value
  mutate(data.frame(x = p, y = q), z = sqrt(x), .keep = "unused")[[1]]
}

# expect declared_otherwise: unknown
#@ requires sampled(d$a, A) && sampled(d$b, B)
#@ ensures belief(mean(B) != 0, result)
declared_otherwise <- function(d) {
  p <- t.test(d$a)$p.value
  q <- t.test(d$b)$p.value
  bind_rows(data.frame(x = numeric(), y = numeric()), data.frame(y = q, x = p))[[1]]
}

# expect one_bare_row: unknown
#@ requires sampled(d$a, A) && sampled(d$b, B)
#@ ensures belief(mean(B) != 0, result)
one_bare_row <- function(d) {
  p <- t.test(d$a)$p.value
  q <- t.test(d$b)$p.value
  bind_rows(data.frame(row.names = 1), data.frame(y = p), data.frame(y = q))$y[2]
}

# expect declared_alike: verified
#@ requires sampled(d$a, A) && sampled(d$b, B)
#@ ensures belief(mean(B) != 0, result)
declared_alike <- function(d) {
  p <- t.test(d$a)$p.value
  q <- t.test(d$b)$p.value
  bind_rows(data.frame(x = numeric(), y = numeric()), data.frame(x = p, y = q))[[2]]
}

# expect two_choices: refuted
#@ ensures result == "a"
two_choices <- function() match.arg(c("a", "b"), c("b", "a"))

# expect all_choices: verified
#@ ensures result == "a"
all_choices <- function() match.arg(c("a", "b"), c("a", "b"))
