# expect tables_bound_together: refuted multiplicity
# expect tables_adjusted: clean
# expect column_in_each_round: refuted multiplicity
# expect nested_by_farm: refuted multiplicity
# expect one_model: clean
library(dplyr)

tables_bound_together <- function() {
  soil <- read.csv("soil.csv")
  all <- NULL
  for (metal in names(soil)) all <- rbind(all, as.data.frame(anova(lm(soil[[metal]] ~ field * depth, soil))))
  print(all[all$`Pr(>F)` < 0.05, ])
}

tables_adjusted <- function() {
  soil <- read.csv("soil.csv")
  all <- NULL
  for (metal in names(soil)) all <- rbind(all, as.data.frame(anova(lm(soil[[metal]] ~ field * depth, soil))))
  print(all[p.adjust(all$`Pr(>F)`) < 0.05, ])
}

column_in_each_round <- function() {
  soil <- read.csv("soil.csv")
  for (metal in names(soil)) print(anova(lm(soil[[metal]] ~ field * depth, soil))$`Pr(>F)` < 0.05)
}

nested_by_farm <- function() {
  models <- read.csv("soil.csv") %>% nest_by(farm) %>% mutate(fit = list(lm(crop ~ zinc, data = data)))
  print(models %>% reframe(broom::tidy(fit)) %>% filter(p.value < 0.05))
}

one_model <- function() {
  soil <- read.csv("soil.csv")
  print(t.test(crop ~ tilled, soil))
  print(anova(lm(crop ~ field * depth, soil))$`Pr(>F)` < 0.05)
}
