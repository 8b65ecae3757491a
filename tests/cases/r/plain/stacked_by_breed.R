# expect <module>: flagged pseudoreplication
library(tidyr)

goats <- read.csv("goats.csv")
segments <- pivot_longer(goats, c(short, medium, long), names_to = "segment", values_to = "share")
summary(aov(share ~ breed + segment, data = segments))
