# expect <module>: verified
#@ population Score[arm] = Normal(mu[arm], var)
trial <- read.csv("trial.csv")
#@ assume sampled(trial$score, Score, by = trial$arm)
#@ assume planned(mean(Score["control"]) > mean(Score["treated"]))
p <- t.test(score ~ arm, data = trial, alternative = "greater")$p.value
#@ claim belief(mean(Score["control"]) > mean(Score["treated"]), p)
