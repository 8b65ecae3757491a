# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
for (v in names(d)[4:30]) { m <- lmer(d[[v]] ~ arm + (1 | id), data = d); if (summary(m)$coefficients[2, 5] < 0.05) print(v) }
