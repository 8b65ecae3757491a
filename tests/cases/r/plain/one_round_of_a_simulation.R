# expect *: clean
a <- rnorm(10)
b <- rnorm(10)
e <- rnorm(10)
t.test(a, b)$p.value < 0.05 | t.test(a, e)$p.value < 0.05
hits <- 0
for (i in 1:5000) {
  a <- rnorm(10); b <- rnorm(10); e <- rnorm(10)
  hits <- hits + (t.test(a, b)$p.value < 0.05 | t.test(a, e)$p.value < 0.05)
}
hits / 5000
