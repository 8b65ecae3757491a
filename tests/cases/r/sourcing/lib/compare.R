source("lib/compare.R")
compare <- function(d, column) t.test(d[[column]] ~ d$arm)$p.value
