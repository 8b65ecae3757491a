#@ population Y[g] = Normal(mu[g], s)

# expect by_a_package: unknown
by_a_package <- function() {
  d <- read.csv("study.csv")
  #@ assume unit(d, "id")
  lab::export_workspace()
  m <- read.csv("export.csv")
  #@ assume sampled(m$y, Y, by = m$g)
  p <- t.test(y ~ g, m)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect by_another_program: unknown
by_another_program <- function() {
  d <- read.csv("study.csv")
  #@ assume unit(d, "id")
  system("python tidy.py")
  m <- read.csv("export.csv")
  #@ assume sampled(m$y, Y, by = m$g)
  p <- t.test(y ~ g, m)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect copied_beforehand: unknown
copied_beforehand <- function() {
  file.copy("study.csv", "copy.csv")
  d <- read.csv("study.csv")
  #@ assume unit(d, "id")
  m <- read.csv("copy.csv")
  #@ assume sampled(m$y, Y, by = m$g)
  p <- t.test(y ~ g, m)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect set_up_beforehand: verified
set_up_beforehand <- function() {
  lab::set_up()
  d <- read.csv("study.csv")
  #@ assume unit(d, "id")
  m <- read.csv("mice.csv")
  #@ assume sampled(m$y, Y, by = m$g)
  p <- t.test(y ~ g, m)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

writer <- function() {
  d <- read.csv("study.csv")
  #@ assume unit(d, "id")
  write.csv(d, file = "tidy.csv")
}

# expect reader: unknown
reader <- function() {
  m <- read.csv("./tidy.csv")
  #@ assume sampled(m$y, Y, by = m$g)
  p <- t.test(y ~ g, m)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect reader_that_averages: verified
reader_that_averages <- function() {
  d <- read.csv("tidy.csv")
  #@ assume unit(d, "id")
  m <- aggregate(y ~ id + g, d, mean)
  #@ assume sampled(m$y, Y, by = m$g)
  p <- t.test(y ~ g, m)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect reader_of_another_file: verified
reader_of_another_file <- function() {
  m <- read.csv("mice.csv")
  #@ assume sampled(m$y, Y, by = m$g)
  p <- t.test(y ~ g, m)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect copied_by_a_second_reading: unknown
copied_by_a_second_reading <- function() {
  d <- read.csv("study.csv")
  #@ assume unit(d, "id")
  write.csv(read.csv("study.csv"), "copy.csv")
  m <- read.csv("copy.csv")
  #@ assume sampled(m$y, Y, by = m$g)
  p <- t.test(y ~ g, m)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}
