# expect <module>: verified
#@ population Expr[gene] = Normal(mu[gene], var[gene])
d <- read.csv("expr.csv")
#@ assume sampled(d$value, Expr, by = list(d$gene, d$group))
ps <- sapply(split(d, d$gene), function(s) t.test(value ~ group, data = s)$p.value)
q <- p.adjust(ps, "BY")
#@ claim fdr(q)
