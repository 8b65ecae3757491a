# expect *: clean
d <- read.csv("d.csv")
a <- d$y[d$g == "a"]; b <- d$y[d$g == "b"]; c <- d$y[d$g == "c"]
# three comparisons, so judge each at 0.05 / 3 = 0.0167
t.test(a, b)
t.test(a, c)
t.test(b, c)
