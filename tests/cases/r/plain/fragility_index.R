# expect *: clean
d <- read.csv("study.csv")
tab <- table(d$arm, d$event)
fi <- 0
while (fisher.test(tab)$p.value < 0.05) {
  tab[1, ] <- tab[1, ] + c(-1, 1)
  fi <- fi + 1
}
cat("Fragility index", fi)
