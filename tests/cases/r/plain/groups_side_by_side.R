# expect *: clean
d <- read.csv("study.csv")
w <- as.data.frame(split(d$height, d$species))
if (t.test(w$oak, w$ash)$p.value < 0.05) print("heights differ")
