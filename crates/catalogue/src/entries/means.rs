//! Tests of means.

use super::r_packages;
use crate::notation::scipy::{AXIS, KEEPDIMS, NAN, RESAMPLING, SAMPLES, SEVERAL, TAIL};
use crate::notation::*;
use crate::{Design, Need, Param, Part, Shape, Slot, Subject, Test};

const MEANS: Test = Test { subject: Subject::Mean, needs: &[Need::NormalOrLarge, INTERVAL, Need::AtLeast(2)], ..TEST };
const POOLED: &[Need] = &[Need::NormalOrLarge, Need::EqualVariance, INTERVAL, Need::AtLeast(2)];

const T_RESULT: Shape = Shape {
    items: PAIR.items,
    fields: &[("statistic", Part::Statistic), ("pvalue", Part::PValue), ("df", Part::DegreesOfFreedom)],
};

/// Older versions took these by position, and had `permutations`.
const SCIPY_IND: &[Param] = &[
    sample("a"),
    sample("b"),
    AXIS,
    option("equal_var", YES),
    NAN,
    unsupported("permutations", Nothing),
    ignored("random_state", Nothing),
    TAIL,
    unsupported("trim", ZERO),
    RESAMPLING,
    KEEPDIMS,
];
const SCIPY_IND_PATHS: &[&str] = &["scipy.stats.ttest_ind", "scipy.stats.mstats.ttest_ind"];

const STATSMODELS_IND_PATHS: &[&str] = &["statsmodels.stats.weightstats.ttest_ind"];
const STATSMODELS_IND: &[Param] = &[
    sample("x1"),
    sample("x2"),
    statsmodels::TAIL,
    option("usevar", Text("pooled")),
    unsupported("weights", Nothing),
    null("value").or(ZERO),
];
const STATSMODELS_T: Shape = tuple(&[Part::Statistic, Part::PValue, Part::DegreesOfFreedom]);

const fn pingouin_t(y: Param) -> [Param; 8] {
    let (correction, scale) = (option("correction", Text("auto")), ignored("r", Number("0.707")));
    [X, y, option("paired", NO), TAIL, correction, scale, ignored("confidence", Number("0.95")), pingouin::OLD_TAIL]
}
const PINGOUIN_T: &[Param] = &pingouin_t(Y);

const MU: Param = null("mu").or(ZERO);
const PAIRED: Param = option("paired", NO);
const VAR_EQUAL: Param = option("var.equal", NO);
const R_T: &[Param] = &[X, Y.or(Nothing), r::TAIL, MU, PAIRED, VAR_EQUAL, r::LEVEL, r::DOTS];
const R_T_FORMULA: &[Param] = by_formula![r::TAIL, MU, PAIRED, VAR_EQUAL, r::LEVEL];

