# expect <module>: verified
#@ population Gain = Normal(mu, v)
level <- 0.05
data(sleep, package = "datasets")
sleep$group <- factor(sleep$group)
#@ assume sampled(sleep$extra, Gain) because "one night for each patient"
p <- t.test(sleep$extra)$p.value
#@ claim belief(mean(Gain) != 0, p) && level == 0.05
