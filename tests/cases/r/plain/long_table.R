# expect *: flagged multiplicity
d <- read.csv("study.csv")
d %>%
  pivot_longer(-arm, names_to = "outcome") %>%
  group_by(outcome) %>%
  summarise(p = wilcox.test(value[arm == "a"], value[arm == "b"])$p.value) %>%
  mutate(stars = case_when(p < 0.01 ~ "**", p < 0.05 ~ "*", TRUE ~ ""))
