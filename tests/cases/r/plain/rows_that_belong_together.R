# expect stacked_groups: clean
# expect modelled_as_repeated: flagged pseudoreplication
# expect drawn_apart: flagged wrong-test
# expect drawn_together: clean
# expect letters_left_raw: flagged multiplicity
# expect tail_from_a_plot: flagged data-driven-tail
# expect adjusted_within_each_site: clean
library(dplyr)
library(tidyr)

stacked_groups <- function() {
  long <- read.csv("one_column_for_each_field.csv") %>% gather(field)
  print(kruskal.test(value ~ field, data = long))
}

modelled_as_repeated <- function() {
  runs <- read.csv("runs.csv")
  print(summary(aov(seconds ~ solver + Error(puzzle), data = runs)))
  print(kruskal.test(memory ~ solver, data = runs))
}

drawn_apart <- function() {
  shops <- read.csv("shops.csv")
  spring <- shops$spring[sample(nrow(shops), 40)]
  autumn <- shops$autumn[sample(nrow(shops), 40)]
  print(t.test(spring, autumn, paired = TRUE))
}

drawn_together <- function() {
  shops <- read.csv("shops.csv")
  drawn <- sample(nrow(shops), 40)
  print(t.test(shops$spring[drawn], shops$autumn[drawn], paired = TRUE))
}

letters_left_raw <- function() {
  plots <- read.csv("plots.csv")
  means <- emmeans::emmeans(lm(yield ~ variety, data = plots), ~variety)
  print(emmeans::CLD(means, adjust = "none"))
}

tail_from_a_plot <- function() {
  flats <- read.csv("flats.csv")
  # The hypothesis is one-sided because the box plots set the two districts apart.
  print(t.test(rent ~ district, data = flats, alternative = "less"))
}

adjusted_within_each_site <- function() {
  lower_half <- function(samples, site) {
    p <- Hmisc::rcorr(as.matrix(samples))$P
    tibble(site = site, p = as.numeric(p[which(lower.tri(p), arr.ind = TRUE)]))
  }
  both <- bind_rows(lower_half(read.csv("north.csv"), "north"), lower_half(read.csv("south.csv"), "south"))
  print(both %>% group_by(site) %>% mutate(q = p.adjust(p, method = "fdr"), is_found = q < 0.05))
}
