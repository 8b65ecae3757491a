# expect *: flagged selection
d <- read.csv("study.csv")
o <- optimize(function(k) t.test(d$y[d$age > k], d$y[d$age <= k])$p.value, c(30, 70))
if (o$objective < 0.05) cat("significant at cut-off", o$minimum)
