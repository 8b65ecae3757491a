#@ population Y[g] = Normal(mu[g], s)

# expect older: refuted
older <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$y, Y, by = d$g)
  p <- t.test(y ~ g, subset(d, age > 60))$p.value
  #@ claim familywise(c(p))
}

# expect all_ages: verified
all_ages <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$y, Y, by = d$g)
  p <- t.test(y ~ g, d)$p.value
  #@ claim familywise(c(p))
}
