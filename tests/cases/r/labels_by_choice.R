#@ population Y[g] = Normal(mu[g], s)
#@ population B[g] = Bernoulli(q[g])

# expect two_texts: verified
two_texts <- function() {
  d <- read.csv("study.csv")
  d$g <- ifelse(d$age > 60, "a", "b")
  #@ assume sampled(d$y, Y, by = d$g)
  p <- t.test(y ~ g, d)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect factor_renamed: verified
factor_renamed <- function() {
  d <- read.csv("study.csv")
  d$arm <- factor(d$arm)
  d <- mutate(d, g = if_else(arm == "placebo", "b", arm))
  #@ assume sampled(d$y, Y, by = d$g)
  ps <- sapply(split(d$y, d$g), function(x) t.test(x)$p.value)
  #@ claim familywise(p.adjust(ps))
}

# expect other_level_renamed: verified
other_level_renamed <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$y, Y, by = d$g)
  d$g <- factor(d$g)
  d <- mutate(d, h = case_when(g == "c" ~ "other", TRUE ~ g))
  p <- t.test(d$y[d$h == "a"], d$y[d$h == "b"])$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect levels_pooled: refuted|unknown
levels_pooled <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$y, Y, by = d$g)
  d$g <- factor(d$g)
  d <- mutate(d, h = if_else(g == "c", "b", g))
  p <- t.test(d$y[d$h == "a"], d$y[d$h == "b"])$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect codes_of_base_r: unknown
codes_of_base_r <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$y, Y, by = d$g)
  d$g <- factor(d$g)
  d$h <- ifelse(d$g == "c", "other", d$g)
  p <- t.test(d$y[d$h == "a"], d$y[d$h == "b"])$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect by_the_outcome: refuted wrong-test
by_the_outcome <- function() {
  d <- read.csv("study.csv")
  d$arm <- factor(d$arm)
  d <- mutate(d, g = case_when(y > 3 ~ "a", TRUE ~ arm))
  #@ assume sampled(d$y, Y, by = d$g)
  p <- t.test(y ~ g, d)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect by_the_outcome_before_a_join: unknown
by_the_outcome_before_a_join <- function() {
  d <- read.csv("study.csv")
  d$g <- ifelse(d$y > 0, "a", "b")
  m <- merge(d, read.csv("sites.csv"))
  #@ assume sampled(m$y, Y, by = m$g)
  p <- t.test(y ~ g, m)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect by_the_outcome_before_scaling: unknown
by_the_outcome_before_scaling <- function() {
  d <- read.csv("study.csv")
  d$g <- ifelse(d$raw > 0, "a", "b")
  d$y <- as.vector(scale(d$raw))
  #@ assume sampled(d$y, Y, by = d$g)
  p <- t.test(y ~ g, d)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect answers_coded: verified
answers_coded <- function() {
  d <- read.csv("study.csv")
  d$hit <- as.integer(d$answer == "yes")
  #@ assume sampled(d$hit, B, by = d$g)
  x <- d$hit[d$g == "a"]
  p <- binom.test(sum(x), nrow(subset(d, g == "a")))$p.value
  #@ claim belief(proportion(B["a"]) != 0.5, p)
}

# expect codes_for_numbers: refuted|unknown
codes_for_numbers <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(as.integer(d$y), Y, by = d$g)
  p <- t.test(as.integer(factor(y)) ~ g, d)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}
