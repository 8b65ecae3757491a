#@ population A = Normal(mu, var)

# expect halved_unless_zero: refuted|unknown
#@ requires sampled(x, A) && k == floor(k)
#@ ensures belief(mean(A) != 0, result)
halved_unless_zero <- function(x, k) {
  p <- t.test(x)$p.value
  if (isTRUE(k) || isFALSE(k)) p else p / 2
}

# expect doubled_by_a_flag: verified
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
doubled_by_a_flag <- function(x, wary) {
  p <- t.test(x)$p.value
  if (isTRUE(wary)) 2 * p else p
}

# expect counted_as_asked: refuted|unknown
#@ requires sampled(x, A) && k >= 1
#@ ensures belief(mean(A) != 0, result)
counted_as_asked <- function(x, k) t.test(x)$p.value * length(1:k) / k
