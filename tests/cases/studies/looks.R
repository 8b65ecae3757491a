#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define gain = mean(New) - mean(Old)
#@ define arms(x, y) = sampled(x, New) && sampled(y, Old) && independent(x, y)

# expect pocock: verified
#@ requires arms(x, y) && length(x) == 100 && length(y) == 100 && looks(list(x, y), c(0.5, 1))
#@ ensures implies(result, belief(gain != 0, 0.05))
pocock <- function(x, y) {
  if (t.test(x[1:50], y[1:50])$p.value < 0.0294) return(TRUE)
  t.test(x, y)$p.value < 0.0294
}

# expect unadjusted: refuted optional-stopping
#@ requires arms(x, y) && length(x) == 100 && length(y) == 100 && looks(list(x, y), c(0.5, 1))
#@ ensures implies(result, belief(gain != 0, 0.05))
unadjusted <- function(x, y) {
  if (t.test(x[1:50], y[1:50])$p.value < 0.05) return(TRUE)
  t.test(x, y)$p.value < 0.05
}
