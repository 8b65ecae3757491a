#@ population Y[g] = Normal(mu[g], s)

# expect either_side: unknown
either_side <- function() {
  d <- read.csv("mice.csv")
  #@ assume sampled(d$y, Y, by = d$g)
  d$g <- factor(d$g)
  d$g <- ifelse(d$g == "a", d$g, d$g)
  p <- t.test(d$y[d$g == "a"], d$y[d$g == "b"])$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect one_side: unknown
one_side <- function() {
  d <- read.csv("mice.csv")
  #@ assume sampled(d$y, Y, by = d$g)
  d$g <- factor(d$g)
  d$g <- ifelse(d$g == "a", "a", d$g)
  p <- t.test(d$y[d$g == "a"], d$y[d$g == "b"])$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect bound_as_a_matrix: unknown
bound_as_a_matrix <- function() {
  d <- read.csv("mice.csv")
  #@ assume sampled(d$y, Y, by = d$g)
  d$g <- factor(d$g)
  d$g <- cbind(d$g, d$id)[, 1]
  p <- t.test(d$y[d$g == "a"], d$y[d$g == "b"])$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect joined_to_nothing: unknown
joined_to_nothing <- function() {
  d <- read.csv("mice.csv")
  #@ assume sampled(d$y, Y, by = d$g)
  d$g <- factor(d$g)
  d$g <- c(character(0), d$g)
  p <- t.test(d$y[d$g == "a"], d$y[d$g == "b"])$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect stored_in_texts: unknown
stored_in_texts <- function() {
  d <- read.csv("mice.csv")
  #@ assume sampled(d$y, Y, by = d$g)
  d$g <- factor(d$g)
  h <- character(nrow(d))
  h[] <- d$g
  d$g <- h
  p <- t.test(d$y[d$g == "a"], d$y[d$g == "b"])$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect stripped: unknown
stripped <- function() {
  d <- read.csv("mice.csv")
  #@ assume sampled(d$y, Y, by = d$g)
  d$g <- factor(d$g)
  d$g <- unclass(d$g)
  p <- t.test(d$y[d$g == "a"], d$y[d$g == "b"])$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect as_numbers: unknown
as_numbers <- function() {
  d <- read.csv("mice.csv")
  #@ assume sampled(d$y, Y, by = d$g)
  d$g <- factor(d$g)
  d$g <- as.numeric(d$g)
  p <- t.test(d$y[d$g == "a"], d$y[d$g == "b"])$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect labels_chosen: verified
labels_chosen <- function() {
  d <- read.csv("mice.csv")
  #@ assume sampled(d$y, Y, by = d$g)
  d$g <- factor(d$g)
  d$h <- ifelse(d$g == "a", "first", "other")
  p <- t.test(d$y[d$g == "a"], d$y[d$g == "b"])$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}
