source(file.path("lib", "helpers.R"))

# expect doubled: verified
#@ requires sampled(x, A) && sampled(y, A)
#@ ensures belief(mean(A) != 0, result)
doubled <- function(x, y) 2 * min(p_of(x), p_of(y))

# expect best: refuted selection
#@ requires sampled(x, A) && sampled(y, A)
#@ ensures belief(mean(A) != 0, result)
best <- function(x, y) min(p_of(x), p_of(y))
