# expect *: clean
d <- read.csv("study.csv")
p <- t.test(y ~ arm, d)$p.value
bf <- BayesFactor::extractBF(BayesFactor::ttestBF(formula = y ~ arm, data = d))$bf
if (p < .05) cat("effect") else if (bf < 1/10) cat("Bayes factor supports no effect") else cat("inconclusive")
