wells <- read.csv("wells.csv")

# expect three_occasions: flagged wrong-test
three_occasions <- function() {
  long <- pivot_longer(wells, c(before, during, after), names_to = "stage", values_to = "level")
  print(kruskal.test(level ~ stage, long))
}

# expect joined_by_lines: flagged wrong-test
joined_by_lines <- function() {
  ggpaired(pivot_longer(wells, c(before, after)), "name", "value") + stat_compare_means()
}

# expect paired_only_afterwards: flagged wrong-test
paired_only_afterwards <- function() {
  print(oneway.test(flow ~ pump, wells))
  print(pairwise.t.test(wells$flow, wells$pump, paired = TRUE))
}

# expect change_as_association: flagged wrong-test
change_as_association <- function() print(chisq.test(table(wells$safe_before, wells$safe_after)))

# expect sums_as_counts: flagged wrong-test
sums_as_counts <- function() print(chisq.test(xtabs(price ~ village + pump, data = wells)))

# expect typed_and_fitted: flagged wrong-test
typed_and_fitted <- function() {
  level <- c(0.4, -1.2, 0.8, 0.1, -0.3, 1.5, -0.7)
  print(ks.test(level, "pnorm", mean = mean(level), sd = sd(level)))
}

# expect crossed_over: clean
crossed_over <- function() {
  with_filter <- ifelse(wells$order == "filter first", wells$x, wells$y)
  without <- ifelse(wells$order == "filter last", wells$x, wells$y)
  print(wilcox.test(with_filter, without, paired = TRUE))
}

# expect distances_in_a_column: flagged pseudoreplication
distances_in_a_column <- function() print(wilcox.test(bray_curtis ~ village, data = read.csv("pairs.csv")))

# expect means_of_subsamples: flagged pseudoreplication
means_of_subsamples <- function() {
  means <- c()
  for (i in 1:500) means <- c(means, mean(sample(wells$iron, 20)))
  print(t.test(means, mu = 2))
}

# expect first_column_of_boot: flagged pseudoreplication
first_column_of_boot <- function() print(t.test(boot(wells$iron, function(x, i) median(x[i]), R = 500)$t[, 1]))

# expect sizes_above_zero: flagged wrong-test
sizes_above_zero <- function() print(wilcox.test(abs(wells$gain), mu = 0))

# expect tests_of_the_matrix: flagged wrong-test
tests_of_the_matrix <- function() {
  r <- cor(wells)
  print(cor.test(r[, 1], r[, 2]))
}

# expect whichever_design_it_is: clean
whichever_design_it_is <- function(x, y, design) {
  if (has_pairs(design)) print(t.test(x, y, paired = TRUE))
  if (has_groups(design)) print(t.test(x, y))
}

# expect letters_of_agricolae: flagged multiplicity
letters_of_agricolae <- function() print(agricolae::kruskal(wells$iron, wells$village))
