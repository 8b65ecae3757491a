# expect <module>: verified
#@ population A = Normal(mu, s)
x <- scan("x.txt")
#@ assume sampled(x, A)
report <- function(v, tails = c("both", "one")) {
  tails <- match.arg(tails)
  t.test(v)$p.value / if (tails == "one") 2 else 1
}
p <- report(x, "both")
#@ claim belief(mean(A) != 0, p)
