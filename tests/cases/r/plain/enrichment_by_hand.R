# expect <module>: flagged multiplicity
p <- sapply(sets, function(s) phyper(sum(s %in% hits) - 1, length(s), 20000, 100, lower.tail = FALSE))
names(sets)[p < .05]
