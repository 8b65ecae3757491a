# expect <module>: flagged wrong-test
m <- matrix(c(3, 1, 2, 6), nrow = 2)
chisq.test(m)
