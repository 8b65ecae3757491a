# expect <module>: flagged wrong-test
d <- read.csv("d.csv")
d$p <- apply(d, 1, function(row) wilcox.test(as.numeric(row[2:5]), as.numeric(row[6]))$p.value)
