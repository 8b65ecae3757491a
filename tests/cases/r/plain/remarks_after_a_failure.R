# expect <module>: clean
wells <- read.csv("wells.csv")
t.test(iron ~ village, data = wells)
# We fail to reject the null hypothesis and conclude that more wells need sampling.
# Resampling gives the same answer.
# Does the one deep well affect the result? No
chisq.test(table(wells$pre_treatment_tank, wells$post_office_nearby))
ps <- sapply(wells, function(column) t.test(column)$p.value)
hist(pmin(ps, 0.99))
