# expect vector_first: refuted|unknown
#@ requires length(xs) >= 2
#@ ensures result >= 0
vector_first <- function(xs) if (xs > 1 || FALSE) 1 else 0

# expect vector_second: refuted|unknown
#@ requires length(xs) >= 2
#@ ensures result >= 0
vector_second <- function(xs) if (xs[1] > 1 && xs > 0) 1 else 0

# expect vector_reduced: verified
#@ requires length(xs) >= 2
#@ ensures result >= 0
vector_reduced <- function(xs) if (xs[1] > 1 && all(xs > 0)) 1 else 0

# expect missing_compared: refuted|unknown
#@ requires n == floor(n) && n >= 0
#@ ensures result >= 0
missing_compared <- function(n) {
  last <- if (n > 2) n else NA
  if (last - 1 > 0) 1 else 0
}

# expect missing_through_a_call: refuted|unknown
#@ requires n == floor(n) && n >= 0
#@ ensures result >= 0
missing_through_a_call <- function(n) {
  last <- if (n > 2) n else NA
  if (abs(last) > 0) 1 else 0
}

# expect missing_ruled_out: verified
#@ requires n == floor(n) && n >= 0
#@ ensures result >= 0
missing_ruled_out <- function(n) {
  last <- if (n > 2) n else NA
  if (!is.na(last) && last - 1 > 0) 1 else 0
}

# expect missing_is_not_true: verified
#@ requires n == floor(n) && n >= 0
#@ ensures result == (n > 2)
missing_is_not_true <- function(n) {
  last <- if (n > 2) n else NA
  isTRUE(last > 0)
}

# expect missing_after_a_loop: refuted|unknown
#@ requires length(xs) >= 2
#@ ensures result >= 0
missing_after_a_loop <- function(xs) {
  last <- NA
  for (x in xs) if (x > 0) last <- x
  if (last > 1) 1 else 0
}

# expect parameter_after_a_loop: verified
#@ requires length(xs) >= 2
#@ ensures result >= 0
parameter_after_a_loop <- function(xs, last) {
  for (x in xs) if (x > 0) last <- x
  if (last > 1) 1 else 0
}

# expect root_of_any: refuted|unknown
#@ requires n == floor(n)
#@ ensures result >= 0
root_of_any <- function(n) if (sqrt(n) > 2) 1 else 0

# expect root_of_a_count: verified
#@ requires n == floor(n) && n >= 0
#@ ensures result >= 0
root_of_a_count <- function(n) if (sqrt(n) > 2) 1 else 0

# expect vector_rounded: refuted|unknown
#@ requires length(xs) >= 2
#@ ensures result >= 0
vector_rounded <- function(xs) if (floor(xs) > 0) 1 else 0
