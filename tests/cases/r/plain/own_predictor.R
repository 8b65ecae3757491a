# expect <module>: flagged wrong-test
calves <- read.csv("calves.csv")
calves$heavy <- calves$mass > 40
summary(lm(mass ~ heavy + breed, data = calves))
