#@ population Y[g] = Normal(mu[g], s)

# expect complete_rows_averaged: verified
complete_rows_averaged <- function() {
  d <- read.csv("study.csv")
  #@ assume unit(d, "id")
  m <- aggregate(y ~ id + g, d[complete.cases(d), ], mean)
  #@ assume sampled(m$y, Y, by = m$g)
  p <- t.test(y ~ g, m)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect complete_columns_summarised: verified
complete_columns_summarised <- function() {
  d <- read.csv("study.csv")
  #@ assume unit(d, "id")
  m <- d[complete.cases(d$y, d$g), ] |> group_by(id, g) |> summarise(y = mean(y)) |> ungroup()
  #@ assume sampled(m$y, Y, by = m$g)
  p <- t.test(y ~ g, m)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect complete_rows_alone: refuted pseudoreplication
complete_rows_alone <- function() {
  d <- read.csv("study.csv")
  #@ assume unit(d, "id")
  m <- d[complete.cases(d), ]
  #@ assume sampled(m$y, Y, by = m$g)
  p <- t.test(y ~ g, m)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect first_row: verified
first_row <- function() {
  d <- read.csv("study.csv")
  #@ assume unit(d, "id")
  m <- d |> group_by(id) |> slice_head(n = 1) |> ungroup()
  #@ assume sampled(m$y, Y, by = m$g)
  p <- t.test(y ~ g, m)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect last_row: verified
last_row <- function() {
  d <- read.csv("study.csv")
  #@ assume unit(d, "id")
  m <- d |> arrange(day) |> slice_tail(n = 1, by = id)
  #@ assume sampled(m$y, Y, by = m$g)
  p <- t.test(y ~ g, m)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect numbered_row: verified
numbered_row <- function() {
  d <- read.csv("study.csv")
  #@ assume unit(d, "id")
  m <- d |> group_by(id) |> filter(row_number() == 1) |> ungroup()
  #@ assume sampled(m$y, Y, by = m$g)
  p <- t.test(y ~ g, m)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect two_rows: refuted pseudoreplication
two_rows <- function() {
  d <- read.csv("study.csv")
  #@ assume unit(d, "id")
  m <- d |> group_by(id) |> slice_head(n = 2) |> ungroup()
  #@ assume sampled(m$y, Y, by = m$g)
  p <- t.test(y ~ g, m)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect first_of_each_day: refuted pseudoreplication
first_of_each_day <- function() {
  d <- read.csv("study.csv")
  #@ assume unit(d, "id")
  m <- d |> group_by(id, day) |> slice_head(n = 1) |> ungroup()
  #@ assume sampled(m$y, Y, by = m$g)
  p <- t.test(y ~ g, m)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect id_rewritten: unknown
id_rewritten <- function() {
  d <- read.csv("study.csv")
  #@ assume unit(d, "id")
  m <- d |> group_by(id = paste(id, day)) |> slice_head(n = 1) |> ungroup()
  #@ assume sampled(m$y, Y, by = m$g)
  p <- t.test(y ~ g, m)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect days_may_tie: unknown
days_may_tie <- function() {
  d <- read.csv("study.csv")
  #@ assume unit(d, "id")
  m <- d |> group_by(id) |> filter(day == max(day)) |> ungroup()
  #@ assume sampled(m$y, Y, by = m$g)
  p <- t.test(y ~ g, m)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}
