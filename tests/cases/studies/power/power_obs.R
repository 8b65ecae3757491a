# expect <module>: flagged observed-power
d <- read.csv("t.csv")
res <- t.test(y ~ g, data = d)
print(res$p.value)
print(power.t.test(n = 20, delta = diff(res$estimate), sd = sd(d$y))$power)
