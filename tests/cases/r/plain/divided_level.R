# expect *: clean
d <- read.csv("study.csv")
outcomes <- c("weight", "pulse", "pain", "sleep")
for (v in outcomes) if (t.test(reformulate("arm", v), data = d)$p.value < 0.05 / length(outcomes)) print(v)
