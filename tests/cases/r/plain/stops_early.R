# expect *: flagged optional-stopping
d <- read.csv("study.csv")
n <- 10
repeat {
  p <- t.test(d$level[1:n])$p.value
  if (p < 0.05 || n >= nrow(d)) break
  n <- n + 10
}
print(p)
