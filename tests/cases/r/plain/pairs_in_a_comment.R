# expect <module>: flagged wrong-test
# Pulse of six runners before and after a race
x <- c(62, 65, 71, 58, 64, 66)
y <- c(74, 76, 85, 69, 74, 79)
t.test(x, y)
