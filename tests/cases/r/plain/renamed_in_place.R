# expect *: flagged multiplicity
library(data.table)
dt <- fread("x.csv")
res <- rbindlist(lapply(names(dt)[-1], function(v) list(v = v, p = t.test(dt[[v]] ~ dt$arm)$p.value)))
setnames(res, "p", "pval")
res[pval < .05]
