# expect-text: t.test(grip$before, grip$after, paired = TRUE)
# expect-text: p.adjust.method = "holm")
# expect-text: each group is adjusted alone
# expect-text: take the p-value: `$p.value`
# expect-no-text: anova.lm
library(rstatix)
grip <- read.csv("grip.csv")
t.test(grip$before, grip$after)

soil <- read.csv("soil.csv")
pairwise.t.test(soil$zinc, soil$field, p.adjust.method = "none")$p.value < 0.05

eggs <- read.csv("eggs.csv")
eggs$feed <- factor(eggs$feed, levels = c("wheat", "maize"))
eggs %>% group_by(farm) %>% pairwise_t_test(mass ~ feed) %>% filter(p.adj < 0.05)

poll <- read.csv("poll.csv")
if (chisq.test(poll$town, poll$vote)$statistic < 0.05) print("significant")

summary(aov(weight ~ Diet, data = ChickWeight))
