# expect <module>: flagged pseudoreplication
d <- read.csv("d.csv")
b <- boot(d$y, function(x, i) mean(x[i]), R = 999)
t.test(b$t, mu = 3)
