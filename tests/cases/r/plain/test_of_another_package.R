# expect *: flagged multiplicity
d <- read.csv("study.csv")
for (v in names(d)[-1]) if (WRS2::yuen(d[[v]] ~ d$g)$p.value < .05) print(v)
