# expect <module>: clean
wells <- read.csv("wells.csv")
t.test(wells$nitrate, mu = 50, alternative = "greater")
# We fail to reject the null hypothesis and conclude that there is not enough evidence of an excess.
