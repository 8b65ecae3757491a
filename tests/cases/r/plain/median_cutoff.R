# expect *: clean
d <- read.csv("cohort.csv")
d$high <- d$marker > median(d$marker)
survdiff(Surv(months, died) ~ high, data = d)
