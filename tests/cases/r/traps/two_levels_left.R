#@ population Y[arm] = Normal(mu[arm], s)

# expect third_left_out: verified
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
third_left_out <- function(d) {
  t.test(y ~ arm, droplevels(subset(d, arm != "c")))$p.value
}

# expect third_of_a_factor_left_out: verified
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
third_of_a_factor_left_out <- function(d) {
  d$arm <- factor(d$arm, levels = c("a", "b", "c"))
  t.test(y ~ arm, subset(d, arm != "c"))$p.value
}

# expect sorted_and_complete: verified
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
sorted_and_complete <- function(d) {
  t.test(y ~ arm, arrange(filter(d, !is.na(y)), id, .by_group = TRUE))$p.value
}

# expect named_one_left_out: refuted|unknown
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
named_one_left_out <- function(d) {
  t.test(y ~ arm, subset(d, arm != "b"))$p.value
}

# expect chosen_by_another_column: refuted|unknown
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
chosen_by_another_column <- function(d) {
  t.test(y ~ arm, subset(d, site != "c"))$p.value
}

# expect named_one_is_no_level: refuted|unknown
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
named_one_is_no_level <- function(d) {
  d$arm <- factor(d$arm, levels = c("a", "c", "d"))
  t.test(y ~ arm, d)$p.value
}

# expect levels_from_a_file: refuted|unknown
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
levels_from_a_file <- function(d) {
  d$arm <- factor(d$arm, levels = readLines("arms.txt"))
  t.test(y ~ arm, d)$p.value
}

# expect some_rows: refuted|unknown
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
some_rows <- function(d) {
  t.test(y ~ arm, d[51:150, ])$p.value
}

# expect own_levels_reversed: verified
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
own_levels_reversed <- function(d) {
  d$arm <- factor(d$arm, levels = rev(sort(unique(d$arm))))
  t.test(y ~ arm, d)$p.value
}

# expect releveled_by_forcats: verified
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
releveled_by_forcats <- function(d) {
  t.test(y ~ arm, mutate(d, arm = forcats::fct_relevel(arm, "b")))$p.value
}
