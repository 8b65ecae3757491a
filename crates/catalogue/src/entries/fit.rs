//! Tests of fit: to a family, to one distribution, and of samples to one another.

use statproof_core::Family;

use crate::notation::scipy::{AXIS, CDF_TAIL, FLAT_AXIS, KEEPDIMS, METHOD, MODE, NAN, RESAMPLING, TAIL};
use crate::notation::*;
use crate::{Design, Need, Param, Part, Shape, Slot, Subject, Test};

const NORMALITY: Test =
    Test { design: Design::OneSample, subject: Subject::Outside(Family::Normal), needs: &[INTERVAL], ..TEST };
const FLAT: &[Param] = &[X, FLAT_AXIS, NAN.by_name(), KEEPDIMS];

const ANDERSON_PATHS: &[&str] = &["scipy.stats.anderson"];
const ANDERSON_PARAMS: &[Param] = &[X, option("dist", Text("norm")), option("method", Nothing).by_name()];
/// Without `method` there is no p-value, only critical values.
const CRITICAL_VALUES: Shape =
    Shape { items: &[Part::Statistic, Part::Other, Part::Other], fields: &[("statistic", Part::Statistic)] };

macro_rules! anderson_spellings {
    ($dist:literal $(, $more:expr)*) => {
        &[
            call(ANDERSON_PATHS, ANDERSON_PARAMS, NAMED_PAIR)
                .when(&[("dist", &[Text($dist)]), ("method", &[Text("interpolate")])]),
            call(ANDERSON_PATHS, ANDERSON_PARAMS, CRITICAL_VALUES)
                .when(&[("dist", &[Text($dist)]), ("method", &[Nothing])]),
            $($more,)*
        ]
    };
}

