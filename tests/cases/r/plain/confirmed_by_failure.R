# expect <module>: flagged accepts-null
wells <- read.csv("wells.csv")
t.test(wells$nitrate, mu = 50, alternative = "greater")
# We fail to reject the null hypothesis and conclude that the wells keep within the legal limit.
