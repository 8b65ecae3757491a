#@ population A = Normal(mu, v)

# expect counted: refuted|unknown
#@ requires sampled(d$y, A)
#@ ensures belief(mean(A) != 0, result)
counted <- function(d) {
  if (nlevels(factor(d$x)) == length(unique(d$x))) t.test(d$y)$p.value else 0
}
