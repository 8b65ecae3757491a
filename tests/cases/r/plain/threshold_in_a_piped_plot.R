# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
ps <- data.frame()
for (i in 1:ncol(d)) for (j in 1:3) ps[i, j] <- t.test(d[d$arm == j, i])$p.value
ps %>% pivot_longer(everything(), values_to = "p") %>% ggplot(aes(name, p, colour = p < 0.05)) + geom_point()
