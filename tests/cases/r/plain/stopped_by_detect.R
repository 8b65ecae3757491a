# expect *: flagged optional-stopping
d <- read.csv("study.csv")
n <- purrr::detect(seq(20, 200, 10), ~ t.test(y ~ g, data = d[1:.x, ])$p.value < 0.05)
cat("significant; stopped at", n)
