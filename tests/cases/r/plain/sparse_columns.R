# expect <module>: flagged wrong-test
chisq.test(cbind(c(2, 1), c(3, 7)))
