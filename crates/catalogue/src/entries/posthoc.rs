//! Comparisons among several groups that come adjusted for one another.

use super::r_packages;
use crate::notation::scipy::{SAMPLES, TAIL};
use crate::notation::*;
use crate::{Design, Need, Param, Part, Shape, Slot, Subject, Test};

const POOLED_MEANS: Test = Test {
    design: Design::AllPairs,
    subject: Subject::Mean,
    needs: &[Need::NormalOrLarge, Need::EqualVariance, INTERVAL, Need::AtLeast(2)],
    ..TEST
};
const RANKS: Test = Test { design: Design::AllPairs, needs: &[ORDINAL], accuracy: trusted_from(10), ..TEST };

const SCIPY_TUKEY: &[Param] = &[sample("args").rest(), option("equal_var", YES).by_name()];
const MATRIX: Shape = fields(&[("pvalue", Part::PValueMatrix), ("statistic", Part::Other)]);
const STATSMODELS_PATHS: &[&str] = &["statsmodels.stats.multicomp.pairwise_tukeyhsd"];
const STATSMODELS_TUKEY: &[Param] =
    &[sample("endog"), param("groups", Slot::Groups), ALPHA, option("use_var", Text("equal"))];
const STATSMODELS_RESULT: Shape = fields(&[("pvalues", Part::PValue), ("reject", Part::Reject)]);
const PINGOUIN: &[Param] = &[DATA, pingouin::DV, pingouin::BETWEEN, ignored("effsize", Text("hedges"))];

/// scikit-posthocs takes a table with two column names, or a list of samples.
macro_rules! posthocs {
    (table $(, $more:expr)*) => {
        &[param("a", Slot::Data), sample("val_col"), param("group_col", Slot::Groups), $($more,)* SORT]
    };
    (list $(, $more:expr)*) => {
        &[param("a", Slot::Samples), unsupported("val_col", Nothing), unsupported("group_col", Nothing), $($more,)* SORT]
    };
}
pub(super) use posthocs;
pub(super) const SORT: Param = ignored("sort", Nothing);
pub(super) const LABELLED: Shape = tuple(&[Part::PValueTable]);

const POSTHOCS_TUKEY: &[&str] = &["scikit_posthocs.posthoc_tukey", "scikit_posthocs.posthoc_tukey_hsd"];

listed!(
    pub static TUKEY_HSD: Test = Test {
        name: "tukey_hsd",
        title: "Tukey's HSD test",
        source: "Tukey (1953), The Problem of Multiple Comparisons; Hayter (1984), Annals of Statistics 12, 61-75",
        spellings: &[
            call(&["scipy.stats.tukey_hsd"], SCIPY_TUKEY, MATRIX).when(&[("equal_var", &[YES])]),
            call(STATSMODELS_PATHS, STATSMODELS_TUKEY, STATSMODELS_RESULT).when(&[("use_var", &[Text("equal")])]),
            call(
                &["pingouin.pairwise_tukey"],
                PINGOUIN,
                fields(&[("p_tukey", Part::PValueColumn), ("p-tukey", Part::PValueColumn)]),
            ),
            call(POSTHOCS_TUKEY, posthocs!(table), LABELLED),
            call(POSTHOCS_TUKEY, posthocs!(list), LABELLED),
            r_packages::TUKEY,
            r_packages::GLHT_TUKEY,
            r_packages::EMMEANS_TUKEY,
            r_packages::TUKEY_HSD,
        ],
        ..POOLED_MEANS
    };

    pub static GAMES_HOWELL: Test = Test {
        name: "games_howell",
        title: "the Games-Howell test",
        needs: &[Need::NormalOrLarge, INTERVAL, Need::AtLeast(2)],
        accuracy: trusted_from(15),
        source: "Games and Howell (1976), Journal of Educational Statistics 1, 113-125",
        spellings: &[
            call(&["scipy.stats.tukey_hsd"], SCIPY_TUKEY, MATRIX).when(&[("equal_var", &[NO])]),
            call(STATSMODELS_PATHS, STATSMODELS_TUKEY, STATSMODELS_RESULT).when(&[("use_var", &[Text("unequal")])]),
            call(&["pingouin.pairwise_gameshowell"], PINGOUIN, pingouin::PVAL_TABLE),
            call(&["scikit_posthocs.posthoc_games_howell"], posthocs!(table), LABELLED),
            call(&["scikit_posthocs.posthoc_games_howell"], posthocs!(list), LABELLED),
            r_packages::GAMES_HOWELL_TEST,
        ],
        ..POOLED_MEANS
    };

    pub static SCHEFFE: Test = Test {
        name: "scheffe",
        title: "Scheffé's test",
        source: "Scheffé (1953), Biometrika 40, 87-104",
        spellings: &[
            call(&["scikit_posthocs.posthoc_scheffe"], posthocs!(table), LABELLED),
            call(&["scikit_posthocs.posthoc_scheffe"], posthocs!(list), LABELLED),
        ],
        ..POOLED_MEANS
    };

    pub static DUNNETT: Test = Test {
        name: "dunnett",
        title: "Dunnett's test",
        design: Design::AgainstControl,
        source: "Dunnett (1955), Journal of the American Statistical Association 50, 1096-1121",
        spellings: &[
            call(
                &["scipy.stats.dunnett"],
                &[
                    SAMPLES,
                    param("control", Slot::Control).by_name(),
                    TAIL.by_name(),
                    ignored("rng", Nothing).by_name(),
                    ignored("random_state", Nothing).by_name(),
                ],
                OBJECT,
            ),
            r_packages::GLHT_DUNNETT,
        ],
        ..POOLED_MEANS
    };

    pub static WILLIAMS: Test = Test {
        name: "williams",
        title: "Williams' test",
        design: Design::AgainstControl,
        needs: &[Need::NormalOrLarge, Need::EqualVariance, Need::Monotone, INTERVAL, Need::AtLeast(2)],
        caveat: Some("the treatment groups are about equally large"),
        source: "Williams (1971), Biometrics 27, 103-117",
        ..POOLED_MEANS
    };

    pub static STEEL_DWASS: Test = Test {
        name: "steel_dwass",
        title: "the Steel-Dwass test",
        source: "Critchlow and Fligner (1991), Communications in Statistics: Theory and Methods 20, 127-139",
        spellings: &[
            call(&["scikit_posthocs.posthoc_dscf"], posthocs!(table), LABELLED),
            call(&["scikit_posthocs.posthoc_dscf"], posthocs!(list), LABELLED),
        ],
        ..RANKS
    };

    pub static STEEL: Test = Test {
        name: "steel",
        title: "Steel's test",
        design: Design::AgainstControl,
        source: "Steel (1959), Biometrics 15, 560-572",
        ..RANKS
    };

    /// Ranking all groups together makes each comparison depend on the groups that are not in it.
    pub(super) const JOINT_RANKS: Option<&str> =
        Some("the groups differ at most in location, since each comparison uses the ranks of all of them");
    const NEMENYI_DIST: Param = option("dist", Text("chi"));

    pub static NEMENYI: Test = Test {
        name: "nemenyi",
        title: "Nemenyi's test",
        caveat: JOINT_RANKS,
        source: "Nemenyi (1963), Distribution-free Multiple Comparisons",
        spellings: &[
            call(&["scikit_posthocs.posthoc_nemenyi"], posthocs!(table, NEMENYI_DIST), LABELLED),
            call(&["scikit_posthocs.posthoc_nemenyi"], posthocs!(list, NEMENYI_DIST), LABELLED),
        ],
        ..RANKS
    };
);
