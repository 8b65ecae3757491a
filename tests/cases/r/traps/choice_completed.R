#@ population A = Normal(mu, s)

tested <- function(v, tails = c("both", "one")) {
  tails <- match.arg(tails)
  t.test(v)$p.value / if (tails == "one") 2 else 1
}

# expect abbreviated: verified
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
abbreviated <- function(x) {
  tested(x, "b")
}

# expect any_choice: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
any_choice <- function(x, tails) {
  tested(x, tails)
}

# expect any_valid_choice: verified
#@ requires sampled(x, A) && sampled(y, A)
#@ ensures familywise(result)
any_valid_choice <- function(x, y, method = c("holm", "bonferroni")) {
  method <- match.arg(method)
  p.adjust(c(t.test(x)$p.value, t.test(y)$p.value), method)
}

# expect among_all_methods: verified
#@ requires sampled(x, A) && sampled(y, A)
#@ ensures familywise(result)
among_all_methods <- function(x, y) {
  p.adjust(c(t.test(x)$p.value, t.test(y)$p.value), match.arg("bonf", p.adjust.methods))
}
