# expect *: flagged pretest
d <- read.csv("study.csv")
normal <- shapiro.test(d$y)$p.value > 0.05
res <- switch(as.character(normal), "TRUE" = t.test(y ~ g, d), "FALSE" = wilcox.test(y ~ g, d))
print(res$p.value < 0.05)
