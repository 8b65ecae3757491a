# expect reaches_its_end: refuted|unknown
#@ requires x >= 0 && x <= 9
#@ ensures result == 9
reaches_its_end <- function(x) max(x:9)

# expect from_a_whole_number: verified
#@ requires n == floor(n) && n >= 0 && n <= 9
#@ ensures result == 10 - n
from_a_whole_number <- function(n) length(n:9)

# expect keeps_the_fraction: refuted|unknown
#@ requires x >= 0 && x <= 9
#@ ensures result == 10 - x
keeps_the_fraction <- function(x) length(x:9)

# expect drops_the_fraction: verified
#@ requires x >= 0 && x <= 9
#@ ensures result == floor(x) + 1
drops_the_fraction <- function(x) length(0:x)

# expect counts_a_fraction: refuted|unknown
#@ requires x >= 0 && x <= 9
#@ ensures result == x
counts_a_fraction <- function(x) length(seq_len(x))
