//! The library functions that run an unlisted test, and where their results hold the p-values.

use statproof_core::{Statistics, is_among};

use super::{UNLISTED_ADJUSTED, UNLISTED_CHECK, UNLISTED_PAIRS, UNLISTED_TEST};
use crate::Test;
use Gives::{EachPair, Fields, Model, Parts, Stars, Table};

/// What a call runs, and what it gives.
#[derive(Clone, Copy, Debug)]
pub struct Unlisted {
    pub test: &'static Test,
    pub gives: Gives,
}

#[derive(Clone, Copy, Debug)]
pub enum Gives {
    /// How many parts the result unpacks into, and which of them is, or holds, the p-value.
    Parts(usize, usize),
    /// One p-value, under each name that such results use.
    Fields,
    /// A fit. Its summary gives p-values.
    Model,
    /// A p-value for each pair, somewhere in the result. They are adjusted only if the call asks for it.
    EachPair,
    /// The same, and unless the call says otherwise it gives stars in their place.
    Stars,
    /// A row for each pair of groups, gene, term, or pair of variables.
    Table(Columns),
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

const fn test(gives: Gives) -> Unlisted {
    Unlisted { test: &UNLISTED_TEST, gives }
}

/// A test of the assumptions of another.
const fn check(gives: Gives) -> Unlisted {
    Unlisted { test: &UNLISTED_CHECK, gives }
}

const fn pairs(columns: Columns) -> Unlisted {
    Unlisted { test: &UNLISTED_PAIRS, gives: Table(columns) }
}

const fn screen(columns: Columns) -> Unlisted {
    test(Table(columns))
}

static SCIPY: &[(&str, Unlisted)] = &[
    (
        "ttest_ind_from_stats weightedtau test_proportions_2indep test_poisson_2indep f_classif f_regression",
        test(Parts(2, 1)),
    ),
    ("coint compare_f_test compare_lr_test", test(Parts(3, 1))),
    ("chi2_independence", test(Parts(3, 2))),
    (
        "permutation_test monte_carlo_test barnard_exact boschloo_exact somersd page_trend_test poisson_means_test \
         cochrans_q rm_anova mixed_anova ancova partial_corr rm_corr cochran test_nominal_association \
         test_ordinal_association t_test f_test wald_test linear_regression logistic_regression",
        test(Parts(0, 0)),
    ),
    ("rcorr ptests", test(Stars)),
    ("rank_genes_groups_df", screen(columns("pvals", "pvals_adj", ""))),
    ("ansari mood", check(Parts(2, 1))),
    ("kpss", check(Parts(4, 1))),
    ("adfuller", check(Parts(6, 1))),
    (
        "tukeyhsd posthoc_nemenyi_friedman posthoc_miller_friedman posthoc_tamhane posthoc_dunnett",
        Unlisted { test: &UNLISTED_ADJUSTED, gives: Parts(0, 0) },
    ),
    (
        "pairwise_corr pairwise_logrank_test posthoc_conover_friedman posthoc_siegel_friedman posthoc_quade \
         posthoc_durbin posthoc_vanwaerden",
        test(EachPair),
    ),
];

/// The names of [`SCIPY`] are looked up in these libraries, and among methods.
const HOMES: [&str; 8] =
    ["scipy.", "sklearn.", "statsmodels.", "pingouin.", "scikit_posthocs.", "lifelines.", "scanpy.", "method."];

static R_STATS: &[(&str, Unlisted)] = &[
    (
        "ad.test lillie.test cvm.test sf.test pearson.test jarque.bera.test jarque.test jb.norm.test agostino.test \
         anscombe.test shapiro_test mshapiro_test mshapiro.test LillieTest JarqueBeraTest normalTest dagoTest \
         ols_test_normality levene.test LeveneTest leveneTest levene_test hovTest mauchly.test box_m boxM cochran.test \
         bptest ncvTest gqtest dwtest durbinWatsonTest bgtest pbgtest resettest raintest phtest Box.test adf.test \
         kpss.test pp.test PP.test runs.test grubbs.test dixon.test rosnerTest outlierTest hoslem.test moran.test \
         symmetry.test BreslowDayTest cortest.bartlett testDispersion dispersiontest ansari.test mood.test \
         check_normality check_homogeneity check_heteroscedasticity",
        check(Fields),
    ),
    (
        "coxph clogit survreg lmer glmer glmer.nb glmmTMB lme gls glm.nb polr clm geeglm gam betareg svyglm plm feols \
         felm lm_robust aovp lmp aov_ez aov_car aov_4 manova",
        test(Model),
    ),
    (
        "wilcox.exact survdiff surv_pvalue ezANOVA adonis adonis2 anosim lrtest waldtest grangertest linearHypothesis svyttest svychisq",
        test(Fields),
    ),
    ("dunnTest", pairs(Columns { part: "res", ..columns("P.unadj", "P.adj", "method") })),
    ("dunn.test conover.test", pairs(Columns { adjusts: false, ..columns("P", "P.adjusted", "method") })),
    ("DunnTest ConoverTest PostHocTest", pairs(columns("", "pval", "method"))),
    ("LSD.test kruskal", pairs(Columns { adjusts: false, part: "comparison", ..columns("", "pvalue", "p.adj") })),
    ("pairwise.prop.test pairwise_survdiff kwAllPairsDunnTest", pairs(columns("", "p.value", "p.adjust.method"))),
    (
        "compare_means emmeans_test pairwise_fisher_test pairwise_prop_test pairwise_chisq_gof_test pairwise_sign_test",
        pairs(columns("p p.format", "p.adj", "p.adjust.method")),
    ),
    (".contrasts", pairs(columns("", "p.value", "adjust"))),
    ("topTable", screen(columns("P.Value", "adj.P.Val", "adjust.method"))),
    ("topTags", screen(Columns { part: "table", ..columns("PValue", "FDR", "adjust.method") })),
    ("results lfcShrink", screen(columns("pvalue", "padj", "pAdjustMethod"))),
    ("FindMarkers FindAllMarkers", screen(columns("p_val", "p_val_adj", ""))),
    ("rowttests rowFtests colttests", screen(columns("p.value", "", ""))),
    ("row_t_welch row_t_equalvar row_t_paired row_wilcoxon_twosample col_t_welch", screen(columns("pvalue", "", ""))),
    ("correlation", screen(columns("", "p", "p_adjust"))),
    ("rcorr", screen(columns("P", "", ""))),
    ("cor.mtest corAndPvalue cor_pmat cor_mat", screen(columns("p", "", ""))),
    ("corr.test", screen(columns("", "p p.adj", "adjust"))),
];

/// Names that end like a test's and are none.
const PLANNING: [&str; 5] = ["power", "pwr", "wp.", "train", "use_"];

fn rows(library: Statistics) -> &'static [(&'static str, Unlisted)] {
    match library {
        Statistics::SciPy => SCIPY,
        Statistics::RStats => R_STATS,
        Statistics::StatWhy | Statistics::StatWhyPy => &[],
    }
}

/// The function of this name. R's packages name their tests so regularly that the name is enough.
pub fn unlisted(library: Statistics, name: &str) -> Option<Unlisted> {
    let is_named_a_test = || {
        library == Statistics::RStats
            && [".test", "_test", "Test"].iter().any(|end| name.ends_with(end))
            && !PLANNING.iter().any(|start| name.starts_with(start))
    };
    let row = rows(library).iter().find(|(names, _)| is_among(names, name));
    row.map(|row| row.1).or_else(|| is_named_a_test().then_some(test(Fields)))
}

/// The function with this dotted path, and its name.
pub fn unlisted_at(path: &str) -> Option<(Unlisted, &str)> {
    let name = path.rsplit('.').next().filter(|_| HOMES.iter().any(|home| path.starts_with(home)))?;
    Some((unlisted(Statistics::SciPy, name)?, name))
}

pub fn unlisted_names(library: Statistics) -> impl Iterator<Item = &'static str> {
    rows(library).iter().flat_map(|(names, _)| names.split_ascii_whitespace())
}
