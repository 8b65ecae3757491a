# expect *: clean
d <- read.csv("study.csv")
p <- c(t.test(a ~ g, d)$p.value, t.test(b ~ g, d)$p.value, t.test(c ~ g, d)$p.value)
if (2 * mean(p) < .05) print("significant overall")
