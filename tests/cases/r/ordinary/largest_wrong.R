# expect largest: refuted
#@ requires length(xs) >= 1
#@ ensures all(result >= xs)
largest <- function(xs) {
  best <- xs[1]
  for (i in seq_along(xs)) if (xs[i] < best) best <- xs[i]
  best
}
