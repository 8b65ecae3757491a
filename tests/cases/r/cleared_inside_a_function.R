# expect <module>: unknown
#@ population A = Normal(mu, v)
d <- read.csv("study.csv")
#@ assume sampled(d$x, A)
null <- 5
tested <- function() {
  null <- 0
  rm(list = ls())
  t.test(d$x, mu = null)$p.value
}
p <- tested()
#@ claim belief(mu != 0, p)
