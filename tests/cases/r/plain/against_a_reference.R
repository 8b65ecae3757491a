# expect *: clean
d <- read.csv("d.csv")
r <- d %>% t_test(y ~ g, ref.group = "ctl")
r
filter(r, p.adj < .05)
