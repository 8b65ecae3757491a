//! The hypothesis tests, by what they are about.

mod correlations;
mod counts;
mod fit;
mod means;
mod models;
mod pairwise;
mod posthoc;
mod r_packages;
mod ranks;
mod variances;

pub use correlations::*;
pub use counts::*;
pub use fit::*;
pub use means::*;
pub use models::*;
pub use pairwise::*;
pub use posthoc::*;
pub use r_packages::R_GENERICS;
pub use ranks::*;
pub use variances::*;

use crate::Test;

/// Every test. Of those that share a path, the earlier one has the first claim on a call.
pub static TESTS: &[&Test] = &[
    &TTEST_IND,
    &WELCH,
    &TTEST_BY_SIZES,
    &TTEST_REL,
    // After those of two samples: pingouin's `y` is a null value only where it is seen to be a number.
    &TTEST_1SAMP,
    &ZTEST_1SAMP,
    &ZTEST_IND,
    &ZTEST_UNEQUAL,
    &F_ONEWAY,
    &WELCH_ANOVA,
    &ALEXANDERGOVERN,
    &MANNWHITNEYU,
    &RANKSUMS,
    &BRUNNERMUNZEL,
    &BWS_TEST,
    &WILCOXON,
    &WILCOXON_1SAMP,
    &SIGN_TEST,
    &QUANTILE_TEST,
    &MEDIAN_TEST,
    &KRUSKAL,
    &FRIEDMANCHISQUARE,
    &LOGRANK,
    &FTEST,
    &BARTLETT,
    &LEVENE,
    &LEVENE_MEAN,
    &FLIGNER,
    &SHAPIRO,
    &NORMALTEST,
    &SKEWTEST,
    &KURTOSISTEST,
    &JARQUE_BERA,
    &LILLIEFORS,
    &ANDERSON,
    &ANDERSON_EXPON,
    &ANDERSON_LOGISTIC,
    &KS_2SAMP,
    &KS_1SAMP,
    &CRAMERVONMISES,
    &CRAMERVONMISES_2SAMP,
    &EPPS_SINGLETON_2SAMP,
    &ANDERSON_KSAMP,
    &BINOMTEST,
    &PROPORTION_ZTEST,
    &PROPORTION_SCORE,
    &PROPORTIONS_ZTEST,
    &PROPORTIONS_DIFFERENCE,
    &PROPORTIONS_CHISQUARE,
    &MCNEMAR,
    &CHI2_CONTINGENCY,
    &FISHER_EXACT,
    &CHISQUARE,
    &POWER_DIVERGENCE,
    &PEARSONR,
    &FISHER_Z,
    &SPEARMANR,
    &KENDALLTAU,
    &TUKEY_HSD,
    &GAMES_HOWELL,
    &SCHEFFE,
    &DUNNETT,
    &WILLIAMS,
    &STEEL_DWASS,
    &STEEL,
    &NEMENYI,
    &DUNN,
    &CONOVER,
    &PAIRWISE_TTEST,
    &PAIRWISE_WELCH,
    &PAIRWISE_TTEST_BY_SIZES,
    &PAIRWISE_TTEST_REL,
    &PAIRWISE_MANNWHITNEYU,
    &PAIRWISE_WILCOXON,
    &LINEAR_MODEL,
    &LINEAR_MODEL_TERM,
    &ROBUST_LINEAR_MODEL,
    &LOGISTIC_MODEL,
    &FITTED_MODEL,
    &LIKELIHOOD_RATIO,
    &REPEATED_MEASURES,
    &MANTEL_HAENSZEL,
];

/// The test with this [`Test::name`].
pub fn test_named(name: &str) -> Option<&'static Test> {
    TESTS.iter().copied().find(|test| test.name == name)
}
