# expect times: verified
#@ requires n >= 0 && n %% 1 == 0
#@ ensures result == a * n
times <- function(a, n) {
  total <- 0
  #@ invariant total == a * (i - 1)
  for (i in seq_len(n)) total <- total + a
  total
}
