//! Spellings in R's packages, and those that take a one-way model, which the front end passes as formula and data.

use crate::notation::r::{DOTS, FORMULA, FRAME, LEVEL, TAIL};
use crate::notation::*;
use crate::procedures::R_ADJUST;
use crate::{Param, Part, Shape, Slot, Spelling};

const MODEL: &[Param] = &[FORMULA, FRAME];
const P_COLUMN: (&str, Part) = ("Pr(>F)", Part::PValueColumn);
const ANOVA_TABLE: Shape = Shape {
    items: &[Part::Other, Part::Other, Part::Other, Part::Statistic, Part::PValueColumn],
    fields: &[P_COLUMN, ("p.value", Part::PValueColumn), ("F value", Part::Statistic)],
};

pub(super) const ANOVA: Spelling = call(&["r.anova.lm"], MODEL, ANOVA_TABLE);
pub(super) const TUKEY: Spelling = call(
    &["r.TukeyHSD.aov"],
    &[FORMULA, FRAME, LEVEL],
    Shape {
        items: &[Part::Other, Part::Other, Part::Other, Part::PValueColumn],
        fields: &[("p adj", Part::PValueColumn), ("adj.p.value", Part::PValueColumn)],
    },
);

// car
const CAR_TABLE: Shape = Shape { items: &[Part::Other, Part::Statistic, Part::PValueColumn], fields: &[P_COLUMN] };
pub(super) const CAR_ANOVA: Spelling = call(
    &["r.Anova.lm"],
    MODEL,
    Shape { items: &[Part::Other, Part::Other, Part::Statistic, Part::PValueColumn], ..ANOVA_TABLE },
);
const CENTER: Param = option("center", Text("median")).by_name();
pub(super) const CAR_LEVENE: Spelling = call(&["r.leveneTest.formula"], &[FORMULA, FRAME, CENTER], CAR_TABLE);
pub(super) const CAR_LEVENE_GROUPS: Spelling =
    call(&["r.leveneTest.default"], &[Y, param("group", Slot::Groups), CENTER], CAR_TABLE);

// multcomp
const GLHT: Shape = fields(&[("pvalues", Part::PValue), ("adj.p.value", Part::PValueColumn)]);
const fn adjust(name: &'static str, default: &'static str) -> Param {
    param(name, Slot::Adjust(R_ADJUST)).or(Text(default))
}
const POOLED: Param = option("pool.sd", YES);
pub(super) const GLHT_TUKEY: Spelling = call(&["r.glht.Tukey"], MODEL, GLHT);
pub(super) const GLHT_DUNNETT: Spelling = call(&["r.glht.Dunnett"], MODEL, GLHT);
pub(super) const GLHT_ADJUSTED: Spelling = call(
    &["r.glht.adjusted"],
    &[FORMULA, FRAME, adjust("type", "none"), POOLED],
    fields(&[("pvalues", Part::PValueColumn), ("adj.p.value", Part::PValueColumn)]),
);

// emmeans
const CONTRASTS: Shape = fields(&[("p.value", Part::PValueColumn), ("adj.p.value", Part::PValueColumn)]);
pub(super) const EMMEANS_TUKEY: Spelling =
    call(&["r.pairs.emmGrid"], &[FORMULA, FRAME, option("adjust", Text("tukey"))], CONTRASTS)
        .when(&[("adjust", &[Text("tukey"), Text("Tukey")])]);
pub(super) const EMMEANS_ADJUSTED: Spelling =
    call(&["r.pairs.emmGrid"], &[FORMULA, FRAME, adjust("adjust", "none"), POOLED], CONTRASTS);

// rstatix
const COMPARISONS: Param = unsupported("comparisons", Nothing);
const REFERENCE: Param = unsupported("ref.group", Nothing);
const METHOD: Param = adjust("p.adjust.method", "holm");
const PAIRED: Param = option("paired", NO);
const DETAILED: Param = ignored("detailed", NO);
const TWO_SIDED: Param = unsupported("alternative", Text("two.sided"));
/// With one comparison there is nothing to adjust.
const ONE_ROW: Shape =
    fields(&[("p", Part::PValueColumn), ("p.adj", Part::PValueColumn), ("statistic", Part::Statistic)]);
const ROWS: Shape = fields(&[("p", Part::RawPValueColumn), ("p.adj", Part::PValueColumn)]);
const ADJUSTED_ROWS: Shape = fields(&[("p.adj", Part::PValueColumn)]);

const fn two_groups(own: Param) -> [Param; 11] {
    let (method, mu) = (ignored("p.adjust.method", Text("holm")), null("mu").or(ZERO));
    [DATA, FORMULA, COMPARISONS, REFERENCE, method, PAIRED, own, TAIL, mu, LEVEL, DETAILED]
}
const fn each_pair(own: Param) -> [Param; 10] {
    [DATA, FORMULA, COMPARISONS, REFERENCE, METHOD, PAIRED, own, TWO_SIDED, LEVEL, DETAILED]
}
const EQUAL_VARIANCES: Param = option("var.equal", NO);
const EXACT: Param = option("exact", Nothing);

pub(super) const T_TEST: Spelling = call(&["r.t_test"], &two_groups(EQUAL_VARIANCES), ONE_ROW);
pub(super) const WILCOX_TEST: Spelling = call(&["r.wilcox_test"], &two_groups(EXACT), ONE_ROW);
pub(super) const T_TESTS: Spelling = call(&["r.t_test", "r.t_tests"], &each_pair(EQUAL_VARIANCES), ROWS);
pub(super) const WILCOX_TESTS: Spelling = call(&["r.pairwise_wilcox_test", "r.wilcox_test"], &each_pair(EXACT), ROWS);
pub(super) const PAIRWISE_T_TEST: Spelling = call(
    &["r.pairwise_t_test"],
    &[DATA, FORMULA, COMPARISONS, REFERENCE, METHOD, PAIRED, POOLED, DETAILED, EQUAL_VARIANCES, TWO_SIDED],
    ROWS,
);
pub(super) const DUNN_TEST: Spelling = call(&["r.dunn_test"], &[DATA, FORMULA, METHOD, DETAILED], ROWS);
pub(super) const TUKEY_HSD: Spelling = call(&["r.tukey_hsd.data.frame"], &[DATA, FORMULA, LEVEL], ADJUSTED_ROWS);
pub(super) const GAMES_HOWELL_TEST: Spelling =
    call(&["r.games_howell_test"], &[DATA, FORMULA, LEVEL, DETAILED], ADJUSTED_ROWS);
pub(super) const KRUSKAL_TEST: Spelling = call(&["r.kruskal_test"], &[DATA, FORMULA, DOTS], ONE_ROW);
pub(super) const WELCH_ANOVA_TEST: Spelling = call(&["r.welch_anova_test"], &[DATA, FORMULA], ONE_ROW);
pub(super) const LEVENE_TEST: Spelling = call(&["r.levene_test"], &[DATA, FORMULA], ONE_ROW);
pub(super) const FRIEDMAN_TEST: Spelling = call(&["r.friedman_test"], &[DATA, FORMULA], ONE_ROW);

/// R code that says which spelling each generic function and each package's wrapper stands for. The front end expands
/// these functions where they are called.
pub const R_GENERICS: &str = include_str!("r_generics.R");
