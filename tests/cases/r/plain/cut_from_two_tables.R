# expect *: flagged wrong-test
liver <- read.csv("liver.csv")
kidney <- read.csv("kidney.csv")
x <- liver$enzyme[1:20]
y <- kidney$enzyme[1:20]
t.test(x, y, paired = TRUE)
