//! Tests on ranks and signs.
//!
//! Their null hypothesis is that whole distributions are equal. With equal medians but unequal spreads they reject
//! too often, so none of the unpaired ones concludes about a median or a mean.

use super::r_packages;
use crate::notation::scipy::{AXIS, KEEPDIMS, METHOD, MODE, NAN, RESAMPLING, SAMPLES, SEVERAL, TAIL};
use crate::notation::*;
use crate::{Design, Need, Param, Part, Shape, Slot, Subject, Test};

const RANKS: Test = Test { needs: &[ORDINAL], ..TEST };

const PAIRED: Param = option("paired", NO);
const EXACT: Param = option("exact", Nothing);
const CORRECT: Param = option("correct", YES);
const CONF_INT: Param = ignored("conf.int", NO);
const TOLERANCE: Param = ignored("tol.root", Number("0.0001"));
const DIGITS: Param = option("digits.rank", Nothing);

const fn r_wilcox(mu: Param) -> [Param; 12] {
    [X, Y.or(Nothing), r::TAIL, mu, PAIRED, EXACT, CORRECT, CONF_INT, r::LEVEL, TOLERANCE, DIGITS, r::DOTS]
}
const NO_SHIFT: Param = unsupported("mu", ZERO);
const R_WILCOX: &[Param] = &r_wilcox(NO_SHIFT);
const R_WILCOX_FORMULA: &[Param] = by_formula![r::TAIL, NO_SHIFT, PAIRED, EXACT, CORRECT, CONF_INT, r::LEVEL];

