# expect *: clean
d <- read.csv("study.csv")
r <- somepkg::games_howell(d$y, d$g)
r[r$p.value < .05, ]
