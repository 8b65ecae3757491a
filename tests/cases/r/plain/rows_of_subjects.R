# expect whole_table: flagged wrong-test
# expect spread_out: flagged wrong-test
# expect two_days: flagged wrong-test
# expect totals_in_a_matrix: flagged wrong-test
# expect between_subjects_model: clean
# expect one_day: clean
library(dplyr)
library(tidyr)

whole_table <- function() {
  effort <- read.csv("effort.csv")
  effort$participant <- NULL
  print(kruskal.test(effort))
}

spread_out <- function() {
  typed <- read.csv("typed.csv")
  each <- typed %>% group_by(participant, keyboard) %>% summarise(speed = mean(speed))
  print(pivot_wider(each, names_from = keyboard, values_from = speed))
  print(wilcox.test(speed ~ keyboard, data = each))
}

two_days <- function() {
  print(t.test(ChickWeight$weight[ChickWeight$Time == 4], ChickWeight$weight[ChickWeight$Time == 6]))
}

totals_in_a_matrix <- function() {
  north <- read.csv("north.csv")
  south <- read.csv("south.csv")
  print(chisq.test(matrix(c(sum(north$hatched), sum(south$hatched), nrow(north), nrow(south)), 2)))
}

between_subjects_model <- function() {
  aims <- read.csv("aims.csv")
  print(ez::ezANOVA(data = aims, dv = angle, wid = participant, between = cursor))
  print(t.test(aims$angle[aims$cursor == "shown"], aims$angle[aims$cursor == "hidden"]))
}

one_day <- function() {
  last <- subset(ChickWeight, Time == 18)
  print(t.test(last$weight[last$Diet == 2], last$weight[last$Diet == 4]))
}
