# expect f: verified
#@ population New = Normal(mu_new, var)
#@ requires sampled(x, New) && length(x) == 200 && looks(x, c(0.5, 1))
#@ ensures implies(result, belief(mean(New) != 0, 0.05))
f <- function(x) {
  bounds <- c(0.0294, 0.0294)
  sizes <- c(100, 200)
  for (k in seq_along(sizes)) {
    if (t.test(head(x, sizes[k]))$p.value < bounds[k]) return(TRUE)
  }
  FALSE
}
