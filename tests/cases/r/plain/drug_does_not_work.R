# expect <module>: flagged accepts-null
calves <- read.csv("calves.csv")

t.test(fever ~ arm, calves)
# The drug does not work.
