# expect *: clean
d <- read.csv("d.csv")
p <- apply(d, 1, function(x) t.test(x[1:3], x[4:6])$p.value)
q <- qvalue(p)$qvalues
which(q < .05)
