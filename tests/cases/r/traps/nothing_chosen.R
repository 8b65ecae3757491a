#@ population A = Normal(a, v)
#@ population B = Normal(b, v)

# expect none_left_out: refuted|unknown
#@ requires sampled(x, A) && sampled(y, B)
#@ ensures implies(result, belief(mean(A) != 0 || mean(B) != 0, 0.05))
none_left_out <- function(x, y) {
  ps <- c(t.test(x)$p.value, t.test(y)$p.value)
  length(ps[-which(ps < 0.025)]) < 2
}

# expect pasted: refuted|unknown
#@ requires sampled(x, A) && sampled(y, B)
#@ ensures implies(result, belief(mean(A) != 0 || mean(B) != 0, 0.05))
pasted <- function(x, y) {
  ps <- c(t.test(x)$p.value, t.test(y)$p.value)
  length(paste(c("x", "y")[ps < 0.025], "differs")) > 0
}

# expect counted: verified
#@ requires sampled(x, A) && sampled(y, B)
#@ ensures implies(result, belief(mean(A) != 0 || mean(B) != 0, 0.05))
counted <- function(x, y) {
  ps <- c(t.test(x)$p.value, t.test(y)$p.value)
  length(ps[ps >= 0.025]) < 2
}
