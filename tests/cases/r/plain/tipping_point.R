# expect *: clean
d <- read.csv("study.csv")
for (delta in seq(0, 10, 0.5)) {
  s <- d
  s$y <- s$y - delta * (s$imputed & s$arm == "drug")
  if (t.test(y ~ arm, s)$p.value > 0.05) break
}
cat("significance is lost at a penalty of", delta)
