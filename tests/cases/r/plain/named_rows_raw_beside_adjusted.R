# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
r <- apply(d, 1, function(s) { if (length(s) > 1) p <- wilcox.test(s[1:3], s[4:6])$p.value else p <- NA; c(p.value = p, m = mean(s)) })
x <- as.data.frame(t(r)) %>% mutate(fdr = p.adjust(p.value, "BH"))
filter(x, p.value < .05)
