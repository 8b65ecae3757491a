#@ population C = Categorical(p1, p2, p3)
#@ population Even = Categorical(1/3, 1/3, 1/3)
#@ population Usual = Categorical(0.5, 0.3, 0.2)

# expect even: verified
even <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$kind, C)
  p <- chisq.test(table(d$kind))$p.value
  #@ claim belief(C != Even, p)
}

# expect as_a_factor: verified
as_a_factor <- function() {
  d <- read.csv("study.csv")
  d$kind <- factor(d$kind)
  #@ assume sampled(d$kind, C)
  p <- chisq.test(table(d$kind))$p.value
  #@ claim belief(C != Even, p)
}

# expect level_left_empty: unknown
level_left_empty <- function() {
  d <- read.csv("study.csv")
  d$kind <- factor(d$kind)
  d <- d[d$kind != "other", ]
  #@ assume sampled(d$kind, C)
  p <- chisq.test(table(d$kind))$p.value
  #@ claim belief(C != Even, p)
}

# expect levels_given: unknown
levels_given <- function() {
  d <- read.csv("study.csv")
  d$kind <- factor(d$kind, levels = c("a", "b", "c", "none"))
  #@ assume sampled(d$kind, C)
  p <- chisq.test(table(d$kind))$p.value
  #@ claim belief(C != Even, p)
}

# expect shares_in_some_order: unknown
shares_in_some_order <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$kind, C)
  p <- chisq.test(table(d$kind), p = c(0.5, 0.3, 0.2))$p.value
  #@ claim belief(C != Usual, p)
}

# expect category_left_out: refuted|unknown
category_left_out <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$kind, C)
  p <- chisq.test(table(d$kind[d$kind != "a"]))$p.value
  #@ claim belief(C != Even, p)
}

# expect subgroup: refuted|unknown
subgroup <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$kind, C)
  p <- chisq.test(table(d$kind[d$age > 60]))$p.value
  #@ claim belief(C != Even, p)
}

# expect repeated_subjects: refuted pseudoreplication
repeated_subjects <- function() {
  d <- read.csv("study.csv")
  #@ assume unit(d, "id")
  #@ assume sampled(d$kind, C)
  p <- chisq.test(table(d$kind))$p.value
  #@ claim belief(C != Even, p)
}
