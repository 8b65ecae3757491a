# expect <module>: flagged observed-power
d <- read.csv("t.csv")
a <- d$y[d$g == "a"]; b <- d$y[d$g == "b"]
print(prop.test(c(sum(a), sum(b)), c(length(a), length(b))))
print(power.prop.test(n = length(a), p1 = mean(a), p2 = mean(b)))
