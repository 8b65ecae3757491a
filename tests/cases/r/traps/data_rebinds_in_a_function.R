# expect <module>: unknown
precip <- 1
load_all <- function() data("precip")
load_all()
#@ population A = Normal(mu, v)
x <- read.csv("study.csv")$y
#@ assume sampled(x, A) because "drawn at random"
p <- t.test(x)$p.value
#@ claim belief(mean(A) != 0, p) && precip == 1
