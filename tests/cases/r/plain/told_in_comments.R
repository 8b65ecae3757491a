# expect more_after_a_failure: flagged optional-stopping
# expect checked_without_outliers: clean
# expect small_and_not_rejected: flagged reversed-conclusion
# expect star_for_a_large_p: refuted reversed-conclusion
# expect what_others_found: clean
# expect retyped_and_adjusted: clean
# expect adjusted_below: clean
# expect sign_of_a_slope: clean
# expect size_of_a_deviance: clean
# expect variance_on_the_boundary: clean
# expect range_without_each_row: clean
# expect strongest_lag: flagged selection
# expect seeds_until_it_works: refuted retest
# expect shares_by_hand: refuted wrong-test
# expect columns_named_as_groups: clean

more_after_a_failure <- function() {
  hives <- read.csv("june.csv")
  print(t.test(honey ~ feed, hives)) # p = 0.11
  hives <- rbind(hives, read.csv("july.csv"))
  print(t.test(honey ~ feed, hives)) # now significant
}

checked_without_outliers <- function() {
  hives <- read.csv("june.csv")
  print(t.test(honey ~ feed, hives)) # p = 0.002
  print(t.test(honey ~ feed, hives[hives$honey < 90, ]))
}

small_and_not_rejected <- function(north, south) {
  print(t.test(north, south))
  # p-value = 0.012 < 0.05, so we cannot reject the null hypothesis
}

star_for_a_large_p <- function(north, south) print(ifelse(t.test(north, south)$p.value > 0.05, "*", "ns"))

what_others_found <- function(north, south) {
  print(t.test(north, south))
  # Not significant (p = 0.4). An earlier study reported that the slope has no effect on honey.
}

retyped_and_adjusted <- function(north, south, west) {
  print(t.test(north, south))
  print(t.test(north, west))
  print(t.test(south, west))
  print(p.adjust(c(0.02, 0.3, 0.11)))
}

adjusted_below <- function() {
  hives <- read.csv("june.csv")
  print(t.test(hives$honey[hives$feed == "a"], hives$honey[hives$feed == "b"]))
  print(t.test(hives$honey[hives$feed == "a"], hives$honey[hives$feed == "c"]))
  print(t.test(hives$honey[hives$feed == "b"], hives$honey[hives$feed == "c"]))
  print(pairwise.t.test(hives$honey, hives$feed))
}

sign_of_a_slope <- function() {
  terms <- summary(lm(honey ~ sun, read.csv("june.csv")))$coefficients
  if (terms[2, 1] > 0 && terms[2, 4] / 2 < 0.05) print("more sun, more honey")
}

size_of_a_deviance <- function(smaller, larger) {
  print(pchisq(abs(deviance(smaller) - deviance(larger)), 1, lower.tail = FALSE) < 0.05)
}

variance_on_the_boundary <- function() {
  hives <- read.csv("june.csv")
  mixed <- lme4::lmer(honey ~ sun + (1 | yard), hives, REML = FALSE)
  print(anova(mixed, lm(honey ~ sun, hives))$`Pr(>Chisq)`[2] / 2 < 0.05)
}

range_without_each_row <- function() {
  hives <- read.csv("june.csv")
  ps <- sapply(seq_len(nrow(hives)), function(i) t.test(honey ~ feed, hives[-i, ])$p.value)
  cat(min(ps), max(ps))
}

strongest_lag <- function() {
  days <- read.csv("days.csv")
  r <- sapply(1:14, function(k) cor(days$honey, dplyr::lag(days$sun, k), use = "complete"))
  print(cor.test(days$honey, dplyr::lag(days$sun, which.max(r))))
}

seeds_until_it_works <- function() {
  hives <- read.csv("june.csv")
  for (seed in 1:200) {
    set.seed(seed)
    if (t.test(honey ~ feed, hives[sample(nrow(hives), 30), ])$p.value < 0.05) break
  }
}

shares_by_hand <- function() {
  counts <- table(read.csv("june.csv")$queen)
  print(chisq.test(100 * counts / sum(counts)))
}

columns_named_as_groups <- function() {
  yields <- read.csv("yields.csv")
  print(t.test(yields$Sprayed, yields$NonSprayed))
}
