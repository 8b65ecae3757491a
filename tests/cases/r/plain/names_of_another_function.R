plots <- read.csv("plots.csv")

gain <- function(x, y) {
  gap <- x - y
  mean(gap)
}

# expect compare: clean
compare <- function(x, y) print(wilcox.test(x, y))

# expect <module>: clean
t.test(plots$watered, plots$unwatered)
