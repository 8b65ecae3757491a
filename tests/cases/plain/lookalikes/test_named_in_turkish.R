# expect *: clean
d <- read.csv("d.csv")
t.test(y ~ g, data = d) # bağımsız örneklem t testi
