# expect counted: refuted|unknown
#@ requires n == floor(n) && n >= 0
#@ ensures result == 1
counted <- function(n) {
  found <- if (n > 2) n
  length(found)
}

# expect counted_rightly: verified
#@ requires n == floor(n) && n >= 0
#@ ensures result == (if (n > 2) 1 else 0)
counted_rightly <- function(n) {
  found <- if (n > 2) n
  length(found)
}

# expect shifted: refuted|unknown
#@ requires n == floor(n) && n >= 0
#@ ensures result == 1
shifted <- function(n) {
  found <- if (n > 2) n
  length(found + 1)
}

# expect summed: refuted|unknown
#@ requires n == floor(n) && n >= 0
#@ ensures result > 0
summed <- function(n) {
  found <- if (n > 2) n
  sum(found)
}

# expect summed_from_zero: verified
#@ requires n == floor(n) && n >= 0
#@ ensures result >= 0
summed_from_zero <- function(n) {
  found <- if (n > 2) n
  sum(found)
}

# expect compared: refuted|unknown
#@ requires n == floor(n) && n >= 0
#@ ensures result >= 0
compared <- function(n) {
  found <- if (n > 2) n
  if (found == 4) 1 else 0
}

# expect compared_if_there: verified
#@ requires n == floor(n) && n >= 0
#@ ensures result >= 0
compared_if_there <- function(n) {
  found <- if (n > 2) n
  if (length(found) > 0 && found == 4) 1 else 0
}

# expect stored: refuted|unknown
#@ requires n == floor(n) && n >= 0
#@ ensures result == 1
stored <- function(n) {
  found <- if (n > 2) n
  box <- list(0)
  box[[1]] <- found
  length(box)
}

# expect past_the_cases: refuted|unknown
#@ requires n == floor(n) && n >= 1
#@ ensures result == 1
past_the_cases <- function(n) length(switch(n, 5, 6))

# expect among_the_cases: verified
#@ requires n == floor(n) && n >= 1 && n <= 2
#@ ensures result == 1
among_the_cases <- function(n) length(switch(n, 5, 6))

# expect rows_of_a_vector: refuted|unknown
#@ requires length(xs) >= 2
#@ ensures result == length(xs)
rows_of_a_vector <- function(xs) nrow(xs)

# expect items_as_rows: verified
#@ requires length(xs) >= 2
#@ ensures result == length(xs)
items_as_rows <- function(xs) NROW(xs)

# expect shifted_and_compared: refuted|unknown
#@ requires n == floor(n) && n >= 0
#@ ensures result >= 0
shifted_and_compared <- function(n) {
  found <- if (n > 2) n
  if (abs(found - 1) > 3) 1 else 0
}