listed!(
    pub static TTEST_IND: Test = Test {
        name: "ttest_ind",
        title: "Student's t-test",
        needs: POOLED,
        symmetric: true,
        source: "Fisher (1925), Metron 5, 90-104",
        spellings: &[
            call(SCIPY_IND_PATHS, SCIPY_IND, T_RESULT).when(&[("equal_var", &[YES])]),
            call(STATSMODELS_IND_PATHS, STATSMODELS_IND, STATSMODELS_T).when(&[("usevar", &[Text("pooled")])]),
            call(&["pingouin.ttest"], PINGOUIN_T, pingouin::TABLE).when(&[("paired", &[NO]), ("correction", &[NO])]),
            call(&["r.t.test"], R_T_FORMULA, r::HTEST).when(&[("paired", &[NO]), ("var.equal", &[YES])]),
            call(&["r.t.test"], R_T, r::HTEST).when(&[("paired", &[NO]), ("var.equal", &[YES])]),
            r_packages::T_TEST.when(&[("paired", &[NO]), ("var.equal", &[YES])]),
        ],
        ..MEANS
    };

    pub static WELCH: Test = Test {
        name: "welch",
        title: "Welch's t-test",
        accuracy: trusted_from(5),
        symmetric: true,
        source: "Welch (1947), Biometrika 34, 28-35",
        spellings: &[
            call(SCIPY_IND_PATHS, SCIPY_IND, T_RESULT).when(&[("equal_var", &[NO])]),
            call(STATSMODELS_IND_PATHS, STATSMODELS_IND, STATSMODELS_T).when(&[("usevar", &[Text("unequal")])]),
            call(&["pingouin.ttest"], PINGOUIN_T, pingouin::TABLE).when(&[("paired", &[NO]), ("correction", &[YES])]),
            call(&["r.t.test"], R_T_FORMULA, r::HTEST).when(&[("paired", &[NO]), ("var.equal", &[NO])]),
            call(&["r.t.test"], R_T, r::HTEST).when(&[("paired", &[NO]), ("var.equal", &[NO])]),
            r_packages::T_TEST.when(&[("paired", &[NO]), ("var.equal", &[NO])]),
        ],
        ..MEANS
    };

    pub static TTEST_BY_SIZES: Test = Test {
        name: "ttest_by_sizes",
        title: "the t-test that pools variances only for equal sizes",
        accuracy: trusted_from(30),
        symmetric: true,
        source: "Zimmerman (2004), British Journal of Mathematical and Statistical Psychology 57, 173-181",
        spellings: &[call(&["pingouin.ttest"], PINGOUIN_T, pingouin::TABLE)
            .when(&[("paired", &[NO]), ("correction", &[Text("auto")])])],
        ..MEANS
    };

    pub static TTEST_REL: Test = Test {
        name: "ttest_rel",
        title: "the paired t-test",
        design: Design::Paired,
        symmetric: true,
        source: "Student (1908), Biometrika 6, 1-25",
        spellings: &[
            call(
                &["scipy.stats.ttest_rel", "scipy.stats.mstats.ttest_rel"],
                &[sample("a"), sample("b"), AXIS, NAN, TAIL, KEEPDIMS],
                T_RESULT,
            ),
            call(&["pingouin.ttest"], PINGOUIN_T, pingouin::TABLE).when(&[("paired", &[YES])]),
            call(&["r.t.test"], R_T_FORMULA, r::HTEST).when(&[("paired", &[YES])]),
            call(&["r.t.test"], R_T, r::HTEST).when(&[("paired", &[YES])]),
            r_packages::T_TEST.when(&[("paired", &[YES])]),
        ],
        ..MEANS
    };

    // After those of two samples: pingouin's `y` is a null value only where it is seen to be a number.
    pub static TTEST_1SAMP: Test = Test {
        name: "ttest_1samp",
        title: "the one-sample t-test",
        design: Design::OneSample,
        symmetric: true,
        source: "Student (1908), Biometrika 6, 1-25",
        spellings: &[
            call(
                &["scipy.stats.ttest_1samp", "scipy.stats.mstats.ttest_1samp"],
                &[sample("a"), null("popmean"), AXIS, NAN, TAIL, KEEPDIMS],
                T_RESULT,
            ),
            call(&["pingouin.ttest"], &pingouin_t(null("y")), pingouin::TABLE),
            call(&["r.t.test"], R_T_FORMULA, r::HTEST).when(&[("paired", &[NO])]),
            call(&["r.t.test"], R_T, r::HTEST).when(&[("paired", &[NO])]),
            r_packages::T_TEST.when(&[("paired", &[NO])]),
        ],
        ..MEANS
    };

    const Z_PATHS: &[&str] = &["statsmodels.stats.weightstats.ztest"];
    const Z: &[Param] = &[
        sample("x1"),
        sample("x2").or(Nothing),
        null("value").or(ZERO),
        statsmodels::TAIL,
        option("usevar", Text("pooled")),
        unsupported("ddof", Number("1")),
    ];
    /// These estimate the variance and ignore its error, so normal populations do not excuse a small sample.
    const Z_TEST: Test = Test {
        needs: &[Need::Large, INTERVAL],
        accuracy: trusted_from(100),
        symmetric: true,
        source: "Lehmann and Romano (2005), Testing Statistical Hypotheses, section 11.3",
        ..MEANS
    };

    pub static ZTEST_1SAMP: Test = Test {
        name: "ztest_1samp",
        title: "the one-sample z-test",
        design: Design::OneSample,
        spellings: &[call(Z_PATHS, Z, PAIR)],
        ..Z_TEST
    };

    pub static ZTEST_IND: Test = Test {
        name: "ztest_ind",
        title: "the z-test with a pooled variance",
        needs: &[Need::Large, Need::EqualVariance, INTERVAL],
        spellings: &[call(Z_PATHS, Z, PAIR).when(&[("usevar", &[Text("pooled")])])],
        ..Z_TEST
    };

    pub static ZTEST_UNEQUAL: Test = Test {
        name: "ztest_unequal",
        title: "the z-test with separate variances",
        spellings: &[call(Z_PATHS, Z, PAIR).when(&[("usevar", &[Text("unequal")])])],
        ..Z_TEST
    };

    const F_ONEWAY_PARAMS: &[Param] =
        &[SAMPLES, AXIS.by_name(), option("equal_var", YES).by_name(), NAN.by_name(), KEEPDIMS];
    const ONEWAY_PATHS: &[&str] = &["statsmodels.stats.oneway.anova_oneway"];
    const USE_VAR: Param = option("use_var", Text("unequal"));
    const WELCH_CORRECTION: Param = unsupported("welch_correction", YES);
    const TRIM: Param = unsupported("trim_frac", ZERO);
    const ONEWAY_GROUPS: &[Param] = &[sample("data"), param("groups", Slot::Groups), USE_VAR, WELCH_CORRECTION, TRIM];
    const ONEWAY_LIST: &[Param] =
        &[param("data", Slot::Samples), unsupported("groups", Nothing), USE_VAR, WELCH_CORRECTION, TRIM];
    const R_ONEWAY: &[Param] = &[r::FORMULA, r::FRAME, r::SUBSET, r::NA_ACTION, VAR_EQUAL];

    pub static F_ONEWAY: Test = Test {
        name: "f_oneway",
        title: "one-way ANOVA",
        needs: POOLED,
        source: "Fisher (1925), Statistical Methods for Research Workers",
        spellings: &[
            call(&["scipy.stats.f_oneway", "scipy.stats.mstats.f_oneway"], F_ONEWAY_PARAMS, NAMED_PAIR)
                .when(&[("equal_var", &[YES])]),
            call(ONEWAY_PATHS, ONEWAY_GROUPS, NAMED_PAIR).when(&[("use_var", &[Text("equal")])]),
            call(ONEWAY_PATHS, ONEWAY_LIST, NAMED_PAIR).when(&[("use_var", &[Text("equal")])]),
            call(
                &["pingouin.anova"],
                &[
                    DATA,
                    pingouin::DV,
                    pingouin::BETWEEN,
                    ignored("ss_type", Number("2")),
                    ignored("detailed", NO),
                    ignored("effsize", Text("np2")),
                ],
                pingouin::ANOVA_TABLE,
            ),
            call(&["r.oneway.test"], R_ONEWAY, r::HTEST).when(&[("var.equal", &[YES])]),
            r_packages::ANOVA,
            r_packages::CAR_ANOVA,
        ],
        ..MEANS
    };

    pub static WELCH_ANOVA: Test = Test {
        name: "welch_anova",
        title: "Welch's ANOVA",
        accuracy: trusted_from(10),
        source: "Welch (1951), Biometrika 38, 330-336",
        spellings: &[
            call(&["scipy.stats.f_oneway"], F_ONEWAY_PARAMS, NAMED_PAIR).when(&[("equal_var", &[NO])]),
            call(ONEWAY_PATHS, ONEWAY_GROUPS, NAMED_PAIR).when(&[("use_var", &[Text("unequal")])]),
            call(ONEWAY_PATHS, ONEWAY_LIST, NAMED_PAIR).when(&[("use_var", &[Text("unequal")])]),
            call(&["pingouin.welch_anova"], &[DATA, pingouin::DV, pingouin::BETWEEN], pingouin::ANOVA_TABLE),
            call(&["r.oneway.test"], R_ONEWAY, r::HTEST).when(&[("var.equal", &[NO])]),
            r_packages::WELCH_ANOVA_TEST,
        ],
        ..MEANS
    };

    pub static ALEXANDERGOVERN: Test = Test {
        name: "alexandergovern",
        title: "the Alexander-Govern test",
        accuracy: trusted_from(10),
        source: "Alexander and Govern (1994), Journal of Educational Statistics 19, 91-101",
        spellings: &[call(&["scipy.stats.alexandergovern"], SEVERAL, OBJECT)],
        ..MEANS
    };
);
