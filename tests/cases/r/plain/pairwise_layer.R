# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
ggboxplot(d, "g", "y") + geom_pwc(method = "t_test", label = "p.signif")
