# expect *: flagged multiplicity
d <- read.csv("study.csv")
fits <- list()
for (v in names(d)) fits[[v]] <- kruskal.test(d[[v]], d$arm)
for (v in names(fits)) if (fits[[v]]$p.value < 0.05) cat(v, "differs\n")
