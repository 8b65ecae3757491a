# expect <module>: flagged pseudoreplication
jumps <- read.csv("jumps.csv")
best <- aggregate(height ~ participant + club, jumps, mean)
summary(aov(height ~ club * surface, data = jumps))
