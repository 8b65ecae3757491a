# expect <module>: refuted|unknown
#@ population A = Normal(mu, s)
x <- scan("x.txt")
#@ assume sampled(x, A)
null <- 0
test <- function(v, mu = null) {
  if (TRUE) {
    null <- 3
    t.test(v, mu = mu)$p.value
  }
}
p <- test(x)
#@ claim belief(mean(A) != 0, p)
