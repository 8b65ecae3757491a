# expect *: flagged wrong-test
d <- read.csv("study.csv")
library(dplyr)
d <- d |> mutate(pre_total = q1 + q2, post_total = q3 + q4)
t.test(d$pre_total, d$post_total)
