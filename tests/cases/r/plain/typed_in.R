# expect *: clean
d <- read.csv("study.csv")
yield <- c(4.1, 5.2, 6.3, 4.8, 5.5, 7.1, 6.9, 5.8, 7.4, 8.8, 7.7, 9.1)
plot <- factor(rep(c("a", "b", "c"), each = 4))
fit <- aov(yield ~ plot)
summary(fit)
TukeyHSD(fit)
anova(lm(yield ~ seq_along(yield)))
