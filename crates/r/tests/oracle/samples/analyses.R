d <- data.frame(
  id = 1:12, arm = rep(c("placebo", "Low", "high"), 4), sex = c("F", NA, "M", "M", "F", "F", "M", "F", NA, "M", "F", "M"),
  y = c(5.1, 4.4, 6.3, 5.8, 4.9, 7.2, 5.5, 6.7, 4.1, 6.05, 8.3, 7.7), z = c(2, 5, NA, 3, 3, 8, 1, NA, 6, 4, 9, 7)
)
y <- d$y
z <- d$z
counts <- matrix(c(3, 1, 2, 6), 2)
warns <- function(test) tryCatch(test()$p.value, error = function(e) -2, warning = function(w) -1)

masks_with_gaps <- function() list(y[z > 3], d[d$sex == "F", ]$id, mean(y[d$sex == "F"]), t.test(y[d$sex == "F"], y[d$sex == "M"])$p.value)
missing_truths <- function() list(any(c(NA, FALSE)), all(c(NA, TRUE)), any(c(NA, TRUE)), NA %in% z, 5 %in% "5", is.na(as.character(NA)))
order_of_texts <- function() list("a" < "B", min(d$arm), factor(c("lo", "hi"), c("lo", "hi"), ordered = TRUE) < "hi")
one_kind_in_a_vector <- function() ifelse(z > 3, 1, "low")
removed_items <- function() {
  items <- list(a = 1, b = 2)
  items$a <- NULL
  names(items)
}
names_of_results <- function() c(names(data.frame(y, z)), colnames(cbind(y, z)), names(which.max(c(a = 1, b = 2))), names(quantile(y)))
kept_levels <- function() {
  arm <- factor(d$arm)
  arm[arm == "Low"] <- "high"
  list(table(arm), nlevels(as.factor(arm)), levels(droplevels(data.frame(arm))$arm), levels(data.frame(g = "a", stringsAsFactors = TRUE)$g))
}
new_levels <- function() {
  arm <- factor(d$arm)
  levels(arm) <- c("drug", "drug", "none")
  list(table(arm), levels(fct_relevel(d$arm, "placebo")), levels(cut(y, c(-Inf, 6, 7.25), right = FALSE)), table(cut(y, quantile(y), include.lowest = TRUE)))
}
crossed_levels <- function() list(names(split(y, list(d$arm, d$sex))), levels(interaction(d$arm, d$sex, drop = TRUE)))
rounding <- function() round(c(0.15, 0.25, 0.35, 0.45, 0.65, 2.675, -0.45), 1)
pasted_numbers <- function() paste(1 / 3, 0.1 + 0.2, 1e-20, 0.0001, d$sex[2])
formats <- function() {
  c(
    sprintf("%6.2f|%03d|%-5s|%e|%+.1f|%g|%s", pi, 7L, "a", 1234.5, 2, 1e-5, TRUE), format(2, nsmall = 2), format(1234.5678, digits = 2),
    format(c(1.5, 10.25)), format(1234567, big.mark = ","), formatC(3.14159, digits = 2, format = "f"), formatC(3.14159),
    format.pval(1e-20), format.pval(c(0.1, 0.0001), eps = 0.001), format.pval(0.123456789)
  )
}
texts <- function() list(substr("hello", 2, 3), trimws(" a "), startsWith(d$arm[1:2], "p"), endsWith("ab", "b"))
descriptives <- function() {
  list(
    quantile(y), mad(y), weighted.mean(y, d$id), cor(y, z), cor(y, z, use = "complete.obs", method = "spearman"), cov(y, d$id),
    prop.table(counts, 2)[, 2], duplicated(z), seq(0, 1, length.out = 3), log(8, 2), pnorm(1, 2, 3), qnorm(0.9, sd = 2)
  )
}
estimates <- function() {
  list(
    t.test(y ~ sex, d)$estimate, t.test(y, z, paired = TRUE)$estimate, t.test(y)$stderr, var.test(y, z)$estimate, binom.test(7, 20)$parameter,
    cor.test(y, z, method = "spearman")$estimate, cor.test(y, z, method = "kendall")$estimate, prop.test(15, 40)$estimate
  )
}
named_parameters <- function() c(ks.test(y, "pnorm", sd = 2, mean = 6)$p.value, ks.test(y - 6, "pnorm", sd = 2)$p.value)
numbers_as_options <- function() wilcox.test(y[1:6], y[7:12], exact = 0)$p.value
levels_decide_the_tail <- function() fisher.test(factor(d$sex, c("M", "F")), y > 5.6, alternative = "less")$p.value
group_of_missing_values <- function() t.test(ifelse(arm == "high", NA, y) ~ arm, d)$p.value
refused_probabilities <- function() warns(function() chisq.test(c(10, 20, 30), p = c(1, 2, 2)))
caught_warnings <- function() {
  c(
    warns(function() chisq.test(counts)), warns(function() chisq.test(10 * counts)), warns(function() prop.test(c(1, 3), c(9, 9))),
    warns(function() wilcox.test(z, d$id)), warns(function() wilcox.test(y, mu = 3)), warns(function() cor.test(y, z, method = "spearman"))
  )
}
columns_of_tukey <- function() colnames(TukeyHSD(aov(y ~ arm, d))$arm)
grouped_rows_stay <- function() {
  list(d %>% group_by(arm) %>% mutate(c = y - mean(y)) %>% pull(c), d %>% group_by(sex) %>% filter(y >= mean(y)) %>% pull(id))
}
missing_keys <- function() d %>% group_by(sex) %>% summarise(n = n()) %>% pull(n)
keys_of_groups <- function() c(d %>% group_by(arm) %>% count(sex) %>% nrow(), d %>% group_by(arm) %>% distinct(sex) %>% nrow())
missing_conditions <- function() {
  list(case_when(z > 5 ~ "a", TRUE ~ "b"), if_else(z > 5, 1, 0, missing = 9), coalesce(z, 0), lead(z), d %>% slice_min(z) %>% pull(id))
}
chosen_columns <- function() c(d %>% rename(w = arm) %>% names(), d %>% select(-id, -z) %>% names())
levels_of_keys <- function() {
  means <- d %>% mutate(arm = factor(arm, c("placebo", "Low", "high"))) %>% group_by(arm, sex) %>% summarise(m = mean(y), .groups = "drop")
  list(levels(means$arm), t.test(m ~ arm, means, subset = arm != "high")$statistic)
}
running_names <- function() names(cumsum(setNames(1:3, letters[1:3])))
