# expect *: flagged not-a-p-value
d <- read.csv("study.csv")
if (t.test(level ~ arm, data = d)$statistic < 0.05) print("significant")
