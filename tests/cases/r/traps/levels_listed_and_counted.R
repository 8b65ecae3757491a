#@ population Y[arm] = Normal(mu[arm], s)

# expect by_levels: verified
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures familywise(result)
by_levels <- function(d) {
  d$arm <- factor(d$arm, levels = c("low", "mid", "high"))
  sapply(split(d$y, d$arm), function(v) t.test(v)$p.value) * nlevels(d$arm)
}

# expect by_levels_that_occur: verified
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures familywise(result)
by_levels_that_occur <- function(d) {
  d$arm <- factor(d$arm, levels = c("low", "mid", "high"))
  sapply(split(d$y, d$arm), function(v) t.test(v)$p.value) * nlevels(factor(d$arm))
}

# expect by_distinct_labels: verified
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures familywise(result)
by_distinct_labels <- function(d) {
  d$arm <- factor(d$arm, levels = c("low", "mid", "high"))
  sapply(split(d$y, d$arm), function(v) t.test(v)$p.value) * dplyr::n_distinct(d$arm)
}

# expect by_pairs: verified
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures familywise(result)
by_pairs <- function(d) {
  low <- d$y[d$arm == "low"]
  d$arm <- factor(d$arm, levels = c("low", "mid", "high"))
  pairwise.t.test(d$y, d$arm, p.adjust.method = "none")$p.value * choose(nlevels(d$arm), 2)
}

# expect by_too_few: refuted
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures familywise(result)
by_too_few <- function(d) {
  d$arm <- factor(d$arm, levels = c("low", "mid", "high"))
  sapply(split(d$y, d$arm), function(v) t.test(v)$p.value) * 2
}

# expect of_the_old_table: refuted|unknown
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures familywise(result)
of_the_old_table <- function(d) {
  old <- d
  d$arm <- factor(d$arm, levels = c("low", "mid", "high"))
  sapply(split(old$y, old$arm), function(v) t.test(v)$p.value) * nlevels(d$arm)
}

# expect of_the_old_table_by_a_formula: refuted|unknown
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures familywise(result)
of_the_old_table_by_a_formula <- function(d) {
  old <- d
  d$arm <- factor(d$arm, levels = c("low", "mid", "high"))
  aggregate(y ~ arm, old, function(v) t.test(v)$p.value)$y * 3
}

# expect of_the_old_table_by_groups: refuted|unknown
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures familywise(result)
of_the_old_table_by_groups <- function(d) {
  old <- d
  d$arm <- factor(d$arm, levels = c("low", "mid", "high"))
  summarise(group_by(old, arm), p = t.test(y)$p.value)$p * 3
}

# expect of_kept_levels: refuted|unknown
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures familywise(result)
of_kept_levels <- function(d) {
  arms <- unique(d$arm)
  y <- split(d$y, d$arm)
  d$arm <- factor(d$arm, levels = c("low", "mid", "high"))
  sapply(y, function(v) t.test(v)$p.value) * 3
}

# expect first_level_dropped: refuted|unknown
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures belief(mean(Y["low"]) != 0, result)
first_level_dropped <- function(d) {
  d$arm <- factor(d$arm, levels = c("low", "mid", "high"))
  rest <- droplevels(d[d$arm != "low", ])
  t.test(d$y[d$arm == levels(rest$arm)[1]])$p.value
}
