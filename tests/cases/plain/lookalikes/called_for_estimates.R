# expect *: clean
d <- read.csv("d.csv")
a <- d$y[d$g == "a"]; b <- d$y[d$g == "b"]; c <- d$y[d$g == "c"]
ab <- t.test(a, b); ac <- t.test(a, c); bc <- t.test(b, c)
data.frame(diff = c(diff(ab$estimate), diff(ac$estimate), diff(bc$estimate)))
