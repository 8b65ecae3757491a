# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
library(survival)
out <- data.frame()
for (g in colnames(d)[3:ncol(d)]) { s <- summary(coxph(Surv(time, status) ~ d[, g], data = d)); p <- s$coefficients[, "Pr(>|z|)"]
 if (p < 0.05) out <- rbind(out, cbind(id = g, p = p)) }
write.csv(out, "o.csv")
