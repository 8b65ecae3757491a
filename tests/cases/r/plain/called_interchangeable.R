# expect *: flagged accepts-null
d <- read.csv("study.csv")
p <- t.test(strength ~ supplier, d)$p.value
if (p < 0.05) print("suppliers differ") else print("suppliers are interchangeable")
