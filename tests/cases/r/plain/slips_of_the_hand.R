# expect blanked_outliers: flagged retest
# expect joined_away_outliers: flagged retest
# expect blanked_before_any_test: clean
# expect melted_visits: flagged wrong-test
# expect stacked_visits: flagged wrong-test
# expect stacked_varieties: clean
# expect rounded_percentages: refuted wrong-test
# expect against_the_order_of_levels: flagged reversed-conclusion
# expect with_the_order_of_levels: clean
# expect estimate_for_p: refuted not-a-p-value
# expect four_tests_of_one_question: flagged multiplicity
# expect pasted_with_an_old_name: flagged wrong-test
# expect alike_at_baseline: clean
# expect named_parameters: flagged wrong-test
# expect-text: a distribution fitted to it

blanked_outliers <- function() {
  eggs <- read.csv("eggs.csv")
  print(t.test(mass ~ feed, eggs))
  eggs$mass[eggs$mass > mean(eggs$mass) + 2 * sd(eggs$mass)] <- NA
  print(t.test(mass ~ feed, eggs))
}

joined_away_outliers <- function() {
  eggs <- read.csv("eggs.csv")
  print(t.test(mass ~ feed, eggs))
  kept <- dplyr::anti_join(eggs, rstatix::identify_outliers(eggs, mass), by = "egg")
  print(t.test(mass ~ feed, kept))
}

blanked_before_any_test <- function() {
  eggs <- read.csv("eggs.csv")
  eggs$mass[eggs$mass > 120] <- NA
  print(t.test(mass ~ feed, eggs))
}

melted_visits <- function() {
  long <- reshape2::melt(read.csv("grip.csv"), id.vars = "name", measure.vars = c("before", "after"))
  print(t.test(value ~ variable, data = long))
}

stacked_visits <- function() {
  print(t.test(values ~ ind, data = stack(read.csv("grip.csv")[c("before", "after")])))
}

stacked_varieties <- function() {
  print(t.test(values ~ ind, data = stack(read.csv("barley.csv")[c("maris", "golden")])))
}

rounded_percentages <- function() {
  poll <- read.csv("poll.csv")
  print(chisq.test(round(100 * prop.table(table(poll$town, poll$vote), 1), 1)))
}

against_the_order_of_levels <- function() {
  eggs <- read.csv("eggs.csv")
  eggs$feed <- factor(eggs$feed, levels = c("wheat", "maize"))
  if (t.test(mass ~ feed, eggs, alternative = "greater")$p.value < 0.05) cat("maize gives larger eggs than wheat")
}

with_the_order_of_levels <- function() {
  eggs <- read.csv("eggs.csv")
  eggs$feed <- factor(eggs$feed, levels = c("maize", "wheat"))
  if (t.test(mass ~ feed, eggs, alternative = "greater")$p.value < 0.05) cat("maize gives larger eggs than wheat")
}

estimate_for_p <- function() {
  eggs <- read.csv("eggs.csv")
  p <- cor.test(eggs$mass, eggs$shell)$estimate
  if (p < 0.05) print("significant")
}

four_tests_of_one_question <- function(wheat, maize) {
  print(t.test(wheat, maize))
  print(t.test(wheat, maize, var.equal = TRUE))
  print(wilcox.test(wheat, maize))
  print(ks.test(wheat, maize))
}

pasted_with_an_old_name <- function() {
  eggs <- read.csv("eggs.csv")
  print(t.test(eggs$mass[eggs$feed == "wheat"], eggs$mass[eggs$feed == "maize"]))
  print(t.test(eggs$shell[eggs$feed == "wheat"], eggs$mass[eggs$feed == "maize"]))
}

alike_at_baseline <- function() {
  hens <- read.csv("hens.csv")
  if (t.test(age ~ feed, hens)$p.value > 0.05) cat("The flocks do not differ in age at baseline")
}

named_parameters <- function() {
  eggs <- read.csv("eggs.csv")
  print(ks.test(eggs$mass, "pnorm", mean = mean(eggs$mass), sd = sd(eggs$mass)))
}
