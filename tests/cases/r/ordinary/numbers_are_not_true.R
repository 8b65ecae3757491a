# expect of_a_count: refuted|unknown
#@ requires n == floor(n) && n >= 1
#@ ensures result
of_a_count <- function(n) isTRUE(n)

# expect of_zero: refuted|unknown
#@ requires n == floor(n) && n == 0
#@ ensures result
of_zero <- function(n) isFALSE(n)

# expect of_a_comparison: verified
#@ requires n == floor(n) && n >= 1
#@ ensures result
of_a_comparison <- function(n) isTRUE(n > 0)

# expect of_a_constant: verified
#@ ensures !result
of_a_constant <- function() isTRUE(1)

# expect beside_a_number: refuted|unknown
#@ ensures result
beside_a_number <- function() isTRUE(c(TRUE, 7)[1])

# expect with_a_sign: refuted|unknown
#@ requires n == floor(n) && n >= 1
#@ ensures result
with_a_sign <- function(n) isTRUE(+(n > 0))

# expect last_side: refuted|unknown
#@ requires n == floor(n) && n >= 1
#@ ensures result == n
last_side <- function(n) TRUE && n

# expect last_side_as_truth: verified
#@ requires n == floor(n) && n >= 1
#@ ensures isTRUE(result)
last_side_as_truth <- function(n) TRUE && n
