# expect <module>: flagged accepts-null
d <- read.csv("d.csv")
t.test(y ~ g, d)
"
The p-value is 0.4, so we accept the null hypothesis.
"
