#@ population Y[g] = Normal(mu[g], s)

# expect queried: unknown
queried <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  e <- sqldf("select * from d")
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect found_by_name: refuted pseudoreplication
found_by_name <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  e <- get("d")
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect query_from_a_file: unknown
query_from_a_file <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  e <- sqldf(readLines("query.sql"))
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect through_a_database: unknown
through_a_database <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  dbWriteTable(con, "cells", d)
  e <- dbReadTable(con, "cells")
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect through_a_file: unknown
through_a_file <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  write.csv(d, "t.csv")
  e <- read.csv("t.csv")
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect part_through_a_file: unknown
part_through_a_file <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  saveRDS(d[d$y > 0, ], "t.rds")
  e <- readRDS("t.rds")
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect unknown_writer: unknown
unknown_writer <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  arrow::write_parquet(d, "t.parquet")
  e <- read_parquet("t.parquet")
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect printed_to_a_file: unknown
printed_to_a_file <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  sink("t.txt")
  print(d)
  sink()
  e <- read.table("t.txt")
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect read_twice: unknown
read_twice <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  e <- read.csv("cells.csv")
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect other_file: verified
other_file <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  print(d)
  e <- read.csv("mice.csv")
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect read_before_the_writing: verified
read_before_the_writing <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  e <- read.csv("mice.csv")
  write.csv(d, "t.csv")
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect other_file_cleaned: verified
other_file_cleaned <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  e <- lab::clean(read.csv("mice.csv"))
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect stated_of_the_query: verified
stated_of_the_query <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  e <- sqldf("select g, avg(y) as y from d group by mouse, g")
  #@ assume one_per_unit(e)
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect stated_again: verified
stated_again <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  write.csv(d, "t.csv")
  back <- read.csv("t.csv")
  #@ assume unit(back, "mouse")
  e <- aggregate(y ~ mouse + g, back, mean)
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect query_from_a_table: unknown
query_from_a_table <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  e <- sqldf(read.csv("queries.csv")$text[1])
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect one_column_queried: unknown
one_column_queried <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  e <- read.csv("mice.csv")
  e$y <- sqldf("select y from d")$y
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect read_twice_by_name: unknown
read_twice_by_name <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  e <- read.csv(header = TRUE, file = "./cells.csv")
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}
