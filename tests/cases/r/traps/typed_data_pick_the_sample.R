# expect <module>: refuted|unknown
#@ population A = Normal(mu_a, v)
x <- c(1.2, 3.4, 2.2, 5.1, 0.3)
y <- c(1.1, 0.4, 2.5, 1.1, 0.2)
#@ assume sampled(x, A) && sampled(y, A)
p <- t.test(if (mean(x) > mean(y)) x else y)$p.value
#@ claim belief(mean(A) != 0, p)
