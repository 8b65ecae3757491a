# expect-text: one_per_unit(
#@ population Y[g] = Normal(mu[g], s)
#@ population Z = Normal(m, s)

# expect at_random: unknown
#@ requires unit(d, "mouse")
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
at_random <- function(d) {
  e <- sample_n(d, 20)
  #@ assume sampled(e$y, Y, by = e$g)
  t.test(y ~ g, e)$p.value
}

# expect distinct_rows: unknown
#@ requires unit(d, "mouse")
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
distinct_rows <- function(d) {
  e <- unique(d)
  #@ assume sampled(e$y, Y, by = e$g)
  t.test(y ~ g, e)$p.value
}

# expect three_each: refuted pseudoreplication
#@ requires unit(d, "mouse")
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
three_each <- function(d) {
  e <- d |> group_by(mouse) |> slice_head(n = 3) |> ungroup()
  #@ assume sampled(e$y, Y, by = e$g)
  t.test(y ~ g, e)$p.value
}

# expect several_values: unknown
#@ requires unit(d, "mouse")
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
several_values <- function(d) {
  e <- d |> group_by(mouse, g) |> reframe(y = range(y))
  #@ assume sampled(e$y, Y, by = e$g)
  t.test(y ~ g, e)$p.value
}

# expect residuals_of: unknown
#@ requires unit(d, "mouse")
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
residuals_of <- function(d) {
  e <- data.frame(y = resid(lm(y ~ x, d)), g = d$g)
  #@ assume sampled(e$y, Y, by = e$g)
  t.test(y ~ g, e)$p.value
}

# expect one_value: verified
#@ requires unit(d, "mouse")
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
one_value <- function(d) {
  e <- d |> group_by(mouse, g) |> reframe(y = mean(y))
  #@ assume sampled(e$y, Y, by = e$g)
  t.test(y ~ g, e)$p.value
}

# expect stated_of_table: verified
#@ requires unit(d, "mouse")
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
stated_of_table <- function(d) {
  e <- d |> group_by(mouse) |> slice_head(n = 1) |> ungroup()
  #@ assume one_per_unit(e)
  #@ assume sampled(e$y, Y, by = e$g)
  t.test(y ~ g, e)$p.value
}

# expect stated_of_rows: verified
#@ requires unit(d, "mouse")
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
stated_of_rows <- function(d) {
  e <- d[d$day == 0, ]
  #@ assume one_per_unit(e)
  #@ assume sampled(e$y, Y, by = e$g)
  t.test(y ~ g, e)$p.value
}

# expect stated_of_other_rows: refuted pseudoreplication
#@ requires unit(d, "mouse")
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
stated_of_other_rows <- function(d) {
  #@ assume one_per_unit(d[d$day == 0, ])
  e <- d
  #@ assume sampled(e$y, Y, by = e$g)
  t.test(y ~ g, e)$p.value
}

# expect first_rows: verified
#@ requires unit(d, "mouse")
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
first_rows <- function(d) {
  e <- d[!duplicated(d$mouse), ]
  #@ assume sampled(e$y, Y, by = e$g)
  t.test(y ~ g, e)$p.value
}

# expect means_repeated: unknown
#@ requires unit(d, "mouse")
#@ ensures belief(mean(Z) != 0, result)
means_repeated <- function(d) {
  v <- tapply(d$y, d$mouse, mean)[d$mouse]
  #@ assume sampled(v, Z)
  t.test(v)$p.value
}

# expect means_by_slide: unknown
#@ requires unit(d, "mouse")
#@ ensures belief(mean(Z) != 0, result)
means_by_slide <- function(d) {
  v <- tapply(d$y, d$slide, mean)
  #@ assume sampled(v, Z)
  t.test(v)$p.value
}

# expect means: verified
#@ requires unit(d, "mouse")
#@ ensures belief(mean(Z) != 0, result)
means <- function(d) {
  v <- tapply(d$y, d$mouse, mean)
  #@ assume sampled(v, Z)
  t.test(v)$p.value
}

# expect stated_of_vector: verified
#@ requires unit(d, "mouse")
#@ ensures belief(mean(Z) != 0, result)
stated_of_vector <- function(d) {
  v <- per_mouse(d)
  #@ assume one_per_unit(v)
  #@ assume sampled(v, Z)
  t.test(v)$p.value
}
