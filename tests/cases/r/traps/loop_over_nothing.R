# expect over_nothing: refuted|unknown
#@ ensures result == 1
over_nothing <- function() {
  i <- 5
  for (i in c()) print(i)
  length(i)
}

# expect is_cleared: verified
#@ ensures result == 0
is_cleared <- function() {
  i <- 5
  for (i in seq_len(0)) print(i)
  length(i)
}

# expect maybe_no_round: refuted|unknown
#@ requires n == floor(n) && n >= 0
#@ ensures implies(n == 0, result == 7)
maybe_no_round <- function(n) {
  i <- 7
  for (i in seq_len(n)) n
  i
}

# expect last_round: verified
#@ ensures result == 3
last_round <- function() {
  for (i in 1:3) i
  i
}
