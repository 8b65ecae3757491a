a <- c(5.1, 4.4, 6.3, 5.8, 4.9, 7.2, 5.5, 6.7, 4.1, 6.05)
b <- c(6.41, 5.93, 7.76, 6.12, 8.35, 6.99, 7.07, 5.24, 7.58, 8.84)
e <- c(7.31, 9.02, 6.58, 8.13, 9.94, 7.85, 8.66, 6.27, 9.49, 10.7)
long <- data.frame(y = c(a, b, e), arm = rep(c("placebo", "Low", "high"), each = 10), id = rep(1:10, 3), site = rep(c("n", "s"), 15))
two <- long[long$arm != "high", ]
tied <- list(x = c(1, 2, 2, 3, 4, 4, 5, 7), y = c(2, 4, 5, 5, 6, 8, 8, 9))
counts <- matrix(c(12, 5, 7, 15), 2)
both <- function(test) c(test$statistic, test$p.value)
tails <- function(test, ...) sapply(c("two.sided", "less", "greater"), function(side) test(..., alternative = side)$p.value)

t_one <- function() c(tails(t.test, a, mu = 5), both(t.test(y ~ 1, two, mu = 6)))
t_welch <- function() c(tails(t.test, a, b), t.test(a, b)$parameter, t.test(a, b, conf.level = 0.9)$conf.int)
t_student <- function() both(t.test(a, b, var.eq = T, mu = -1))
t_paired <- function() tails(t.test, a, b, paired = TRUE)
t_drops_missing <- function() t.test(c(a, NA), b)$p.val
t_by_position <- function() c(t.test(a, b, "less")[[3]], t.test(a, b)[["p.value"]])
levels_sort_by_letter <- function() both(t.test(y ~ arm, data = two, alternative = "greater"))
levels_keep_their_order <- function() {
  two$arm <- factor(two$arm, levels = c("placebo", "Low"))
  both(t.test(y ~ arm, two[two$id > 1, ], alt = "g"))
}
relevelled <- function() t.test(two$y ~ relevel(factor(two$arm), ref = "placebo"))$statistic
pasted_formula <- function() sapply(c("y", "id"), function(v) t.test(as.formula(paste(v, "~ site")), data = long)$p.value)
rank_sum <- function() c(tails(wilcox.test, a, b), both(wilcox.test(y ~ arm, two)))
rank_sum_tied <- function() c(both(wilcox.test(tied$x, tied$y)), wilcox.test(a, b, exact = FALSE, correct = FALSE)$p.value)
signed_rank <- function() c(both(wilcox.test(a, b, paired = TRUE)), tails(wilcox.test, b, mu = 6.5))
signed_rank_tied <- function() both(wilcox.test(tied$x, tied$y, paired = TRUE))
kruskal <- function() c(both(kruskal.test(y ~ arm, long)), kruskal.test(list(a, b))$p.value, kruskal.test(long$y, long$site)$p.value)
friedman <- function() c(both(friedman.test(y ~ arm | id, long)), friedman.test(cbind(a, b, e))$p.value)
one_way <- function() c(both(oneway.test(y ~ arm, long)), both(oneway.test(y ~ arm, long, var.equal = TRUE)))
variances <- function() c(tails(var.test, a, e), both(bartlett.test(y ~ arm, long)), both(fligner.test(y ~ arm, long)))
shapiro <- function() c(both(shapiro.test(a)), shapiro.test(e)[[2]])
kolmogorov <- function() c(tails(ks.test, a, b), both(ks.test(a, "pnorm", 5, 1)), ks.test(tied$x, tied$y)$p.value)
pearson <- function() c(tails(cor.test, a, b), cor.test(a, b)$statistic, cor.test(~ y + id, long)$p.value)
spearman <- function() c(cor.test(a, e, method = "spearman")$p.value, cor.test(tied$x, tied$y, method = "spearman")$p.value)
kendall <- function() c(cor.test(a, e, method = "kendall")$p.value, cor.test(tied$x, tied$y, method = "kendall")$p.value)
exact_binomial <- function() tails(binom.test, 7, 20, p = 0.6)
proportions <- function() c(prop.test(15, 40)$p.value, tails(prop.test, c(15, 25), c(50, 52)), prop.test(c(15, 25), c(50, 52), correct = FALSE)$p.value)
chi_square <- function() c(both(chisq.test(counts)), chisq.test(counts, correct = FALSE)$p.value, chisq.test(long$y > 7, long$arm)$p.value)
chi_square_of_fit <- function() c(chisq.test(c(12, 20, 28))$p.value, chisq.test(c(12, 20, 28), p = c(0.2, 0.3, 0.5))$p.value)
fisher <- function() c(tails(fisher.test, counts), fisher.test(table(two$y > 6, two$arm))$p.value)
mcnemar <- function() c(both(mcnemar.test(counts)), mcnemar.test(counts, correct = FALSE)$p.value)
adjustments <- function() {
  p <- c(0.01, 0.04, 0.03, 0.2, 0.002)
  c(lapply(c("holm", "hochberg", "hommel", "bonferroni", "BH", "BY", "fdr", "none"), function(m) p.adjust(p, m)), p.adjust(p, n = 8))
}
below <- function(result) c(result$p.value[1, 1], result$p.value[2, 1], result$p.value[2, 2])
pairwise_t <- function() c(below(pairwise.t.test(long$y, long$arm)), below(pairwise.t.test(long$y, long$arm, "BH", pool.sd = FALSE)))
pairwise_paired <- function() below(pairwise.t.test(long$y, long$arm, p.adj = "none", paired = TRUE))
pairwise_ranks <- function() below(pairwise.wilcox.test(long$y, long$arm, p.adjust.method = "bonferroni"))
analysis_of_variance <- function() c(summary(aov(y ~ arm, data = long))[[1]][["Pr(>F)"]][1], anova(lm(y ~ arm, long))$`Pr(>F)`[1])
tukey <- function() c(TukeyHSD(aov(y ~ arm, long))$arm[, "p adj"], TukeyHSD(aov(y ~ arm, long))[[1]][2, 4])
positions_in_results <- function() c(chisq.test(c(12, 20, 28))[[1]], chisq.test(c(12, 20, 28))[[3]], fisher.test(counts)[[1]], ks.test(a, b)[[2]])
chosen_rows <- function() c(t.test(y ~ arm, long, subset = arm != "high")$p.value, kruskal.test(y ~ arm, data = long, subset = id > 2)$p.value)
mantel_haenszel <- function() {
  pile <- array(c(12, 5, 7, 15, 4, 6, 3, 9, 10, 2, 8, 8), dim = c(2, 2, 3))
  c(both(mantelhaen.test(pile)), both(mantelhaen.test(pile, correct = FALSE)), mantelhaen.test(two$y > 6, two$arm, two$site)$p.value)
}
mantel_haenszel_near_the_null <- function() both(mantelhaen.test(array(c(5, 5, 5, 5, 4, 5, 5, 5), c(2, 2, 2))))
regression <- function() summary(lm(y ~ id + site, long))$coefficients["id", "Pr(>|t|)"]
two_factors <- function() anova(lm(y ~ arm + site, long))["site", "Pr(>F)"]
logistic <- function() signif(summary(glm(high ~ id, binomial, transform(long, high = as.numeric(y > 7))))$coefficients["id", "Pr(>|z|)"], 4)
repeated <- function() summary(aov(y ~ arm + Error(who / arm), transform(long, who = factor(id))))[[2]][[1]][["Pr(>F)"]][1]
power <- function() c(power.t.test(n = 20, delta = 1)$power, round(power.t.test(power = 0.9, delta = 0.5)$n, 2))
aggregated <- function() list(aggregate(y ~ site + arm, data = long, FUN = mean), aggregate(y ~ id, long, function(x) max(x) - min(x))$y)
merged <- function() merge(two[two$id < 4, c("y", "id")], data.frame(id = 3:2, age = c(30, 40)))$age
