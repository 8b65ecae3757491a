# expect <module>: verified
#@ population A = Normal(mu, s)
x <- scan("x.txt")
#@ assume sampled(x, A)
p <- t.test(x)$p.value
for (f in c("mean", "sd")) print(do.call(f, list(x)))
sd <- sd(x)
describe <- function(f) sapply(list(x), f)
print(c(sapply(list(x), sd), describe(median), describe(skewness)))
print(sapply(1:3, ecdf(x)))
shades <- colorRampPalette(c("red", "blue"))(5)
#@ claim belief(mean(A) != 0, p)
