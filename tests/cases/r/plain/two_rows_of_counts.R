# expect *: flagged wrong-test
chisq.test(c(31, 44, 25), c(20, 47, 33))
