#@ population Y[g] = Normal(mu[g], s)

# expect pasted_across: unknown
pasted_across <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  d <- mutate(d, across(where(is.character), ~ paste(.x, slide)))
  e <- aggregate(y ~ mouse + g, d, mean)
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect pasted_by_name: unknown
pasted_by_name <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  d <- mutate(d, across(c(mouse), ~ paste(.x, slide)))
  e <- aggregate(y ~ mouse + g, d, mean)
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect pasted: unknown
pasted <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  d$mouse <- paste(d$mouse, d$slide)
  e <- aggregate(y ~ mouse + g, d, mean)
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect made_distinct: unknown
made_distinct <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  d$mouse <- make.unique(d$mouse)
  e <- aggregate(y ~ mouse + g, d, mean)
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect numbered: unknown
numbered <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  d$mouse <- paste(d$mouse, 1:2)
  e <- aggregate(y ~ mouse + g, d, mean)
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect after_a_join: refuted pseudoreplication
after_a_join <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  d <- merge(d, read.csv("diets.csv"))
  d$mouse <- d$slide
  e <- aggregate(y ~ mouse + g, d, mean)
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect united: unknown
united <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  d <- tidyr::unite(d, "mouse", mouse, slide)
  e <- aggregate(y ~ mouse + g, d, mean)
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect by_unknown_code: unknown
by_unknown_code <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  d <- lab::clean(d)
  e <- aggregate(y ~ mouse + g, d, mean)
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect first_of_each: unknown
first_of_each <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  d <- mutate(d, across(where(is.character), ~ paste(.x, slide)))
  e <- d[!duplicated(d$mouse), ]
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect made_a_factor: verified
made_a_factor <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  d$mouse <- factor(d$mouse)
  e <- aggregate(y ~ mouse + g, d, mean)
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect trimmed: verified
trimmed <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  d$mouse <- toupper(trimws(d$mouse))
  e <- aggregate(y ~ mouse + g, d, mean)
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect prefixed: verified
prefixed <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  d$mouse <- paste0("m", d$mouse)
  e <- aggregate(y ~ mouse + g, d, mean)
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect converted_across: verified
converted_across <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  d <- mutate(d, across(where(is.character), as.factor))
  e <- aggregate(y ~ mouse + g, d, mean)
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect trimmed_across: verified
trimmed_across <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  d <- mutate(d, across(where(is.character), ~ trimws(.x)))
  e <- aggregate(y ~ mouse + g, d, mean)
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect other_columns: verified
other_columns <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  d <- mutate(d, across(c(y, z), ~ .x / size))
  e <- aggregate(y ~ mouse + g, d, mean)
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect joined: verified
joined <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  d <- merge(read.csv("diets.csv"), d, by = "mouse")
  e <- aggregate(y ~ mouse + g, d, mean)
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect made_long: verified
made_long <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  d <- pivot_longer(d, c(a, b), names_to = "g", values_to = "y")
  e <- aggregate(y ~ mouse + g, d, mean)
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect complete_rows: verified
complete_rows <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  d <- na.omit(d)
  e <- aggregate(y ~ mouse + g, d, mean)
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect filled: verified
filled <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  d[is.na(d)] <- 0
  e <- aggregate(y ~ mouse + g, d, mean)
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect numbered_and_summarised: refuted pseudoreplication
numbered_and_summarised <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  d <- mutate(d, mouse = row_number())
  e <- d |> group_by(mouse, g) |> summarise(y = mean(y)) |> ungroup()
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect replaced_and_summarised: refuted pseudoreplication
replaced_and_summarised <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  d$mouse <- d$slide
  e <- d |> group_by(mouse, g) |> summarise(y = mean(y)) |> ungroup()
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect trimmed_and_summarised: verified
trimmed_and_summarised <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  d$mouse <- trimws(d$mouse)
  e <- d |> group_by(mouse, g) |> summarise(y = mean(y)) |> ungroup()
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect some_columns: verified
some_columns <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  d <- select(d, mouse, g, y)
  e <- aggregate(y ~ mouse + g, d, mean)
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect other_column_separated: verified
other_column_separated <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  d <- tidyr::separate(d, slide, c("plate", "well"))
  e <- aggregate(y ~ mouse + g, d, mean)
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect all_made_factors: verified
all_made_factors <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  d <- mutate_if(d, is.character, as.factor)
  e <- aggregate(y ~ mouse + g, d, mean)
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect levels_merged_afterwards: unknown
levels_merged_afterwards <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  e <- aggregate(y ~ mouse + g, d, mean)
  e <- mutate(e, across(where(is.character), ~ substr(.x, 1, 1)))
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect made_factors_afterwards: verified
made_factors_afterwards <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  e <- aggregate(y ~ mouse + g, d, mean)
  e <- mutate(e, across(where(is.character), as.factor))
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect rounded_afterwards: verified
rounded_afterwards <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  e <- aggregate(y ~ mouse + g, d, mean)
  e <- mutate(e, across(c(z), ~ round(.x, 2)))
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}

# expect stated_again: verified
stated_again <- function() {
  d <- read.csv("cells.csv")
  #@ assume unit(d, "mouse")
  d <- lab::clean(d)
  #@ assume unit(d, "mouse")
  e <- aggregate(y ~ mouse + g, d, mean)
  #@ assume sampled(e$y, Y, by = e$g)
  p <- t.test(y ~ g, e)$p.value
  #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
}
