# expect *: flagged wrong-test
d <- read.csv("study.csv")
friedman.test(y ~ cond | id, d)
FSA::dunnTest(y ~ cond, d)
