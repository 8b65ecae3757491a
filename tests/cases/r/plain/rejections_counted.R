# expect *: clean
m <- matrix(rnorm(10000), 1000)
p <- apply(m, 1, function(x) t.test(x)$p.value)
sum(p < .05)
