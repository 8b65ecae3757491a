# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
r <- data.frame(p = sapply(d, function(x) t.test(x)$p.value))
r <- within(r, { sig <- ifelse(p < .05, "*", "") })
r
