# expect *: flagged pseudoreplication
kruskal.test(weight ~ Diet, data = ChickWeight)
