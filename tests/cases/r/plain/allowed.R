# expect *: clean
d <- read.csv("study.csv")
#@ allow multiplicity because "a screen, to be confirmed on new data"
for (v in names(d)) if (t.test(d[[v]] ~ d$arm)$p.value < 0.05) print(v)
