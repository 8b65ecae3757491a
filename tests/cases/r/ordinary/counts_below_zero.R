# expect gaps: refuted|unknown
#@ requires n == floor(n) && n >= 0
#@ ensures result >= 0
gaps <- function(n) length(seq_len(n - 1))

# expect gaps_of_some: verified
#@ requires n == floor(n) && n >= 1
#@ ensures result == n - 1
gaps_of_some <- function(n) length(seq_len(n - 1))

# expect zeros: refuted|unknown
#@ requires n == floor(n)
#@ ensures result >= 0
zeros <- function(n) length(numeric(n))

# expect zeros_of_a_count: verified
#@ requires n == floor(n) && n >= 0
#@ ensures result == n
zeros_of_a_count <- function(n) length(numeric(n))

# expect copies: refuted|unknown
#@ requires n == floor(n)
#@ ensures result >= 0
copies <- function(n) length(rep(3, each = n))

# expect copies_of_a_count: verified
#@ requires n == floor(n) && n >= 0
#@ ensures result == n
copies_of_a_count <- function(n) length(rep(3, each = n))

# expect steps_away: refuted|unknown
#@ requires n == floor(n) && n >= 0
#@ ensures result >= 0
steps_away <- function(n) length(seq(2, n, by = 2))

# expect steps_towards: verified
#@ requires n == floor(n) && n >= 0
#@ ensures result >= 0
steps_towards <- function(n) length(seq(0, n, by = 2))
