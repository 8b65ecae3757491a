# expect *: clean
d <- read.csv("d.csv")
p <- sort(apply(d, 1, function(x) t.test(x[1:3], x[4:6])$p.value))
k <- max(which(p <= seq_along(p) / length(p) * 0.05))
p[1:k]
