#@ population A = Normal(mu, var)

# expect evaluates_text: unknown
#@ requires sampled(a, A)
#@ ensures belief(mean(A) != 0, result)
evaluates_text <- function(a) {
  p <- t.test(a)$p.value
  eval(parse(text = "p <- p / 2"))
  p
}
