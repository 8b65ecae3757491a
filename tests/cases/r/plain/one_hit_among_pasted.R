# expect <module>: flagged multiplicity
wells <- read.csv("wells.csv")
t.test(iron ~ village, data = wells)
t.test(zinc ~ village, data = wells)
t.test(lead ~ village, data = wells) # significant
t.test(salt ~ village, data = wells)
t.test(lime ~ village, data = wells)
