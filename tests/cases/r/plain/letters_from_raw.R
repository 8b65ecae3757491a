# expect *: refuted multiplicity
d <- read.csv("leaves.csv")
pairs <- dunnTest(area ~ feed, data = d, method = "bh")$res
cldList(P.unadj ~ Comparison, data = pairs)
