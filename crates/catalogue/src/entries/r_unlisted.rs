//! R's tests that have no entry of their own. Nothing is proved of them and `run` does not compute them, but what
//! plain code does with their p-values is still judged.

use statproof_core::{Family, is_among};

use crate::notation::*;
use crate::{Design, Subject, Test};

const UNLISTED: Test = Test {
    design: Design::OneSample,
    caveat: Some("the test's own requirements hold; statproof does not know them"),
    ..TEST
};
pub static UNLISTED_TEST: Test =
    Test { name: "unlisted_test", title: "a test outside the catalogue", subject: Subject::Dependence, ..UNLISTED };
pub static UNLISTED_CHECK: Test = Test {
    name: "unlisted_check",
    title: "a check of assumptions outside the catalogue",
    subject: Subject::Outside(Family::Normal),
    ..UNLISTED
};
pub static UNLISTED_PAIRS: Test = Test {
    name: "unlisted_pairs",
    title: "a test of each pair outside the catalogue",
    design: Design::EachPair,
    ..UNLISTED
};

/// What a function outside the catalogue gives.
#[derive(Clone, Copy, Debug)]
pub enum Unlisted {
    /// One p-value.
    Test,
    /// One p-value, about the assumptions of another test.
    Check,
    /// A fit. Its summary gives p-values.
    Model,
    /// A p-value for each pair of groups.
    Pairs(Columns),
    /// A p-value for each gene, term, or pair of variables.
    Screen(Columns),
}

/// Lists of names, with spaces between them.
#[derive(Clone, Copy, Debug)]
pub struct Columns {
    pub raw: &'static str,
    pub adjusted: &'static str,
    /// The parameter that chooses the adjustment, and whether there is one by default.
    pub method: &'static str,
    pub adjusts: bool,
    /// The part of the result that holds the table, if it is not the result itself.
    pub part: &'static str,
}

const fn columns(raw: &'static str, adjusted: &'static str, method: &'static str) -> Columns {
    Columns { raw, adjusted, method, adjusts: true, part: "" }
}

use Unlisted::{Check, Model, Pairs, Screen};

static FUNCTIONS: &[(&str, Unlisted)] = &[
    (
        "ad.test lillie.test cvm.test sf.test pearson.test jarque.bera.test jarque.test jb.norm.test agostino.test \
         anscombe.test shapiro_test mshapiro_test mshapiro.test LillieTest JarqueBeraTest normalTest dagoTest \
         ols_test_normality levene.test LeveneTest leveneTest levene_test hovTest mauchly.test box_m boxM cochran.test \
         bptest ncvTest gqtest dwtest durbinWatsonTest bgtest pbgtest resettest raintest phtest Box.test adf.test \
         kpss.test pp.test PP.test runs.test grubbs.test dixon.test rosnerTest outlierTest hoslem.test moran.test \
         symmetry.test BreslowDayTest cortest.bartlett testDispersion dispersiontest ansari.test mood.test",
        Check,
    ),
    (
        "coxph clogit survreg lmer glmer glmer.nb glmmTMB lme gls glm.nb polr clm geeglm gam betareg svyglm plm feols \
         felm lm_robust aovp lmp aov_ez aov_car aov_4 manova",
        Model,
    ),
    (
        "wilcox.exact survdiff surv_pvalue ezANOVA adonis adonis2 anosim lrtest waldtest grangertest svyttest svychisq",
        Unlisted::Test,
    ),
    ("dunnTest", Pairs(Columns { part: "res", ..columns("P.unadj", "P.adj", "method") })),
    ("dunn.test conover.test", Pairs(Columns { adjusts: false, ..columns("P", "P.adjusted", "method") })),
    ("DunnTest ConoverTest", Pairs(columns("", "pval", "method"))),
    ("LSD.test", Pairs(Columns { adjusts: false, part: "comparison", ..columns("", "pvalue", "p.adj") })),
    ("pairwise.prop.test pairwise_survdiff kwAllPairsDunnTest", Pairs(columns("", "p.value", "p.adjust.method"))),
    (
        "compare_means emmeans_test pairwise_fisher_test pairwise_prop_test pairwise_chisq_gof_test pairwise_sign_test",
        Pairs(columns("p p.format", "p.adj", "p.adjust.method")),
    ),
    (".contrasts", Pairs(columns("", "p.value", "adjust"))),
    ("topTable", Screen(columns("P.Value", "adj.P.Val", "adjust.method"))),
    ("topTags", Screen(Columns { part: "table", ..columns("PValue", "FDR", "adjust.method") })),
    ("results lfcShrink", Screen(columns("pvalue", "padj", "pAdjustMethod"))),
    ("FindMarkers FindAllMarkers", Screen(columns("p_val", "p_val_adj", ""))),
    ("rowttests rowFtests colttests", Screen(columns("p.value", "", ""))),
    ("row_t_welch row_t_equalvar row_t_paired row_wilcoxon_twosample col_t_welch", Screen(columns("pvalue", "", ""))),
    ("rcorr", Screen(columns("P", "", ""))),
    ("cor.mtest corAndPvalue cor_pmat", Screen(columns("p", "", ""))),
    ("corr.test", Screen(columns("", "p p.adj", "adjust"))),
];

/// Names that end like a test's and are none.
const PLANNING: [&str; 5] = ["power", "pwr", "wp.", "train", "use_"];

pub fn unlisted(name: &str) -> Option<Unlisted> {
    let listed = FUNCTIONS.iter().find(|(names, _)| is_among(names, name));
    let is_test = [".test", "_test", "Test"].iter().any(|end| name.ends_with(end))
        && !PLANNING.iter().any(|start| name.starts_with(start));
    listed.map(|row| row.1).or(is_test.then_some(Unlisted::Test))
}
