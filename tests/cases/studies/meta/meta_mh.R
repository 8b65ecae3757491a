# expect <module>: verified
d <- read.csv("t.csv")
res <- mantelhaen.test(table(d$arm, d$cured, d$site))
#@ assume model(res)
#@ claim belief(effect(res, "log odds ratio") != 0, res$p.value)
