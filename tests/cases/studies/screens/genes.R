# expect <module>: verified
#@ population Expr[gene] = Normal(mu[gene], var[gene])
d <- read.csv("expr.csv")
genes <- setdiff(names(d), "group")
#@ assume all(sapply(genes, function(g) sampled(d[[g]], Expr[g], by = d$group)))
ps <- sapply(genes, function(g) t.test(d[[g]] ~ d$group)$p.value)
#@ assume positive_dependence(ps)
q <- p.adjust(ps, method = "BH")
#@ claim fdr(q)
