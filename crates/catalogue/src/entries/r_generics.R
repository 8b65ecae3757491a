
# Generic functions, by the class of their argument. `.model` gives the class only to a model with one grouping term.
aov <- function(formula, data = NULL) .model("aov", formula, data, .written(formula))
lm <- function(formula, data = NULL) .model("lm", formula, data, .written(formula))
glm <- function(formula, family = "gaussian", data = NULL) .model(.family(family), formula, data, .written(formula))
anova <- function(object, other = NULL, test) {
  if (.is_null(other)) {
    if (.class(object) == "aov" || .class(object) == "lm") anova.lm(.formula(object), .data_of(object)) else .anova(object, 1)
  } else .summary(object, other)
}
# The first row of a table of type 3 is the intercept's.
Anova <- function(object, type = 2) {
  .has_one_row <- (.class(object) == "aov" || .class(object) == "lm") && paste0(type) %in% c("2", "II")
  if (.has_one_row) Anova.lm(.formula(object), .data_of(object)) else .anova(object, type)
}
summary <- function(object, test = "single-step", ..., intercept = NULL, split = NULL, adjust = NULL) {
  .kind <- if (.is_null(intercept) && .is_null(split)) .class(object) else "other rows"
  if (!.is_null(adjust)) .contrasts(object, adjust = adjust)
  else if (.kind == "aov") list(anova.lm(.formula(object), .data_of(object)))
  else if (.kind == "Tukey" || .kind == "Dunnett") list(test = .glht_test(object, .kind, test))
  else if (.kind == "other rows") .opaque("a table with more rows than terms", object)
  else .summary(object, ...)
}
tidy <- function(x, ..., adjust = NULL, intercept = NULL, exponentiate = FALSE) {
  if (.is_null(adjust) && .is_null(intercept)) {
    if (.class(x) == "aov") .tidy(anova(x)) else if (exponentiate) .tidy(x, exponentiate) else .tidy(x)
  }
  else .opaque("a table that is adjusted or laid out anew", x)
}
TukeyHSD <- function(x, which, ordered = FALSE, conf.level = 0.95) {
  if (.class(x) == "aov" && !ordered) .named(list(TukeyHSD.aov(.formula(x), .data_of(x), conf.level)), .label(x)) else .analysis_of(x, "TukeyHSD")
}

# car
leveneTest <- function(y, group = NULL, center = median, data = NULL) {
  if (.is_formula(y)) {
    .fit <- .model("lm", y, if (.is_null(group)) data else group)
    if (.class(.fit) == "lm") leveneTest.formula(y, .data_of(.fit), center = .name(center)) else .analysis_of(.fit, "leveneTest")
  } else if (.is_null(group)) .analysis_of(y, "leveneTest") else leveneTest.default(y, group, center = .name(center))
}

# multcomp
glht <- function(model, linfct) {
  .kind <- if (.mentions(linfct, "Tukey")) "Tukey" else if (.mentions(linfct, "Dunnett")) "Dunnett" else ""
  if (.class(model) == "") .analysis_of(model, "glht") else .model(.kind, .formula(model), .data_of(model))
}
adjusted <- function(type = "single-step") type
univariate <- function() "none"
.glht_test <- function(object, kind, type) {
  if (kind == "Dunnett" && type == "single-step") glht.Dunnett(.formula(object), .data_of(object))
  else if (kind == "Dunnett") .analysis_of(object, "glht")
  else if (type == "single-step") glht.Tukey(.formula(object), .data_of(object))
  else glht.adjusted(.formula(object), .data_of(object), type)
}

# emmeans
emmeans <- lsmeans <- function(object, specs, adjust = "tukey") {
  .means <- if (.class(object) == "") .opaque("the marginal means of this model", object) else .model("emmGrid", .formula(object), .data_of(object))
  if (.mentions(specs, "pairwise")) list(emmeans = .means, contrasts = pairs(.means, adjust = adjust)) else .means
}
pairs <- function(x, adjust = "tukey", reverse, infer) {
  if (.class(x) == "emmGrid") pairs.emmGrid(.formula(x), .data_of(x), adjust)
  else if (.mentions(adjust, "none")) .contrasts(x, adjust = adjust)
  else .analysis_of(x, "pairs")
}
cld <- CLD <- function(object, ..., adjust = "tukey") {
  if (.mentions(adjust, "none")) print(.mark(summary(pairs(object, adjust = adjust))$p.value)) else .analysis_of(object, "cld")
}
contrast <- function(object, method, adjust = "tukey") {
  if (.mentions(method, "pairwise")) pairs(object, adjust = adjust) else .opaque("planned contrasts", object)
}

