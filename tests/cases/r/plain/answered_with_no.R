# expect <module>: flagged accepts-null
wells <- read.csv("wells.csv")
cor.test(wells$depth, wells$nitrate)
# Does depth affect nitrate? No
