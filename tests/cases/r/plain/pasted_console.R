# expect *: clean
d <- read.csv("d.csv")
 t.test(y ~ arm, d)
 Welch Two Sample t-test
 t = 1.2, df = 17, p-value = 0.24
> wilcox.test(z ~ arm, d)
