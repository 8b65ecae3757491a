# expect *: flagged wrong-test
t.test(len ~ supp, data = ToothGrowth, paired = TRUE)