listed!(
    pub static SHAPIRO: Test = Test {
        name: "shapiro",
        title: "the Shapiro-Wilk test",
        needs: &[INTERVAL, Need::AtLeast(3), Need::AtMost(5000)],
        accuracy: trusted_from(3),
        source: "Shapiro and Wilk (1965), Biometrika 52, 591-611; Royston (1995), Applied Statistics 44, 547-551",
        spellings: &[
            call(&["scipy.stats.shapiro"], FLAT, NAMED_PAIR),
            call(
                &["pingouin.normality"],
                &[
                    sample("data"),
                    unsupported("dv", Nothing),
                    unsupported("group", Nothing),
                    unsupported("method", Text("shapiro")),
                    ALPHA,
                ],
                pingouin::PVAL_TABLE,
            ),
            call(&["r.shapiro.test"], &[X], r::SHORT_HTEST),
        ],
        ..NORMALITY
    };

    pub static NORMALTEST: Test = Test {
        name: "normaltest",
        title: "D'Agostino and Pearson's test",
        needs: &[INTERVAL, Need::AtLeast(8)],
        accuracy: trusted_from(20),
        source: "D'Agostino and Pearson (1973), Biometrika 60, 613-622",
        spellings: &[call(
            &["scipy.stats.normaltest", "scipy.stats.mstats.normaltest"],
            &[sample("a"), AXIS, NAN, KEEPDIMS],
            NAMED_PAIR,
        )],
        ..NORMALITY
    };

    const MOMENT: &[Param] = &[sample("a"), AXIS, NAN, TAIL, KEEPDIMS];

    /// Its null distribution is that of a normal sample: symmetric populations with heavy tails are rejected too.
    pub static SKEWTEST: Test = Test {
        name: "skewtest",
        title: "the skewness test",
        needs: &[INTERVAL, Need::AtLeast(8)],
        accuracy: trusted_from(8),
        source: "D'Agostino (1970), Biometrika 57, 679-681",
        spellings: &[call(&["scipy.stats.skewtest"], MOMENT, NAMED_PAIR)],
        ..NORMALITY
    };

    pub static KURTOSISTEST: Test = Test {
        name: "kurtosistest",
        title: "the kurtosis test",
        needs: &[INTERVAL, Need::AtLeast(5)],
        accuracy: trusted_from(20),
        source: "Anscombe and Glynn (1983), Biometrika 70, 227-234",
        spellings: &[call(&["scipy.stats.kurtosistest"], MOMENT, NAMED_PAIR)],
        ..NORMALITY
    };

    pub static JARQUE_BERA: Test = Test {
        name: "jarque_bera",
        title: "the Jarque-Bera test",
        accuracy: trusted_from(2000),
        source: "Jarque and Bera (1980), Economics Letters 6, 255-259",
        spellings: &[
            call(&["scipy.stats.jarque_bera"], FLAT, NAMED_PAIR),
            call(
                &["statsmodels.stats.stattools.jarque_bera"],
                &[sample("resids"), AXIS],
                tuple(&[Part::Statistic, Part::PValue, Part::Other, Part::Other]),
            ),
        ],
        ..NORMALITY
    };

    pub static LILLIEFORS: Test = Test {
        name: "lilliefors",
        title: "Lilliefors' test",
        needs: &[INTERVAL, Need::AtLeast(4)],
        accuracy: trusted_from(5),
        source: "Lilliefors (1967), Journal of the American Statistical Association 62, 399-402",
        spellings: &[call(
            &["statsmodels.stats.diagnostic.lilliefors", "statsmodels.stats.diagnostic.kstest_normal"],
            &[X, unsupported("dist", Text("norm")), option("pvalmethod", Text("table"))],
            PAIR,
        )],
        ..NORMALITY
    };

    const ANDERSON_DARLING: Test = Test {
        accuracy: trusted_from(8),
        caveat: Some("a p-value at the top of SciPy's table of critical values is read as \"at least this\""),
        source: "Stephens (1974), Journal of the American Statistical Association 69, 730-737",
        ..NORMALITY
    };

    pub static ANDERSON: Test = Test {
        name: "anderson",
        title: "the Anderson-Darling test of normality",
        spellings: anderson_spellings!("norm", call(&["statsmodels.stats.diagnostic.normal_ad"], &[X, AXIS], PAIR)),
        ..ANDERSON_DARLING
    };

    pub static ANDERSON_EXPON: Test = Test {
        name: "anderson_expon",
        title: "the Anderson-Darling test for an exponential population",
        subject: Subject::Outside(Family::Exponential),
        caveat: Some(
            "an exponential population would start at 0, and a p-value at the top of SciPy's table of critical values \
             is read as \"at least this\"",
        ),
        spellings: anderson_spellings!("expon"),
        ..ANDERSON_DARLING
    };

    pub static ANDERSON_LOGISTIC: Test = Test {
        name: "anderson_logistic",
        title: "the Anderson-Darling test for a logistic population",
        subject: Subject::Outside(Family::Logistic),
        source: "Stephens (1979), Biometrika 66, 591-595",
        spellings: anderson_spellings!("logistic"),
        ..ANDERSON_DARLING
    };

    const CONTINUOUS: Test = Test { needs: &[Need::Continuous, ORDINAL], ..TEST };
    const ARGS: Param = param("args", Slot::NullParameters).or(Nothing);

    const fn kstest(cdf: Param, args: Param) -> [Param; 10] {
        let draws = ignored("N", Number("20"));
        [sample("rvs"), cdf, args, draws, CDF_TAIL, METHOD, MODE, AXIS.by_name(), NAN.by_name(), KEEPDIMS]
    }

    const fn r_ks(y: Param, dots: Slot) -> [Param; 7] {
        let (exact, simulate) = (option("exact", Nothing).by_name(), option("simulate.p.value", NO).by_name());
        [X, y, param("...", dots).rest(), r::CDF_TAIL.by_name(), exact, simulate, option("B", Number("2000")).by_name()]
    }

    pub static KS_2SAMP: Test = Test {
        name: "ks_2samp",
        title: "the two-sample Kolmogorov-Smirnov test",
        source: "Smirnov (1939), Bulletin of Moscow University 2, 3-16",
        spellings: &[
            call(
                &["scipy.stats.ks_2samp"],
                &[sample("data1"), sample("data2"), CDF_TAIL, METHOD, MODE, AXIS.by_name(), NAN.by_name(), KEEPDIMS],
                NAMED_PAIR,
            ),
            call(&["scipy.stats.kstest"], &kstest(sample("cdf"), unsupported("args", Nothing)), NAMED_PAIR),
            call(&["r.ks.test"], by_formula![r::CDF_TAIL, option("exact", Nothing)], r::SHORT_HTEST),
            call(&["r.ks.test"], &r_ks(Y, Slot::Ignored), r::SHORT_HTEST),
        ],
        ..CONTINUOUS
    };

    pub static KS_1SAMP: Test = Test {
        name: "ks_1samp",
        title: "the one-sample Kolmogorov-Smirnov test",
        design: Design::OneSample,
        source: "Massey (1951), Journal of the American Statistical Association 46, 68-78",
        spellings: &[
            call(
                &["scipy.stats.ks_1samp"],
                &[X, null("cdf"), ARGS, CDF_TAIL, METHOD, MODE, AXIS.by_name(), NAN.by_name(), KEEPDIMS],
                NAMED_PAIR,
            ),
            call(&["scipy.stats.kstest"], &kstest(null("cdf"), ARGS), NAMED_PAIR),
            call(&["r.ks.test"], &r_ks(null("y"), Slot::NullParameters), r::SHORT_HTEST),
        ],
        ..CONTINUOUS
    };

    pub static CRAMERVONMISES: Test = Test {
        name: "cramervonmises",
        title: "the one-sample Cramér-von Mises test",
        design: Design::OneSample,
        accuracy: trusted_from(7),
        source: "Csörgő and Faraway (1996), Journal of the Royal Statistical Society B 58, 221-234",
        spellings: &[call(
            &["scipy.stats.cramervonmises"],
            &[sample("rvs"), null("cdf"), ARGS, AXIS.by_name(), NAN.by_name(), KEEPDIMS],
            OBJECT,
        )],
        ..CONTINUOUS
    };

    pub static CRAMERVONMISES_2SAMP: Test = Test {
        name: "cramervonmises_2samp",
        title: "the two-sample Cramér-von Mises test",
        accuracy: trusted_from(4),
        source: "Anderson (1962), Annals of Mathematical Statistics 33, 1148-1159",
        spellings: &[call(
            &["scipy.stats.cramervonmises_2samp"],
            &[X, Y, METHOD, AXIS.by_name(), NAN.by_name(), KEEPDIMS],
            OBJECT,
        )],
        ..CONTINUOUS
    };

    pub static EPPS_SINGLETON_2SAMP: Test = Test {
        name: "epps_singleton_2samp",
        title: "the Epps-Singleton test",
        needs: &[INTERVAL, Need::AtLeast(5)],
        accuracy: trusted_from(50),
        source: "Epps and Singleton (1986), Journal of Statistical Computation and Simulation 26, 177-203",
        spellings: &[call(
            &["scipy.stats.epps_singleton_2samp"],
            &[X, Y, unsupported("t", Nothing), AXIS.by_name(), NAN.by_name(), KEEPDIMS],
            NAMED_PAIR,
        )],
        ..TEST
    };

    const KSAMP: &[Param] =
        &[param("samples", Slot::Samples), option("midrank", YES), option("variant", Nothing).by_name(), RESAMPLING];

    pub static ANDERSON_KSAMP: Test = Test {
        name: "anderson_ksamp",
        title: "the k-sample Anderson-Darling test",
        needs: &[ORDINAL],
        accuracy: trusted_from(5),
        caveat: Some(
            "few values are tied; a p-value of 0.25, the top of the table of critical values, is read as \"at least \
             this\"",
        ),
        source: "Scholz and Stephens (1987), Journal of the American Statistical Association 82, 918-924",
        spellings: &[
            call(
                &["scipy.stats.anderson_ksamp"],
                KSAMP,
                Shape {
                    items: &[Part::Statistic, Part::Other, Part::PValue],
                    fields: &[
                        ("statistic", Part::Statistic),
                        ("pvalue", Part::PValue),
                        ("significance_level", Part::PValue),
                    ],
                },
            )
            .when(&[("variant", &[Nothing])]),
            call(&["scipy.stats.anderson_ksamp"], KSAMP, NAMED_PAIR)
                .when(&[("variant", &[Text("midrank"), Text("right")])]),
        ],
        ..TEST
    };
);
