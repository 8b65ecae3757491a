# expect *: clean
first <- c(12, 15, 11, 18, 14, 16)
second <- c(14, 16, 15, 19, 14, 19)
gain <- mean(second) - mean(first)
t.test(first, second)
