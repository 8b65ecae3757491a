# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
r <- Hmisc::rcorr(as.matrix(d))
r$r[r$P > 0.05] <- 0
print(r$r)
