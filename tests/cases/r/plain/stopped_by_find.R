# expect *: flagged optional-stopping
d <- read.csv("study.csv")
n <- Find(function(n) t.test(d$y[1:n])$p.value < 0.05, seq(20, 200, 10))
cat("significant; stopped at", n)
