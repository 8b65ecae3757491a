# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
diff = data.frame()
for (i in 1:8244) { r = ks.test(d[d$s == 1, i], d[d$s == 0, i]); diff[i, 1] = mean(d[, i]); diff[i, 3] = r$p.value }
diff[diff[, 3] < 0.05 & abs(diff[, 1]) > 0.5, ]
