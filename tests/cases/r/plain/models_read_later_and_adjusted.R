# expect *: clean
d <- read.csv("study.csv")
models <- lapply(d[, 3:12], function(x) aov(x ~ d$g))
p <- c()
for (i in 1:10) p[i] <- summary(models[[i]])[[1]][["Pr(>F)"]][1]
which(p.adjust(p, "holm") < .05)
