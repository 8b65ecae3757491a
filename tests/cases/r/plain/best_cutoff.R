# expect *: refuted selection
d <- read.csv("cohort.csv")
halves <- surv_categorize(surv_cutpoint(d, time = "months", event = "died", variables = "marker"))
survdiff(Surv(months, died) ~ marker, data = halves)
