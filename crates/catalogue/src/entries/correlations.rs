//! Tests of association between two measurements of the same rows.

use crate::notation::scipy::{AXIS, FLAT_AXIS, KEEPDIMS, METHOD, NAN, RESAMPLING, TAIL};
use crate::notation::*;
use crate::{Design, Need, Param, Part, Shape, Subject, Test};

/// Rank correlations are tested under independence, and reject too often where they are 0 without it.
const ASSOCIATION: Test = Test {
    design: Design::Paired,
    subject: Subject::Dependence,
    needs: &[ORDINAL, Need::AtLeast(3)],
    accuracy: trusted_from(10),
    ..TEST
};

const CORRELATION: Shape = Shape {
    items: PAIR.items,
    fields: &[("statistic", Part::Statistic), ("pvalue", Part::PValue), ("correlation", Part::Statistic)],
};
const KIND: Param = option("method", Text("pearson"));
const PINGOUIN: &[Param] = &[X, Y, TAIL, KIND, pingouin::OLD_TAIL];
const EXACT: Param = option("exact", Nothing);
const CONTINUITY: Param = option("continuity", NO);
const R: &[Param] = &[X, Y, r::TAIL, KIND, EXACT, r::LEVEL, CONTINUITY, r::DOTS];
const R_FORMULA: &[Param] = by_formula![r::TAIL, KIND, EXACT, r::LEVEL, CONTINUITY];

const IS_PEARSON: When = &[("method", &[Text("pearson"), Text("pear"), Text("p")])];
const IS_SPEARMAN: When = &[("method", &[Text("spearman"), Text("spear"), Text("sp"), Text("s")])];
const IS_KENDALL: When = &[("method", &[Text("kendall"), Text("ken"), Text("k")])];

listed!(
    pub static PEARSONR: Test = Test {
        name: "pearsonr",
        title: "the test of Pearson's correlation",
        design: Design::Paired,
        subject: Subject::Correlation,
        needs: &[Need::Normal, INTERVAL, Need::AtLeast(3)],
        symmetric: true,
        source: "Fisher (1915), Biometrika 10, 507-521",
        spellings: &[
            call(
                &["scipy.stats.pearsonr", "scipy.stats.mstats.pearsonr"],
                &[X, Y, TAIL.by_name(), RESAMPLING, AXIS.by_name()],
                CORRELATION,
            ),
            call(&["scipy.stats.pointbiserialr"], &[X, Y, AXIS.by_name(), NAN.by_name(), KEEPDIMS], CORRELATION),
            call(
                &["scipy.stats.linregress"],
                &[X, Y, TAIL, AXIS.by_name(), NAN.by_name(), KEEPDIMS],
                Shape {
                    items: &[Part::Other, Part::Other, Part::Statistic, Part::PValue, Part::Other],
                    fields: &[("rvalue", Part::Statistic), ("pvalue", Part::PValue)],
                },
            ),
            call(&["pingouin.corr"], PINGOUIN, pingouin::TABLE).when(&[("method", &[Text("pearson")])]),
            call(&["r.cor.test"], R_FORMULA, r::HTEST).when(IS_PEARSON),
            call(&["r.cor.test"], R, r::HTEST).when(IS_PEARSON),
        ],
        ..TEST
    };

    /// The test that the libraries' interval for Pearson's correlation inverts.
    pub static FISHER_Z: Test = Test {
        name: "fisher_z",
        title: "Fisher's z for a correlation",
        needs: &[Need::Normal, INTERVAL, Need::AtLeast(4)],
        accuracy: trusted_from(10),
        source: "Fisher (1921), Metron 1, 3-32",
        spellings: &[],
        ..PEARSONR
    };

    pub static SPEARMANR: Test = Test {
        name: "spearmanr",
        title: "the test of Spearman's rank correlation",
        symmetric: true,
        source: "Spearman (1904), American Journal of Psychology 15, 72-101",
        spellings: &[
            // Given matrices it correlates all their columns, so `axis` does not mean what it does elsewhere.
            call(
                &["scipy.stats.spearmanr"],
                &[sample("a"), sample("b"), unsupported("axis", ZERO), NAN, TAIL],
                CORRELATION,
            ),
            call(&["pingouin.corr"], PINGOUIN, pingouin::TABLE).when(&[("method", &[Text("spearman")])]),
            call(&["r.cor.test"], R_FORMULA, r::UNSIGNED_HTEST).when(IS_SPEARMAN),
            call(&["r.cor.test"], R, r::UNSIGNED_HTEST).when(IS_SPEARMAN),
        ],
        ..ASSOCIATION
    };

    pub static KENDALLTAU: Test = Test {
        name: "kendalltau",
        title: "the test of Kendall's rank correlation",
        source: "Kendall (1938), Biometrika 30, 81-93",
        spellings: &[
            call(
                &["scipy.stats.kendalltau"],
                &[
                    X,
                    Y,
                    NAN.by_name(),
                    METHOD.by_name(),
                    option("variant", Text("b")).by_name(),
                    TAIL.by_name(),
                    FLAT_AXIS,
                    KEEPDIMS,
                ],
                CORRELATION,
            ),
            call(&["pingouin.corr"], PINGOUIN, pingouin::TABLE).when(&[("method", &[Text("kendall")])]),
            call(&["r.cor.test"], R_FORMULA, r::HTEST).when(IS_KENDALL),
            call(&["r.cor.test"], R, r::HTEST).when(IS_KENDALL),
        ],
        ..ASSOCIATION
    };
);

/// Its result is a mapping that no [`Shape`] describes, so it is not among [`crate::tests`]: only plain code finds it.
pub static GRANGER: Test = Test {
    name: "grangercausalitytests",
    title: "Granger's test",
    design: Design::OneSample,
    subject: Subject::Dependence,
    caveat: Some("both series are stationary"),
    source: "Granger (1969), Econometrica 37, 424-438",
    ..TEST
};
