# expect <module>: clean
dose <- runif(40)
growth <- 3 * dose + rnorm(40)

false_hits <- 0
for (round in 1:500) {
  noise <- rnorm(40)
  terms <- anova(lm(growth ~ dose + noise))
  if (terms$`Pr(>F)`[2] < 0.05) false_hits <- false_hits + 1
}
false_hits
