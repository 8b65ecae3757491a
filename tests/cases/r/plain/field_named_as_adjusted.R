# expect *: clean
d <- read.csv("study.csv")
r <- corncob::differentialTest(~ g, data = d)
for (level in c("genus", "family", "order")) print(corncob::differentialTest(~ g, data = d[[level]])$p_fdr < .05)
