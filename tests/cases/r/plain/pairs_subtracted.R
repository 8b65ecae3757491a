# expect <module>: flagged wrong-test
first <- c(12, 15, 11, 18, 14, 16)
second <- c(14, 16, 15, 19, 14, 19)
gain <- second - first
t.test(first, second)
