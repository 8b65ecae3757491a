# expect total: refuted
#@ requires n >= 0 && n == floor(n)
#@ ensures result == n * (n + 1) / 2
total <- function(n) {
  sum <- 0
  i <- 0
  #@ invariant 0 <= i && i <= n && sum == i * (i + 1) / 2
  #@ decreases n - i
  while (i < n) {
    sum <- sum + i
    i <- i + 1
  }
  sum
}
