# expect *: clean
d <- read.csv("d.csv")
# The question asks whether fertilised plots give a higher yield, so we use a one-sided test.
t.test(yield ~ trt, data = d, alternative = "greater")
