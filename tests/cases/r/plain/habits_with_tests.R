wells <- read.csv("wells.csv")

# expect response_by_name: flagged multiplicity
response_by_name <- function() {
  for (metal in c("iron", "zinc", "lead", "tin"))
    if (anova(lm(get(metal) ~ village + depth, wells))[1, "Pr(>F)"] < 0.05) print(metal)
}

# expect letters_unadjusted: flagged multiplicity
letters_unadjusted <- function() cld(emmeans(lm(iron ~ village, wells), ~village), adjust = "none")

# expect pairs_from_elsewhere: clean
pairs_from_elsewhere <- function() ggboxplot(wells, "village", "iron") + stat_compare_means(comparisons = chosen_pairs)

# expect share_of_small_ones: clean
share_of_small_ones <- function() {
  ps <- sapply(wells, function(column) t.test(column)$p.value)
  print(sum(ps < 0.05) / length(ps))
}

# expect second_if_needed: flagged retest
second_if_needed <- function() {
  first <- t.test(iron ~ village, wells)$p.value
  print(ifelse(first < 0.05, first, wilcox.test(iron ~ village, wells)$p.value))
}

# expect drops_until_it_works: flagged retest
drops_until_it_works <- function() {
  kept <- wells
  while (cor.test(kept$depth, kept$iron)$p.value > 0.05) kept <- kept[-which.min(kept$iron), ]
}

# expect adds_a_survey: flagged optional-stopping
adds_a_survey <- function() {
  if (t.test(iron ~ village, wells)$p.value > 0.05) print(t.test(iron ~ village, rbind(wells, read.csv("more.csv"))))
}

# expect smaller_of_two: flagged selection
smaller_of_two <- function() print(pmin(t.test(wells$gain)$p.value, wilcox.test(wells$gain)$p.value))

# expect called_by_name: flagged pretest
called_by_name <- function() {
  chosen <- if (shapiro.test(wells$gain)$p.value < 0.05) "wilcox.test" else "t.test"
  print(do.call(chosen, list(wells$gain)))
}

# expect shown_by_a_flag: flagged pretest
shown_by_a_flag <- function() {
  all_normal <- TRUE
  for (part in split(wells$iron, wells$village)) if (shapiro.test(part)$p.value < 0.05) all_normal <- FALSE
  means <- oneway.test(iron ~ village, wells)
  ranks <- kruskal.test(iron ~ village, wells)
  cat(ifelse(all_normal, means$p.value, ranks$p.value))
}

# expect power_of_the_same_table: flagged observed-power
power_of_the_same_table <- function() {
  print(t.test(iron ~ village, wells))
  print(pwr.t.test(n = 30, d = cohen.d(iron ~ village, data = wells)$estimate))
}
