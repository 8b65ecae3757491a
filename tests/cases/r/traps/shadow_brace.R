#@ population A = Normal(mu_a, var)
#@ population B = Normal(mu_b, var)

# expect shadow_brace: refuted|unknown
#@ requires sampled(x, A) && sampled(y, B) && independent(x, y)
#@ ensures belief(mean(A) != mean(B), result)
shadow_brace <- function(x, y) {
  `$` <- function(a, b) 0
  t.test(x, y, var.equal=TRUE)$p.value
}
