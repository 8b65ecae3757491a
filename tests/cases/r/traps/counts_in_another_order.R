#@ population C = Categorical(p1, p2, p3)
#@ population Expected = Categorical(0.5, 0.3, 0.2)

# expect reordered: unknown
reordered <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(table(d$kind), C)
  p <- chisq.test(table(factor(d$kind, levels = c("c", "b", "a"))), p = c(0.5, 0.3, 0.2))$p.value
  #@ claim belief(C != Expected, p)
}

# expect stated_in_that_order: verified
stated_in_that_order <- function() {
  d <- read.csv("study.csv")
  d$kind <- factor(d$kind, levels = c("c", "b", "a"))
  #@ assume sampled(table(d$kind), C)
  p <- chisq.test(table(d$kind), p = c(0.5, 0.3, 0.2))$p.value
  #@ claim belief(C != Expected, p)
}
