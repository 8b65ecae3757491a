# expect *: clean
scores <- read.csv("scores.csv")
t.test(scores$quiet, scores$loud, paired = TRUE)
long <- tidyr::gather(scores, key = "noise", value = "recall", quiet, moderate, loud)
summary(aov(recall ~ noise + Error(factor(id) / noise), data = long))