# rstatix and ggpubr
tukey_hsd <- function(x, formula = NULL, conf.level) {
  if (.is_null(formula)) { if (.class(x) == "") .analysis_of(x, "tukey_hsd") else tukey_hsd.data.frame(.data_of(x), .formula(x)) }
  else if (.class(.model("aov", formula, x)) == "") .analysis_of(x, "tukey_hsd")
  else tukey_hsd.data.frame(x, formula)
}
anova_test <- function(data, formula) .with_p(.tidy(anova(aov(formula, data))))
.with_p <- function(table) tibble(p = table$p.value)
adjust_pvalue <- function(data, p.col = "p", output.col = "p.adj", method = "holm") {
  data[[output.col]] <- p.adjust(data[[p.col]], method)
  data
}
add_significance <- function(data, p.col = NULL, output.col = NULL, ...) {
  .column <- if (.is_null(p.col)) { if (.has_column(data, "p.adj")) "p.adj" else "p" } else p.col
  data[[if (.is_null(output.col)) paste0(.column, ".signif") else output.col]] <- .stars(data[[.column]])
  data
}
.stars <- function(p) ifelse(p > 0.05, "ns", ifelse(p > 0.01, "*", ifelse(p > 0.001, "**", ifelse(p > 1e-4, "***", "****"))))
stars.pval <- function(p.value) {
  ifelse(p.value <= 0.001, "***", ifelse(p.value <= 0.01, "**", ifelse(p.value <= 0.05, "*", ifelse(p.value <= 0.1, ".", " "))))
}
pvalue <- function(object) object$p.value
stat_pvalue_manual <- function(data, label = NULL, ...) {
  print(if (.mentions(label, "p.signif")) .mark(data$p) else data)
}
corrplot <- ggcorrplot <- function(corr, ..., p.mat = NULL, sig.level = 0.05) {
  if (.is_null(p.mat)) print(corr) else print(unlist(p.mat) < sig.level)
}
add_xy_position <- add_y_position <- add_x_position <- function(test, ...) test
compare_means <- function(formula, data, method = "wilcox.test", paired = FALSE, p.adjust.method = "holm") {
  if (method == "wilcox.test") pairwise_wilcox_test(data, formula, paired = paired, p.adjust.method = p.adjust.method)
  else if (method == "t.test") t_tests(data, formula, paired = paired, p.adjust.method = p.adjust.method)
  else if (method == "anova") anova_test(data, formula)
  else kruskal_test(data, formula)
}

# What a layer that compares groups draws. It shows raw p-values, whatever adjustment it is given.
.brackets <- function(x, y, comparisons, FUN, paired) {
  print(.each(.pair, comparisons, .mark(FUN(y[x == .pair[1]], y[x == .pair[2]], paired = paired)$p.value)))
}
.brackets_in_panels <- function(x, y, comparisons, FUN, paired, panel) {
  .each(.panel, unique(panel), .brackets(x[panel == .panel], y[panel == .panel], comparisons, FUN, paired))
}
.across_levels <- function(x, y, compared, FUN, paired) print(.mark(FUN(y ~ x, paired = paired)$p.value))
.two_levels <- function(x, y, compared, FUN, paired) print(FUN(y ~ x, paired = paired)$p.value)
.against_reference <- function(x, y, reference, FUN, paired) {
  print(.each(.level, setdiff(unique(x), reference), .mark(FUN(y[x == .level], y[x == reference], paired = paired)$p.value)))
}
.at_each_level <- function(x, y, group, FUN, paired) {
  print(.each(.level, unique(x), .mark(FUN(y[x == .level] ~ group[x == .level], paired = paired)$p.value)))
}
.pairs_of_levels <- function(x) combn(unique(x), 2, simplify = FALSE)
.mark <- function(p) ifelse(p <= 0.05, "*", "ns")
