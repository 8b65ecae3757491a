# expect *: clean
d <- read.csv("study.csv")
table <- TukeyHSD(aov(level ~ arm, d))$arm
table[table[, "p adj"] < 0.05, ]
as.data.frame(table) %>% filter(`p adj` < 0.05)
