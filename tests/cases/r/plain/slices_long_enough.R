# expect *: clean
d <- read.csv("d.csv")
d$p <- apply(d, 1, function(row) wilcox.test(as.numeric(row[2:7]), as.numeric(row[8:13]))$p.value)
