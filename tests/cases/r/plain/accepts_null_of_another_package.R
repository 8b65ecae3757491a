# expect <module>: flagged accepts-null
d <- read.csv("d.csv")
r <- BSDA::z.test(d$y, mu = 3, sigma.x = 1)
if (r$p.value < 0.05) print("Reject H0") else print("Accept H0")
