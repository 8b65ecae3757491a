# expect *: flagged multiplicity
d <- read.csv("study.csv")
results <- by(d, d$site, function(part) t.test(level ~ arm, part))
Filter(function(r) r$p.value < 0.05, results)
