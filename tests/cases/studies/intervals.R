#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define gain = mean(New) - mean(Old)
#@ define arms(x, y) = sampled(x, New) && sampled(y, Old) && independent(x, y)

# expect non_inferior: verified
#@ requires arms(x, y)
#@ ensures implies(result, belief(gain > -0.3, 0.025))
non_inferior <- function(x, y) {
  t.test(x, y)$conf.int[1] > -0.3
}

# expect too_narrow: refuted not-a-p-value
#@ requires arms(x, y)
#@ ensures implies(result, belief(gain > -0.3, 0.025))
too_narrow <- function(x, y) {
  t.test(x, y, conf.level = 0.9)$conf.int[1] > -0.3
}

# expect wrong_end: refuted
#@ requires arms(x, y)
#@ ensures implies(result, belief(gain > -0.3, 0.025))
wrong_end <- function(x, y) {
  t.test(x, y)$conf.int[2] > -0.3
}

# expect equivalent: verified
#@ requires arms(x, y)
#@ ensures implies(result, belief(abs(gain) < 0.5, 0.05))
equivalent <- function(x, y) {
  ends <- t.test(x, y, conf.level = 0.9)$conf.int
  ends[[1]] > -0.5 && ends[[2]] < 0.5
}

# expect shifted_null: verified
#@ requires arms(x, y) && planned(gain > -0.3)
#@ ensures belief(gain > -0.3, result)
shifted_null <- function(x, y) {
  t.test(x, y, mu = -0.3, alternative = "greater")$p.value
}
