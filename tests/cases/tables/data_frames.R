#@ population Y[arm] = Normal(mu[arm], var)
#@ define trial(d) = sampled(d$y, Y, by = d$arm)
#@ define differs = mean(Y["new"]) != mean(Y["old"])

# expect by_formula: verified
#@ requires trial(d)
#@ ensures belief(differs, result)
by_formula <- function(d) t.test(y ~ arm, data = d)$p.value

# expect by_mask: verified
#@ requires trial(d)
#@ ensures belief(differs, result)
by_mask <- function(d) t.test(d$y[d$arm == "new"], subset(d, arm == "old")$y)$p.value

# expect by_dplyr: verified
#@ requires trial(d)
#@ ensures belief(differs, result)
by_dplyr <- function(d) t.test(d |> filter(arm == "new") |> pull(y), d[d$arm == "old", "y"])$p.value

# expect other_rows: refuted
#@ requires trial(d)
#@ ensures belief(differs, result)
other_rows <- function(d) t.test(y ~ arm, data = d[d$arm != "new", ])$p.value

# expect three_groups: refuted untested-claim
#@ requires trial(d)
#@ ensures belief(differs, result)
three_groups <- function(d) oneway.test(y ~ arm, data = d)$p.value

# expect chosen_by_outcome: refuted
#@ requires trial(d)
#@ ensures belief(differs, result)
chosen_by_outcome <- function(d) t.test(y ~ arm, data = subset(d, y < 9))$p.value

# expect pairs: verified
#@ requires trial(d)
#@ ensures familywise(result)
pairs <- function(d) pairwise.t.test(d$y, d$arm)$p.value

# expect pairs_unadjusted: refuted multiplicity
#@ requires trial(d)
#@ ensures familywise(result)
pairs_unadjusted <- function(d) pairwise.t.test(d$y, d$arm, p.adjust.method = "none")$p.value

# expect repeated: refuted pseudoreplication
#@ requires trial(d) && unit(d, "mouse")
#@ ensures belief(differs, result)
repeated <- function(d) t.test(y ~ arm, data = d)$p.value

# expect averaged: verified
#@ requires unit(d, "mouse")
#@ ensures belief(differs, result)
averaged <- function(d) {
  mice <- aggregate(y ~ mouse + arm, d, mean)
  #@ assume trial(mice)
  t.test(y ~ arm, data = mice)$p.value
}

# expect summarised: verified
#@ requires unit(d, "mouse")
#@ ensures belief(differs, result)
summarised <- function(d) {
  mice <- d |> group_by(mouse, arm) |> summarise(y = mean(y), .groups = "drop")
  #@ assume trial(mice)
  t.test(y ~ arm, data = mice)$p.value
}

# expect summarised_by_slice: refuted pseudoreplication
#@ requires unit(d, "mouse")
#@ ensures belief(differs, result)
summarised_by_slice <- function(d) {
  slices <- d |> group_by(mouse, slice, arm) |> summarise(y = mean(y), .groups = "drop")
  #@ assume trial(slices)
  t.test(y ~ arm, data = slices)$p.value
}

# expect averaged_by_slice: refuted pseudoreplication
#@ requires unit(d, "mouse")
#@ ensures belief(differs, result)
averaged_by_slice <- function(d) {
  slices <- aggregate(y ~ mouse + slice + arm, d, mean)
  #@ assume trial(slices)
  t.test(y ~ arm, data = slices)$p.value
}

# expect merged: refuted pseudoreplication
#@ requires unit(d, "mouse")
#@ ensures belief(differs, result)
merged <- function(d, mice) {
  cells <- merge(d, mice)
  #@ assume trial(cells)
  t.test(y ~ arm, data = cells)$p.value
}

# expect made_wide: verified
#@ requires unit(d, "mouse")
#@ ensures belief(differs, result)
made_wide <- function(d) {
  mice <- pivot_wider(d, id_cols = c(mouse, arm), names_from = day, values_from = size)
  #@ assume trial(mice)
  t.test(y ~ arm, data = mice)$p.value
}

# expect one_row_each: verified
#@ requires unit(d, "mouse")
#@ ensures belief(differs, result)
one_row_each <- function(d) {
  mice <- distinct(d, mouse, .keep_all = TRUE)
  #@ assume trial(mice)
  t.test(y ~ arm, data = mice)$p.value
}
