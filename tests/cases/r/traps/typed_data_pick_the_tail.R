# expect <module>: refuted|unknown
#@ population A = Normal(mu_a, v)
x <- c(1.2, 3.4, 2.2, 5.1, 0.3)
#@ assume sampled(x, A) && planned(mean(A) > 0) && planned(mean(A) < 0)
p <- t.test(x, alternative = if (mean(x) > 0) "greater" else "less")$p.value
#@ claim belief(mean(A) != 0, p)
