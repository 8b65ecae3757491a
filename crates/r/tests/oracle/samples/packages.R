a <- c(5.1, 4.4, 6.3, 5.8, 4.9, 7.2, 5.5, 6.7, 4.1, 6.05)
b <- c(6.41, 5.93, 7.76, 6.12, 8.35, 6.99, 7.07, 5.24, 7.58, 8.84)
e <- c(7.31, 9.02, 6.58, 8.13, 9.94, 7.85, 8.66, 6.27, 9.49, 10.7)
long <- data.frame(y = c(a, b, e), arm = rep(c("placebo", "Low", "high"), each = 10), id = rep(1:10, 3), site = rep(c("n", "s"), 15))
two <- long[long$arm != "high", ]
long$dose <- factor(long$arm, c("placebo", "Low", "high"))
fit <- aov(y ~ dose, long)
# rstatix keeps three digits, and multcomp integrates by simulation.
short <- function(p) signif(p, 3)

rstatix_two_groups <- function() short(c(t_test(two, y ~ arm)$p, wilcox_test(two, y ~ arm)$p, t_test(two, y ~ arm, paired = TRUE)$p))
rstatix_three_groups <- function() c(signif(t_test(long, y ~ dose)$p.adj, 2), short(pairwise_t_test(long, y ~ dose)$p))
rstatix_ranks <- function() short(c(dunn_test(long, y ~ dose)$p.adj, kruskal_test(long, y ~ dose)$p, friedman_test(long, y ~ dose | id)$p))
rstatix_post_hoc <- function() round(c(tukey_hsd(long, y ~ dose)$p.adj, games_howell_test(long, y ~ dose)$p.adj), 3)
rstatix_omnibus <- function() short(c(anova_test(long, y ~ dose)$p, welch_anova_test(long, y ~ dose)$p, levene_test(long, y ~ dose)$p))
rstatix_by_group <- function() {
  result <- two %>% group_by(site) %>% t_test(y ~ arm) %>% adjust_pvalue(method = "BH") %>% add_significance()
  c(result$site, result$p.adj.signif)
}
ggpubr_compare_means <- function() compare_means(y ~ dose, long)$p
car_levene <- function() c(leveneTest(y ~ dose, long)$`Pr(>F)`[1], leveneTest(long$y, long$dose, center = mean)[1, 3])
emmeans_pairs <- function() c(summary(pairs(emmeans(fit, ~dose)))$p.value, summary(emmeans(fit, pairwise ~ dose, adjust = "holm")$contrasts)$p.value)
multcomp_single_step <- function() round(c(summary(glht(fit, mcp(dose = "Tukey")))$test$pvalues, summary(glht(fit, mcp(dose = "Dunnett")))$test$pvalues), 2)
multcomp_holm <- function() summary(glht(fit, linfct = mcp(dose = "Tukey")), test = adjusted("holm"))$test$pvalues
broom_tidy <- function() c(tidy(t.test(a, b))$p.value, tidy(TukeyHSD(fit))$adj.p.value, tidy(fit)$p.value[1])

dplyr_rows <- function() long %>% filter(arm == "Low", y > 6.5) %>% mutate(z = y * 2, w = z + id) %>% arrange(desc(w)) %>% pull(w)
dplyr_summaries <- function() long |> group_by(dose, site) |> summarise(m = mean(y), twice = 2 * m, n = n(), .groups = "drop") |> select(twice, n)
dplyr_tests_by_group <- function() (two %>% group_by(site) %>% summarise(p = t.test(y ~ arm)$p.value))$p
dplyr_mutate_in_groups <- function() long %>% group_by(arm) %>% mutate(d = y - mean(y)) %>% ungroup() %>% pull(d) %>% sort()
dplyr_do <- function() two %>% group_by(site) %>% do(tidy(wilcox.test(y ~ arm, data = .))) %>% pull(p.value)
dplyr_across <- function() two %>% summarise(across(c(y, id), ~ t.test(.x ~ site)$p.value))
dplyr_case_when <- function() mutate(two, size = case_when(y < 5 ~ "small", y < 7 ~ "middle", TRUE ~ "large"))$size
dplyr_pronouns <- function() {
  column <- "y"
  c(filter(two, .data[[column]] > 7)$id, filter(two, !!sym(column) < 5)$id)
}
tidyr_nest <- function() two %>% group_by(site) %>% nest() %>% mutate(fit = map(data, ~ tidy(t.test(y ~ arm, .x)))) %>% unnest(fit) %>% pull(p.value)
purrr_maps <- function() c(map_dbl(split(two, two$site), ~ t.test(y ~ arm, .)$p.value), map2_dbl(1:2, 3:4, `*`), map_dbl(list(list(k = 1), list(k = 5)), "k"))
plyr_groups <- function() {
  p <- function(part) t.test(y ~ arm, part)$p.value
  tested <- plyr::ddply(two, ~site, function(part) data.frame(p = p(part)))
  c(unlist(plyr::dlply(two, "site", p)), tested$p, plyr::ddply(two, c("site", "arm"), summarise, m = mean(y))$m)
}
magrittr_dots <- function() {
  x <- a
  x %<>% rev() %>% head(3)
  c(x, two %>% t.test(y ~ arm, data = .) %>% .$p.value, 4 %>% { . * . })
}
data_table <- function() {
  d <- as.data.table(two)
  d[, z := y + 1]
  c(d[arm == "Low" & id < 4, z], d[, .(p = t.test(z ~ arm)$p.value), by = site]$p, d[y > 7, .N])
}
car_anova <- function() c(Anova(fit)[1, 4], Anova(fit, type = "II")$`Pr(>F)`[1], anova(fit)[1, 5])
rstatix_pairwise_ranks <- function() round(pairwise_wilcox_test(long, y ~ dose, p.adjust.method = "BH")$p.adj, 3)
emmeans_tidy <- function() tidy(pairs(emmeans(fit, ~dose)))$adj.p.value
dplyr_distinct <- function() list(distinct(long, arm, site), distinct(long, site, .keep_all = TRUE)$y, nrow(distinct(long)))
dplyr_joins <- function() {
  ages <- data.frame(id = c(3, 1), age = c(30, 40))
  c(left_join(two[1:4, ], ages, by = "id")$age, inner_join(two, ages, by = "id")$y)
}
tidyr_wider <- function() {
  wide <- two %>% pivot_wider(id_cols = id, names_from = arm, values_from = y)
  c(names(wide), t.test(wide$placebo, wide$Low, paired = TRUE)$p.value < 0.05, nrow(pivot_wider(two, names_from = site, values_from = y)))
}
tidyr_longer <- function() data.frame(id = 1:3, u = a[1:3], v = b[1:3]) %>% pivot_longer(c(u, v), names_to = "when", values_to = "y")
data_table_in_place <- function() {
  d <- as.data.table(two)
  d[, `:=`(twice = 2 * y, next_id = id + 1)]
  c(d$twice[1:2], d$next_id[1:2])
}
tidyr_gather <- function() gather(data.frame(id = 1:3, u = a[1:3], v = b[1:3]), when, y, u, v)
beside_a_plot <- function() {
  drawn <- ggplot(two, aes(arm, y)) + geom_boxplot(alpha = 0.5) + facet_wrap(~site) + theme_minimal()
  n <- nrow(two)
  glue::glue("{n} rows, {n / 2} in each arm")
}
dplyr_count <- function() count(long[long$y > 6, ], dose, site)$n
