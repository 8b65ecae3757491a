# expect *: flagged optional-stopping
d <- read.csv("study.csv")
a <- b <- n <- 0
for (i in seq_len(nrow(d))) {
  n <- n + 100; a <- a + d$a[i]; b <- b + d$b[i]
  if (prop.test(c(a, b), c(n, n))$p.value < .05) break
}
