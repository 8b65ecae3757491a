# expect <module>: verified
#@ population Y[arm] = Normal(mu[arm], s)
d <- readr::read_csv("d.csv", col_types = "cd")
#@ assume sampled(d$y, Y, by = d$arm) && planned(mean(Y["a"]) > mean(Y["b"]))
p <- t.test(y ~ arm, d, alternative = "greater")$p.value
#@ claim belief(mean(Y["a"]) > mean(Y["b"]), p)
