# expect from_empty_vector: refuted multiplicity
# expect from_empty_list: refuted multiplicity
# expect by_label: refuted multiplicity
# expect by_label_adjusted: clean
# expect with_a_counter: refuted multiplicity
# expect scales_of_items: refuted multiplicity
# expect moving_window: refuted selection
# expect models_read_later: refuted multiplicity
# expect level_from_the_command_line: refuted multiplicity
# expect each_row_by_hand: refuted multiplicity
# expect framed_by_position: refuted multiplicity
# expect every_pair_by_number: flagged multiplicity
# expect each_against_the_first: clean
# expect first_row_after_sorting: refuted selection
# expect adjusted_within_each_organ: clean
library(tidyverse)

from_empty_vector <- function() {
  soil <- read.csv("soil.csv")
  p <- c()
  for (i in 2:ncol(soil)) p[i] <- t.test(soil[[i]] ~ soil$tilled)$p.value
  print(which(p < 0.05))
}

from_empty_list <- function() {
  soil <- read.csv("soil.csv")
  rows <- list()
  for (i in 2:ncol(soil)) rows[[i]] <- data.frame(i, p = t.test(soil[, i] ~ soil$tilled)$p.value)
  all <- do.call(rbind, rows)
  print(all[all$p < 0.05, ])
}

by_label <- function() {
  soil <- read.csv("soil.csv")
  all <- data.frame(metal = colnames(soil)[-1], p = NA)
  for (metal in c("zinc", "lead", "iron")) all$p[all$metal == metal] <- t.test(soil[[metal]] ~ soil$tilled)$p.value
  print(all$p < 0.05)
}

by_label_adjusted <- function() {
  soil <- read.csv("soil.csv")
  all <- data.frame(metal = colnames(soil)[-1], p = NA)
  for (metal in c("zinc", "lead", "iron")) all$p[all$metal == metal] <- t.test(soil[[metal]] ~ soil$tilled)$p.value
  print(p.adjust(all$p) < 0.05)
}

with_a_counter <- function() {
  soil <- read.csv("soil.csv")
  i <- 2
  while (i <= ncol(soil)) {
    if (t.test(soil[[i]] ~ soil$tilled)$p.value < 0.05) print(i)
    i <- i + 1
  }
}

scales_of_items <- function() {
  asked <- read.csv("asked.csv")
  for (scale in c("worry", "sleep", "mood", "focus")) {
    score <- rowMeans(asked[, grep(scale, names(asked))])
    if (t.test(score ~ asked$shift)$p.value < 0.05) print(scale)
  }
}

moving_window <- function() {
  rain <- read.csv("rain.csv")
  p <- sapply(1:10, function(i) cor.test(rowSums(rain[, i:(i + 2)]), rain$crop)$p.value)
  print(min(p))
}

models_read_later <- function() {
  soil <- read.csv("soil.csv")
  fits <- lapply(names(soil)[3:14], function(metal) aov(soil[[metal]] ~ soil$field))
  print(sapply(fits, function(fit) summary(fit)[[1]][["Pr(>F)"]][1]) < 0.05)
}

level_from_the_command_line <- function() {
  soil <- read.csv("soil.csv")
  level <- as.numeric(commandArgs(TRUE)[1])
  print(sapply(soil[-1], function(x) t.test(x ~ soil$tilled)$p.value) < level)
}

each_row_by_hand <- function() {
  loci <- read.csv("loci.csv")
  loci$p <- 2 * pnorm(-abs(loci$slope / loci$error))
  print(loci[loci$p < 0.05, ])
}

framed_by_position <- function() {
  soil <- read.csv("soil.csv")
  print(sapply(soil[-1], function(x) t.test(x ~ soil$tilled)$p.value) %>% enframe("metal", "p") %>% filter(p < 0.05))
}

every_pair_by_number <- function() {
  soil <- read.csv("soil.csv")
  fields <- unique(soil$field)
  for (i in 1:(length(fields) - 1)) for (j in (i + 1):length(fields)) {
    print(t.test(soil$zinc[soil$field == fields[i]], soil$zinc[soil$field == fields[j]])$p.value)
  }
}

each_against_the_first <- function() {
  soil <- read.csv("soil.csv")
  fields <- unique(soil$field)
  for (j in 2:length(fields)) {
    print(t.test(soil$zinc[soil$field == fields[1]], soil$zinc[soil$field == fields[j]])$p.value)
  }
}

first_row_after_sorting <- function() {
  rain <- read.csv("rain.csv")
  all <- data.frame(month = 1:12, p = sapply(rain[1:12], function(x) cor.test(x, rain$crop)$p.value))
  print(all[order(all$p), ][1, ])
}

adjusted_within_each_organ <- function() {
  levels <- read.csv("levels.csv")
  tested <- levels %>% group_by(organ, protein) %>% summarise(p = t.test(amount ~ diet)$p.value)
  print(tested %>% mutate(q = p.adjust(p, "BH")) %>% filter(q < 0.05))
}
