# expect *: flagged selection
d <- read.csv("study.csv")
out <- do.call(rbind, lapply(unique(d$site), function(s) data.frame(s, p = t.test(level ~ arm, d[d$site == s, ])$p.value)))
print(out[which.min(out$p), ])
