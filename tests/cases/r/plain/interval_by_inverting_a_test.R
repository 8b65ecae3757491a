# expect *: clean
grid <- seq(0, 1, by = .001)
keep <- sapply(grid, function(p0) binom.test(17, 40, p0)$p.value > .05)
range(grid[keep])
