# expect *: clean
d <- read.csv("leaves.csv")
pairs <- dunnTest(area ~ feed, data = d, method = "bh")$res
cldList(P.adj ~ Comparison, data = pairs)
