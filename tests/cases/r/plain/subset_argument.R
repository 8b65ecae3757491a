# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
for (s in unique(d$site)) { r <- t.test(y ~ arm, data = d, subset = site == s); if (r$p.value < 0.05) print(s) }
