# expect *: flagged pretest
d <- read.csv("study.csv")
args <- list(y ~ g, data = d)
if (var.test(y ~ g, d)$p.value > 0.05) args$var.equal <- TRUE
print(do.call(t.test, args)$p.value < 0.05)
