# expect complete_cases: flagged wrong-test
# expect by_pattern: flagged wrong-test
# expect first_row_dropped: flagged pseudoreplication
# expect without_repeats: flagged wrong-test
# expect one_row_of_each_subject: clean
# expect mean_on_each_row: flagged pseudoreplication
# expect typed_in_wells: flagged pseudoreplication
# expect typed_in_animals: clean
# expect both_eyes: flagged pseudoreplication
# expect drawn_with_replacement: flagged pseudoreplication
library(dplyr)

complete_cases <- function() {
  birds <- read.csv("birds.csv")
  birds <- birds[complete.cases(birds), ]
  print(t.test(birds$wing[birds$sex == "m"], birds$wing[birds$sex == "f"], paired = TRUE))
}

by_pattern <- function() {
  birds <- read.csv("birds.csv")
  birds <- birds[grep("tit", birds$name), ]
  print(t.test(birds$wing[birds$sex == "m"], birds$wing[birds$sex == "f"], paired = TRUE))
}

first_row_dropped <- function() {
  typed <- read.csv("typed.csv")[-1, ]
  model <- lme4::lmer(speed ~ hand + (1 | participant), typed)
  print(t.test(speed ~ hand, typed))
}

without_repeats <- function() {
  birds <- unique(read.csv("birds.csv"))
  print(t.test(birds$wing[birds$sex == "m"], birds$wing[birds$sex == "f"], paired = TRUE))
}

one_row_of_each_subject <- function() {
  typed <- read.csv("typed.csv")
  model <- lme4::lmer(speed ~ hand + (1 | participant), typed)
  print(t.test(age ~ hand, typed[match(unique(typed$participant), typed$participant), ]))
}

mean_on_each_row <- function() {
  typed <- read.csv("typed.csv") %>% group_by(participant) %>% mutate(usual = mean(speed)) %>% ungroup()
  print(t.test(usual ~ hand, typed))
}

typed_in_wells <- function() {
  wells <- data.frame(mouse = rep(1:4, each = 2), diet = rep(c("fat", "lean"), each = 4), y = c(31, 33, 28, 27, 19, 21, 24, 22))
  print(t.test(y ~ diet, wells))
}

typed_in_animals <- function() {
  mice <- data.frame(mouse = 1:8, diet = rep(c("fat", "lean"), each = 4), y = c(41, 43, 38, 37, 29, 30, 34, 32))
  print(t.test(y ~ diet, mice))
}

both_eyes <- function() {
  eyes <- read.csv("eyes.csv")
  drops <- eyes[eyes$care == "drops", ]
  laser <- eyes[eyes$care == "laser", ]
  print(t.test(c(drops$left, drops$right), c(laser$left, laser$right)))
}

drawn_with_replacement <- function() {
  print(t.test(wing ~ site, slice_sample(read.csv("birds.csv"), n = 5000, replace = TRUE)))
}
