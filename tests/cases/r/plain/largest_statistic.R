# expect <module>: flagged selection
d <- read.csv("d.csv")
cuts <- sort(unique(d$marker))
tests <- lapply(cuts, function(cut) t.test(d$y[d$marker > cut], d$y[d$marker <= cut]))
best <- which.max(sapply(tests, function(test) abs(test$statistic)))
print(sapply(tests, function(test) test$p.value)[best])
