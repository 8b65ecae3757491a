# expect <module>: flagged multiplicity
wells <- read.csv("wells.csv")
t.test(iron ~ village, data = tidy_up(subset(wells, month == "May")))$p.value < 0.05
t.test(iron ~ village, data = tidy_up(subset(wells, month == "June")))$p.value < 0.05
t.test(iron ~ village, data = tidy_up(subset(wells, month == "July")))$p.value < 0.05
t.test(iron ~ village, data = tidy_up(subset(wells, month == "March")))$p.value < 0.05
t.test(iron ~ village, data = tidy_up(subset(wells, month == "April")))$p.value < 0.05
