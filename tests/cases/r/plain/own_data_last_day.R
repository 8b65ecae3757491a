# expect *: clean
kruskal.test(weight ~ Diet, data = subset(ChickWeight, Time == 21))
