# expect *: flagged multiplicity
d <- read.csv("study.csv")
models <- lapply(d[, 3:12], function(x) aov(x ~ d$g))
for (i in 1:10) {
  if (summary(models[[i]])[[1]][["Pr(>F)"]][1] <= 0.05) print(names(d)[i + 2])
}
