# expect *: clean
d <- read.csv("d.csv")
d %>% group_by(g) %>% shapiro_test(y)
d %>% levene_test(y ~ g)
d %>% anova_test(dv = y, wid = id, within = g) %>% get_anova_table()
pwc <- d %>% pairwise_t_test(y ~ g, paired = TRUE, p.adjust.method = "bonferroni")
pwc <- pwc %>% add_xy_position(x = "g")
ggboxplot(d, "g", "y") + stat_pvalue_manual(pwc, hide.ns = TRUE)
