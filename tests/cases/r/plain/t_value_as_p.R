# expect <module>: flagged not-a-p-value
wells <- read.csv("wells.csv")
if (coef(summary(lm(iron ~ depth, wells)))["depth", "t value"] < 0.05) cat("significant")
