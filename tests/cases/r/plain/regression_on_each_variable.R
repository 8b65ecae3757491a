# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
ps <- sapply(names(d), function(v) coef(summary(lm(as.formula(paste("y ~", v)), data = d)))[2, "Pr(>|t|)"])
names(ps)[ps < 0.05]
