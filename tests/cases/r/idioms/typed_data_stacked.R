# expect <module>: verified
#@ population A = Normal(mu_a, v)
#@ population B = Normal(mu_b, v)
x <- c(1.2, 3.4, 2.2, 5.1, 0.3)
y <- c(1.1, 0.4, 2.5, 1.1, 0.2)
#@ assume sampled(x, A) && sampled(y, B) && independent(x, y)
d <- data.frame(v = c(x, y), g = rep(c("a", "b"), each = 5))
p <- t.test(v ~ g, d)$p.value
#@ claim belief(mean(A) != mean(B), p)
