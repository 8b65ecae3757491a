# expect *: flagged multiplicity
d <- read.csv("study.csv")
for (v in c("weight", "pulse", "pain", "sleep")) {
  model <- paste(v, "~ arm")
  p <- summary(aov(as.formula(model), data = d))[[1]]$`Pr(>F)`[1]
  cat(v, if (p < 0.05) "*" else "", "\n")
}
