//! Tests of which little more is known than where their p-value is. Plain code may use them; no proof can.

use crate::{Design, Subject, Test, UNLISTED_CHECK, UNLISTED_PAIRS, UNLISTED_TEST};

/// Comparisons that are adjusted for one another.
pub static UNLISTED_ADJUSTED: Test =
    Test { name: "unlisted_adjusted", title: "adjusted comparisons", design: Design::AllPairs, ..UNLISTED_TEST };
pub static BY_HAND: Test = Test { name: "by_hand", title: "a test computed by hand", ..UNLISTED_TEST };
/// A tail area or a bound that need not belong to a test. Only what the program says of it can tell.
pub static PERHAPS_BY_HAND: Test = Test { name: "perhaps_by_hand", ..BY_HAND };

impl Test {
    pub fn is_unlisted(&self) -> bool {
        [&UNLISTED_TEST, &UNLISTED_CHECK, &UNLISTED_PAIRS, &UNLISTED_ADJUSTED, &BY_HAND, &PERHAPS_BY_HAND]
            .into_iter()
            .any(|x| std::ptr::eq(x, self))
    }

    /// Whether it is of the kind that checks another test's assumptions.
    pub fn checks_assumption(&self) -> bool {
        matches!(self.subject, Subject::Outside(_) | Subject::Variance | Subject::Skew | Subject::Kurtosis)
            || self.subject == Subject::Distribution && self.design == Design::OneSample
    }
}

/// Python's functions that run such a test.
#[derive(Debug)]
pub struct UnlistedCall {
    pub names: &'static [&'static str],
    pub test: &'static Test,
    /// How many parts the result unpacks into, and which of them is, or holds, the p-value.
    pub parts: (usize, usize),
    /// Whether one call tests every pair, and adjusts only if it is asked to.
    pub is_pairwise: bool,
}

const fn one(test: &'static Test, parts: (usize, usize), names: &'static [&'static str]) -> UnlistedCall {
    UnlistedCall { names, test, parts, is_pairwise: false }
}

/// A name is looked up in these libraries, and among methods.
pub const UNLISTED_HOMES: &[&str] =
    &["scipy.", "statsmodels.", "pingouin.", "scikit_posthocs.", "lifelines.", "method."];

pub static UNLISTED_CALLS: &[UnlistedCall] = &[
    one(
        &UNLISTED_TEST,
        (2, 1),
        &["ttest_ind_from_stats", "weightedtau", "test_proportions_2indep", "test_poisson_2indep"],
    ),
    one(&UNLISTED_TEST, (3, 1), &["coint"]),
    one(&UNLISTED_TEST, (3, 2), &["chi2_independence"]),
    one(
        &UNLISTED_TEST,
        (0, 0),
        &[
            "permutation_test",
            "monte_carlo_test",
            "barnard_exact",
            "boschloo_exact",
            "somersd",
            "page_trend_test",
            "poisson_means_test",
            "cochrans_q",
            "rm_anova",
            "mixed_anova",
            "ancova",
            "partial_corr",
            "rm_corr",
            "cochran",
        ],
    ),
    one(&UNLISTED_CHECK, (2, 1), &["ansari", "mood"]),
    one(
        &UNLISTED_ADJUSTED,
        (0, 0),
        &["tukeyhsd", "posthoc_nemenyi_friedman", "posthoc_miller_friedman", "posthoc_tamhane", "posthoc_dunnett"],
    ),
    UnlistedCall {
        is_pairwise: true,
        ..one(
            &UNLISTED_TEST,
            (0, 0),
            &[
                "pairwise_corr",
                "pairwise_logrank_test",
                "posthoc_conover_friedman",
                "posthoc_siegel_friedman",
                "posthoc_quade",
                "posthoc_durbin",
                "posthoc_vanwaerden",
            ],
        )
    },
];