listed!(
    pub static MANNWHITNEYU: Test = Test {
        name: "mannwhitneyu",
        title: "the Mann-Whitney U test",
        accuracy: trusted_from(4),
        source: "Mann and Whitney (1947), Annals of Mathematical Statistics 18, 50-60",
        spellings: &[
            call(
                &["scipy.stats.mannwhitneyu", "scipy.stats.mstats.mannwhitneyu"],
                &[X, Y, option("use_continuity", YES), TAIL, AXIS, METHOD, NAN.by_name(), KEEPDIMS],
                NAMED_PAIR,
            ),
            call(
                &["pingouin.mwu"],
                &[X, Y, TAIL, option("use_continuity", YES).by_name(), METHOD.by_name(), pingouin::OLD_TAIL],
                pingouin::TABLE,
            ),
            call(&["r.wilcox.test"], R_WILCOX_FORMULA, r::HTEST).when(&[("paired", &[NO])]),
            call(&["r.wilcox.test"], R_WILCOX, r::HTEST).when(&[("paired", &[NO])]),
            r_packages::WILCOX_TEST.when(&[("paired", &[NO])]),
        ],
        ..RANKS
    };

    pub static RANKSUMS: Test = Test {
        name: "ranksums",
        title: "Wilcoxon's rank-sum test",
        needs: &[Need::Continuous, ORDINAL],
        accuracy: trusted_from(10),
        symmetric: true,
        source: "Wilcoxon (1945), Biometrics Bulletin 1, 80-83",
        spellings: &[call(
            &["scipy.stats.ranksums"],
            &[X, Y, TAIL, AXIS.by_name(), NAN.by_name(), KEEPDIMS],
            NAMED_PAIR,
        )],
        ..RANKS
    };

    pub static BRUNNERMUNZEL: Test = Test {
        name: "brunnermunzel",
        title: "the Brunner-Munzel test",
        accuracy: trusted_from(20),
        source: "Brunner and Munzel (2000), Biometrical Journal 42, 17-25",
        spellings: &[call(
            &["scipy.stats.brunnermunzel"],
            &[X, Y, TAIL, unsupported("distribution", Text("t")), NAN, AXIS.by_name(), KEEPDIMS],
            NAMED_PAIR,
        )],
        ..RANKS
    };

    pub static BWS_TEST: Test = Test {
        name: "bws_test",
        title: "the Baumgartner-Weiss-Schindler test",
        source: "Baumgartner, Weiss and Schindler (1998), Biometrics 54, 1129-1135",
        spellings: &[call(&["scipy.stats.bws_test"], &[X, Y, TAIL.by_name(), RESAMPLING], OBJECT)],
        ..RANKS
    };

    const SCIPY_WILCOXON: &[Param] = &[
        X,
        Y.or(Nothing),
        unsupported("zero_method", Text("wilcox")),
        option("correction", NO),
        TAIL,
        METHOD,
        MODE,
        AXIS.by_name(),
        NAN.by_name(),
        KEEPDIMS,
    ];
    const PINGOUIN_WILCOXON: &[Param] =
        &[X, Y.or(Nothing), TAIL, option("correction", YES).by_name(), METHOD.by_name(), pingouin::OLD_TAIL];
    const SIGNED_RANKS: Test = Test {
        subject: Subject::Centre,
        accuracy: trusted_from(6),
        source: "Wilcoxon (1945), Biometrics Bulletin 1, 80-83",
        ..TEST
    };

    pub static WILCOXON: Test = Test {
        name: "wilcoxon",
        title: "Wilcoxon's signed-rank test",
        design: Design::Paired,
        needs: &[INTERVAL],
        caveat: Some("where there is no effect, the paired differences are symmetric about 0"),
        spellings: &[
            call(&["scipy.stats.wilcoxon"], SCIPY_WILCOXON, NAMED_PAIR),
            call(&["pingouin.wilcoxon"], PINGOUIN_WILCOXON, pingouin::TABLE),
            call(&["r.wilcox.test"], R_WILCOX_FORMULA, r::HTEST).when(&[("paired", &[YES])]),
            call(&["r.wilcox.test"], R_WILCOX, r::HTEST).when(&[("paired", &[YES])]),
            r_packages::WILCOX_TEST.when(&[("paired", &[YES])]),
        ],
        ..SIGNED_RANKS
    };

    pub static WILCOXON_1SAMP: Test = Test {
        name: "wilcoxon_1samp",
        title: "the one-sample signed-rank test",
        design: Design::OneSample,
        needs: &[Need::Symmetric, INTERVAL],
        spellings: &[
            call(&["scipy.stats.wilcoxon"], SCIPY_WILCOXON, NAMED_PAIR),
            call(&["pingouin.wilcoxon"], PINGOUIN_WILCOXON, pingouin::TABLE),
            call(&["r.wilcox.test"], &r_wilcox(null("mu").or(ZERO)), r::HTEST).when(&[("paired", &[NO])]),
            r_packages::WILCOX_TEST.when(&[("paired", &[NO])]),
        ],
        ..SIGNED_RANKS
    };

    pub static SIGN_TEST: Test = Test {
        name: "sign_test",
        title: "the sign test",
        design: Design::OneSample,
        subject: Subject::Median,
        needs: &[Need::Continuous, ORDINAL],
        source: "Dixon and Mood (1946), Journal of the American Statistical Association 41, 557-566",
        spellings: &[call(
            &["statsmodels.stats.descriptivestats.sign_test"],
            &[sample("samp"), null("mu0").or(ZERO)],
            PAIR,
        )],
        ..TEST
    };

    pub static QUANTILE_TEST: Test = Test {
        name: "quantile_test",
        title: "the quantile test",
        design: Design::OneSample,
        subject: Subject::Quantile,
        source: "Conover (1999), Practical Nonparametric Statistics, section 3.2",
        spellings: &[call(
            &["scipy.stats.quantile_test"],
            &[X, null("q").or(ZERO).by_name(), param("p", Slot::Level).or(Number("0.5")).by_name(), TAIL.by_name()],
            OBJECT,
        )],
        ..RANKS
    };

    pub static MEDIAN_TEST: Test = Test {
        name: "median_test",
        title: "Mood's median test",
        accuracy: trusted_from(10),
        source: "Mood (1950), Introduction to the Theory of Statistics",
        spellings: &[call(
            &["scipy.stats.median_test"],
            &[
                SAMPLES,
                option("ties", Text("below")).by_name(),
                option("correction", YES).by_name(),
                unsupported("lambda_", Number("1")).by_name(),
                NAN.by_name(),
            ],
            Shape { items: &[Part::Statistic, Part::PValue, Part::Other, Part::Other], ..OBJECT },
        )],
        ..RANKS
    };

    pub static KRUSKAL: Test = Test {
        name: "kruskal",
        title: "the Kruskal-Wallis test",
        accuracy: trusted_from(5),
        source: "Kruskal and Wallis (1952), Journal of the American Statistical Association 47, 583-621",
        spellings: &[
            call(
                &["scipy.stats.kruskal", "scipy.stats.mstats.kruskal", "scipy.stats.mstats.kruskalwallis"],
                SEVERAL,
                NAMED_PAIR,
            ),
            call(
                &["pingouin.kruskal"],
                &[DATA, pingouin::DV, pingouin::BETWEEN, ignored("detailed", NO)],
                pingouin::ANOVA_TABLE,
            ),
            call(&["r.kruskal.test"], r::BY_FORMULA, r::HTEST),
            call(&["r.kruskal.test"], r::BY_GROUPS, r::HTEST),
            call(&["r.kruskal.test"], r::BY_LIST, r::HTEST),
            r_packages::KRUSKAL_TEST,
        ],
        ..RANKS
    };

    pub static FRIEDMANCHISQUARE: Test = Test {
        name: "friedmanchisquare",
        title: "Friedman's test",
        design: Design::Paired,
        accuracy: trusted_from(10),
        caveat: Some("where there is no effect, every order of a row's measurements is equally likely"),
        source: "Friedman (1937), Journal of the American Statistical Association 32, 675-701",
        spellings: &[
            call(&["scipy.stats.friedmanchisquare", "scipy.stats.mstats.friedmanchisquare"], SEVERAL, NAMED_PAIR),
            call(
                &["pingouin.friedman"],
                &[DATA, pingouin::DV, pingouin::WITHIN, pingouin::SUBJECT, unsupported("method", Text("chisq"))],
                pingouin::ANOVA_TABLE,
            ),
            call(&["r.friedman.test"], r::BY_FORMULA, r::HTEST),
            call(&["r.friedman.test"], &[Y, param("groups", Slot::Groups), param("blocks", Slot::Blocks)], r::HTEST),
            call(&["r.friedman.test"], &[param("y", Slot::Samples)], r::HTEST),
            r_packages::FRIEDMAN_TEST,
        ],
        ..RANKS
    };

    const fn companion(name: &'static str) -> Param {
        param(name, Slot::Companion).or(Nothing)
    }
    const END_OF_STUDY: Param = option("t_0", Number("-1"));
    const WEIGHTINGS: Param = unsupported("weightings", Nothing);
    const LIFELINES_ALPHA: Param = ignored("alpha", Nothing).by_name();
    const LIFELINES: Shape = fields(&[("p_value", Part::PValue), ("test_statistic", Part::Statistic)]);

    pub static LOGRANK: Test = Test {
        name: "logrank",
        title: "the log-rank test",
        accuracy: trusted_from(30),
        caveat: Some("censoring is independent of the time to the event, and each group has enough events"),
        source: "Mantel (1966), Cancer Chemotherapy Reports 50, 163-170",
        spellings: &[
            // A greater hazard means shorter times.
            call(&["scipy.stats.logrank"], &[X, Y, scipy::CDF_TAIL], OBJECT),
            call(
                &["lifelines.statistics.logrank_test"],
                &[
                    sample("durations_A"),
                    sample("durations_B"),
                    companion("event_observed_A"),
                    companion("event_observed_B"),
                    END_OF_STUDY,
                    unsupported("weights_A", Nothing),
                    unsupported("weights_B", Nothing),
                    WEIGHTINGS,
                    LIFELINES_ALPHA,
                ],
                LIFELINES,
            ),
            call(
                &["lifelines.statistics.multivariate_logrank_test"],
                &[
                    sample("event_durations"),
                    param("groups", Slot::Groups),
                    companion("event_observed"),
                    unsupported("weights", Nothing),
                    END_OF_STUDY,
                    WEIGHTINGS,
                    LIFELINES_ALPHA,
                ],
                LIFELINES,
            ),
        ],
        ..RANKS
    };
);
