//! Calls that test each pair of groups and leave the adjustment to an option.

use super::posthoc::{JOINT_RANKS, LABELLED, SORT, posthocs};
use super::r_packages;
use crate::notation::*;
use crate::procedures::{PINGOUIN_ADJUST, R_ADJUST, STATSMODELS_ADJUST};
use crate::{Design, Need, Param, Part, Shape, Slot, Spelling, Subject, Test};

const RANKS: Test = Test { design: Design::EachPair, needs: &[ORDINAL], accuracy: trusted_from(5), ..TEST };
const MEANS: Test = Test {
    design: Design::EachPair,
    subject: Subject::Mean,
    needs: &[Need::NormalOrLarge, INTERVAL, Need::AtLeast(2)],
    ..TEST
};

const P_ADJUST: Param = param("p_adjust", Slot::Adjust(STATSMODELS_ADJUST)).or(Nothing);

listed!(
    pub static DUNN: Test = Test {
        name: "dunn",
        title: "Dunn's test",
        caveat: JOINT_RANKS,
        source: "Dunn (1964), Technometrics 6, 241-252",
        spellings: &[
            call(&["scikit_posthocs.posthoc_dunn"], posthocs!(table, P_ADJUST), LABELLED),
            call(&["scikit_posthocs.posthoc_dunn"], posthocs!(list, P_ADJUST), LABELLED),
            r_packages::DUNN_TEST,
        ],
        ..RANKS
    };

    pub static CONOVER: Test = Test {
        name: "conover",
        title: "the Conover-Iman test",
        caveat: JOINT_RANKS,
        source: "Conover and Iman (1979), On Multiple-Comparisons Procedures, Los Alamos report LA-7677-MS",
        spellings: &[
            call(&["scikit_posthocs.posthoc_conover"], posthocs!(table, P_ADJUST), LABELLED),
            call(&["scikit_posthocs.posthoc_conover"], posthocs!(list, P_ADJUST), LABELLED),
        ],
        ..RANKS
    };

    const fn pingouin_params(between: Param, within: Param, subject: Param) -> [Param; 16] {
        [
            DATA,
            pingouin::DV,
            between,
            within,
            subject,
            option("parametric", YES),
            ignored("marginal", YES),
            ALPHA,
            scipy::TAIL,
            param("padjust", Slot::Adjust(PINGOUIN_ADJUST)).or(Text("none")),
            ignored("effsize", Text("hedges")),
            option("correction", Text("auto")),
            option("nan_policy", Text("listwise")),
            ignored("return_desc", NO),
            ignored("interaction", YES),
            ignored("within_first", YES),
        ]
    }
    const PINGOUIN_PATHS: &[&str] = &["pingouin.pairwise_tests", "pingouin.pairwise_ttests"];
    const PINGOUIN_TABLE: Shape = fields(&[
        ("p_corr", Part::PValueColumn),
        ("p-corr", Part::PValueColumn),
        ("p_unc", Part::RawPValueColumn),
        ("p-unc", Part::RawPValueColumn),
    ]);
    const PINGOUIN_BETWEEN: Spelling = call(
        PINGOUIN_PATHS,
        &pingouin_params(pingouin::BETWEEN, unsupported("within", Nothing), ignored("subject", Nothing)),
        PINGOUIN_TABLE,
    );
    const PINGOUIN_WITHIN: Spelling = call(
        PINGOUIN_PATHS,
        &pingouin_params(unsupported("between", Nothing), pingouin::WITHIN, pingouin::SUBJECT),
        PINGOUIN_TABLE,
    );

    const G: Param = param("g", Slot::Groups);
    const R_METHOD: Param = param("p.adjust.method", Slot::Adjust(R_ADJUST)).or(Text("holm"));
    const PAIRED: Param = option("paired", NO);
    /// R compares each later level with each earlier one, which reverses a one-sided alternative.
    const TWO_SIDED: Param = unsupported("alternative", Text("two.sided"));
    const R_TABLE: Shape = fields(&[("p.value", Part::PValueTable)]);
    const R_T: Spelling = call(
        &["r.pairwise.t.test"],
        &[X, G, R_METHOD, option("pool.sd", YES), PAIRED, TWO_SIDED, option("var.equal", NO)],
        R_TABLE,
    );
    const R_WILCOX: Spelling = call(
        &["r.pairwise.wilcox.test"],
        &[X, G, R_METHOD, PAIRED, TWO_SIDED, option("exact", Nothing), option("correct", YES)],
        R_TABLE,
    );

    const POOL_SD: Param = option("pool_sd", NO);
    const EQUAL_VAR: Param = option("equal_var", YES);
    const POSTHOCS_T: &[&str] = &["scikit_posthocs.posthoc_ttest"];
    const T_TABLE: Spelling = call(POSTHOCS_T, posthocs!(table, POOL_SD, EQUAL_VAR, P_ADJUST), LABELLED);
    const T_LIST: Spelling = call(POSTHOCS_T, posthocs!(list, POOL_SD, EQUAL_VAR, P_ADJUST), LABELLED);

    pub static PAIRWISE_TTEST: Test = Test {
        name: "pairwise_ttest",
        title: "Student's t-test of each pair",
        needs: &[Need::NormalOrLarge, Need::EqualVariance, INTERVAL, Need::AtLeast(2)],
        source: "Fisher (1935), The Design of Experiments",
        spellings: &[
            PINGOUIN_BETWEEN.when(&[("parametric", &[YES]), ("correction", &[NO])]),
            T_TABLE.when(&[("equal_var", &[YES])]),
            T_LIST.when(&[("equal_var", &[YES])]),
            R_T.when(&[("paired", &[NO]), ("pool.sd", &[YES])]),
            R_T.when(&[("paired", &[NO]), ("pool.sd", &[NO]), ("var.equal", &[YES])]),
            r_packages::GLHT_ADJUSTED,
            r_packages::EMMEANS_ADJUSTED,
            r_packages::T_TESTS.when(&[("paired", &[NO]), ("var.equal", &[YES])]),
            r_packages::PAIRWISE_T_TEST.when(&[("paired", &[NO]), ("pool.sd", &[YES])]),
            r_packages::PAIRWISE_T_TEST.when(&[("paired", &[NO]), ("pool.sd", &[NO]), ("var.equal", &[YES])]),
        ],
        ..MEANS
    };

    pub static PAIRWISE_WELCH: Test = Test {
        name: "pairwise_welch",
        title: "Welch's t-test of each pair",
        accuracy: trusted_from(5),
        source: super::WELCH.source,
        spellings: &[
            PINGOUIN_BETWEEN.when(&[("parametric", &[YES]), ("correction", &[YES])]),
            T_TABLE.when(&[("pool_sd", &[NO]), ("equal_var", &[NO])]),
            T_LIST.when(&[("pool_sd", &[NO]), ("equal_var", &[NO])]),
            R_T.when(&[("paired", &[NO]), ("pool.sd", &[NO]), ("var.equal", &[NO])]),
            r_packages::T_TESTS.when(&[("paired", &[NO]), ("var.equal", &[NO])]),
            r_packages::PAIRWISE_T_TEST.when(&[("paired", &[NO]), ("pool.sd", &[NO]), ("var.equal", &[NO])]),
        ],
        ..MEANS
    };

    pub static PAIRWISE_TTEST_BY_SIZES: Test = Test {
        name: "pairwise_ttest_by_sizes",
        title: "the t-test of each pair that pools variances only for equal sizes",
        accuracy: super::TTEST_BY_SIZES.accuracy,
        source: super::TTEST_BY_SIZES.source,
        spellings: &[PINGOUIN_BETWEEN.when(&[("parametric", &[YES]), ("correction", &[Text("auto")])])],
        ..MEANS
    };

    pub static PAIRWISE_TTEST_REL: Test = Test {
        name: "pairwise_ttest_rel",
        title: "the paired t-test of each pair",
        design: Design::EachPairOfPaired,
        source: super::TTEST_REL.source,
        spellings: &[
            PINGOUIN_WITHIN.when(&[("parametric", &[YES])]),
            R_T.when(&[("paired", &[YES])]),
            r_packages::T_TESTS.when(&[("paired", &[YES])]),
            r_packages::PAIRWISE_T_TEST.when(&[("paired", &[YES])]),
        ],
        ..MEANS
    };

    const CONTINUITY: Param = option("use_continuity", YES);
    const BOTH_TAILS: Param = unsupported("alternative", Text("two-sided"));

    pub static PAIRWISE_MANNWHITNEYU: Test = Test {
        name: "pairwise_mannwhitneyu",
        title: "the Mann-Whitney U test of each pair",
        accuracy: super::MANNWHITNEYU.accuracy,
        source: super::MANNWHITNEYU.source,
        spellings: &[
            PINGOUIN_BETWEEN.when(&[("parametric", &[NO])]),
            call(
                &["scikit_posthocs.posthoc_mannwhitney"],
                posthocs!(table, CONTINUITY, BOTH_TAILS, P_ADJUST),
                LABELLED,
            ),
            call(&["scikit_posthocs.posthoc_mannwhitney"], posthocs!(list, CONTINUITY, BOTH_TAILS, P_ADJUST), LABELLED),
            R_WILCOX.when(&[("paired", &[NO])]),
            r_packages::WILCOX_TESTS.when(&[("paired", &[NO])]),
        ],
        ..RANKS
    };

    const ZEROS: Param = unsupported("zero_method", Text("wilcox"));
    const CORRECTION: Param = option("correction", NO);
    const POSTHOCS_WILCOXON: &[&str] = &["scikit_posthocs.posthoc_wilcoxon"];

    pub static PAIRWISE_WILCOXON: Test = Test {
        name: "pairwise_wilcoxon",
        title: "Wilcoxon's signed-rank test of each pair",
        design: Design::EachPairOfPaired,
        spellings: &[
            PINGOUIN_WITHIN.when(&[("parametric", &[NO])]),
            call(POSTHOCS_WILCOXON, posthocs!(table, scipy::METHOD, ZEROS, CORRECTION, P_ADJUST), LABELLED),
            call(POSTHOCS_WILCOXON, posthocs!(list, scipy::METHOD, ZEROS, CORRECTION, P_ADJUST), LABELLED),
            R_WILCOX.when(&[("paired", &[YES])]),
            r_packages::WILCOX_TESTS.when(&[("paired", &[YES])]),
        ],
        ..super::WILCOXON
    };
);
