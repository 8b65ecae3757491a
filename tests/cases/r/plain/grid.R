# expect *: flagged multiplicity
d <- read.csv("study.csv")
grid <- expand.grid(x = names(d)[1:5], y = names(d)[6:9], stringsAsFactors = FALSE)
grid$p <- mapply(function(x, y) cor.test(d[[x]], d[[y]])$p.value, grid$x, grid$y)
grid[grid$p < 0.05, ]
