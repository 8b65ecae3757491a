#@ population A = Normal(mu, var)
#@ population B = Normal(nu, var)
#@ population Y[arm] = Normal(level[arm], var)

# expect as_typed: verified
as_typed <- function() {
  x <- c(5.1, 4.9, -6.2, 5.8)
  y <- c(4.0, 4.4, 5.2, 3.9)
  #@ assume sampled(x, A) && sampled(y, B) && independent(x, y)
  p <- t.test(x, y)$p.value
  #@ claim belief(mean(A) != mean(B), p)
}

# expect differences: verified
differences <- function() {
  before <- c(7.1, 6.9, 6.2, 5.8)
  after <- c(7.0, 6.4, 5.2, 5.9)
  #@ assume sampled(before, A) && sampled(after, B) && paired(before, after)
  p <- t.test(after - before)$p.value
  #@ claim belief(mean(A) != mean(B), p)
}

# expect in_a_table: verified
in_a_table <- function() {
  d <- data.frame(y = c(1.2, 2.3, 1.9, 3.1, 4.0, 3.3), arm = rep(c("a", "b"), each = 3))
  #@ assume sampled(d$y, Y, by = d$arm)
  p <- t.test(y ~ arm, data = d)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect null_from_the_data: refuted selection
null_from_the_data <- function() {
  x <- c(2.1, 2.9, 3.2, 2.8)
  #@ assume sampled(x, A)
  largest <- max(x)
  p <- t.test(x, mu = largest)$p.value
  #@ claim belief(mean(A) != largest, p)
}

# expect rows_cut_by_the_response: refuted|unknown
rows_cut_by_the_response <- function() {
  d <- data.frame(y = c(4.1, 5.2, 6.3, 3.3, 7.1, 6.6), x = c(1, 2, 3, 4, 5, 6))
  fit <- lm(y ~ x, d[d$y > 4, ])
  #@ assume model(fit)
  p <- coef(summary(fit))["x", 4]
  #@ claim belief(effect(fit, "x") != 0, p)
}
