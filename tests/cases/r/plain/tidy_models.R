# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
library(broom)
library(purrr)
library(dplyr)
res <- map_dfr(names(d)[2:20], ~ tidy(glm(reformulate(.x, "y"), data = d, family = binomial)))
res %>% filter(term != "(Intercept)", p.value < 0.05)
