# expect <module>: flagged optional-stopping
d <- read.csv("d.csv")
for (day in sort(unique(d$day))) { s <- d[d$day <= day, ]; if (prop.test(table(s$g, s$conv))$p.value < 0.05) { print(day); break } }
