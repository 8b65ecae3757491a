//! Tests of proportions and of tables of counts.

use crate::notation::scipy::{AXIS, KEEPDIMS, NAN, RESAMPLING, TAIL};
use crate::notation::*;
use crate::{Design, Need, Param, Part, Shape, Slot, Subject, Test};

const PROPORTIONS: Test = Test { subject: Subject::Proportion, needs: &[Need::Bernoulli], ..TEST };
const ENOUGH_OF_EACH: Option<&str> = Some("each sample is expected to hold at least 10 successes and 10 failures");
const ENOUGH_IN_EACH_CELL: Option<&str> = Some("the data are counts, and each cell's expected count is at least 5");

const fn successes(name: &'static str) -> Param {
    param(name, Slot::Successes)
}

const fn trials(name: &'static str) -> Param {
    param(name, Slot::Trials)
}

const HALF: Param = null("p").or(Number("0.5"));
const CORRECT: Param = option("correct", YES);
const SIMULATE: Param = option("simulate.p.value", NO);
const DRAWS: Param = option("B", Number("2000"));

listed!(
    pub static BINOMTEST: Test = Test {
        name: "binomtest",
        title: "the exact binomial test",
        design: Design::OneSample,
        source: "Conover (1999), Practical Nonparametric Statistics, section 3.1",
        spellings: &[
            call(&["scipy.stats.binomtest"], &[successes("k"), trials("n"), HALF, TAIL], OBJECT),
            call(&["scipy.stats.binom_test"], &[successes("x"), trials("n"), HALF, TAIL], BARE),
            call(
                &["statsmodels.stats.proportion.binom_test"],
                &[successes("count"), trials("nobs"), null("prop").or(Number("0.5")), statsmodels::TAIL],
                BARE,
            ),
            call(&["r.binom.test"], &[successes("x"), trials("n"), HALF, r::TAIL, r::LEVEL], r::HTEST),
            call(
                &["r.binom.test"],
                &[param("x", Slot::Outcomes), unsupported("n", Nothing), HALF, r::TAIL, r::LEVEL],
                r::HTEST,
            ),
        ],
        ..PROPORTIONS
    };

    const Z_PATHS: &[&str] = &["statsmodels.stats.proportion.proportions_ztest"];

    const fn z_params(value: Param) -> [Param; 5] {
        [successes("count"), trials("nobs"), value, statsmodels::TAIL, unsupported("prop_var", NO)]
    }

    const fn r_prop(p: Param) -> [Param; 6] {
        [successes("x"), trials("n"), p, r::TAIL, r::LEVEL, CORRECT]
    }

    pub static PROPORTION_ZTEST: Test = Test {
        name: "proportion_ztest",
        title: "the z-test of one proportion",
        design: Design::OneSample,
        accuracy: trusted_from(200),
        symmetric: true,
        // The variance is estimated from the sample, which costs more than the score test's.
        caveat: Some("the sample is expected to hold at least 50 successes and 50 failures"),
        source: "Agresti (2013), Categorical Data Analysis, section 1.4",
        spellings: &[call(Z_PATHS, &z_params(null("value")), PAIR)],
        ..PROPORTIONS
    };

    pub static PROPORTION_SCORE: Test = Test {
        name: "proportion_score",
        title: "the score test of one proportion",
        design: Design::OneSample,
        accuracy: trusted_from(30),
        caveat: ENOUGH_OF_EACH,
        source: "Wilson (1927), Journal of the American Statistical Association 22, 209-212",
        spellings: &[call(&["r.prop.test"], &r_prop(HALF), r::HTEST)],
        ..PROPORTIONS
    };

    pub static PROPORTIONS_ZTEST: Test = Test {
        name: "proportions_ztest",
        title: "the z-test of two proportions",
        accuracy: trusted_from(30),
        symmetric: true,
        caveat: ENOUGH_OF_EACH,
        source: "Fleiss, Levin and Paik (2003), Statistical Methods for Rates and Proportions, chapter 3",
        // The variance is pooled, which is right only for a difference of 0.
        spellings: &[call(Z_PATHS, &z_params(option("value", Nothing)), PAIR).when(&[("value", &[Nothing, ZERO])])],
        ..PROPORTIONS
    };

    pub static PROPORTIONS_DIFFERENCE: Test = Test {
        name: "proportions_difference",
        title: "the z-test of a difference of two proportions",
        accuracy: trusted_from(100),
        symmetric: true,
        caveat: ENOUGH_OF_EACH,
        source: "Agresti and Caffo (2000), The American Statistician 54, 280-288; Newcombe (1998), Statistics in \
                 Medicine 17, 873-890",
        spellings: &[call(
            &["statsmodels.stats.proportion.test_proportions_2indep"],
            &[
                successes("count1"),
                trials("nobs1"),
                successes("count2"),
                trials("nobs2"),
                null("value").or(Nothing),
                option("method", Nothing),
                unsupported("compare", Text("diff")),
                statsmodels::TAIL,
            ],
            NAMED_PAIR,
        )
        .when(&[("method", &[Nothing, Text("agresti-caffo"), Text("wald")])])],
        ..PROPORTIONS
    };

    pub static PROPORTIONS_CHISQUARE: Test = Test {
        name: "proportions_chisquare",
        title: "the chi-square test of equal proportions",
        accuracy: trusted_from(30),
        caveat: ENOUGH_OF_EACH,
        source: "Fleiss, Levin and Paik (2003), Statistical Methods for Rates and Proportions, chapter 9",
        spellings: &[
            call(
                &["statsmodels.stats.proportion.proportions_chisquare"],
                &[successes("count"), trials("nobs"), unsupported("value", Nothing)],
                tuple(&[Part::Statistic, Part::PValue, Part::Other]),
            ),
            call(&["r.prop.test"], &r_prop(unsupported("p", Nothing)), r::HTEST),
        ],
        ..PROPORTIONS
    };

    pub static MCNEMAR: Test = Test {
        name: "mcnemar",
        title: "McNemar's test",
        design: Design::Table,
        accuracy: trusted_from(25),
        caveat: Some("the table crosses two yes-or-no measurements of the same rows"),
        source: "McNemar (1947), Psychometrika 12, 153-157",
        spellings: &[
            call(
                &["statsmodels.stats.contingency_tables.mcnemar"],
                &[sample("table"), option("exact", YES), option("correction", YES)],
                OBJECT,
            ),
            call(&["r.mcnemar.test"], &[X, Y.or(Nothing), CORRECT], r::HTEST),
        ],
        ..PROPORTIONS
    };

    const TABLE: Test = Test { design: Design::Table, subject: Subject::Dependence, ..TEST };

    const fn r_chisq(y: Param, p: Param) -> [Param; 7] {
        [X, y, CORRECT, p, option("rescale.p", NO), SIMULATE, DRAWS]
    }

    /// Statistics of other powers are far from chi-square in samples of usual sizes.
    const USUAL_POWERS: When =
        &[("lambda_", &[Nothing, Text("pearson"), Text("log-likelihood"), Text("cressie-read"), ZERO, Number("1")])];
    const CONTINGENCY: &[&str] = &["scipy.stats.chi2_contingency"];
    const CONTINGENCY_RESULT: Shape = Shape {
        items: &[Part::Statistic, Part::PValue, Part::DegreesOfFreedom, Part::Other],
        fields: &[("statistic", Part::Statistic), ("pvalue", Part::PValue), ("dof", Part::DegreesOfFreedom)],
    };

    const fn contingency(power: Param) -> [Param; 4] {
        [sample("observed"), option("correction", YES), power, RESAMPLING]
    }

    pub static CHI2_CONTINGENCY: Test = Test {
        name: "chi2_contingency",
        title: "the chi-square test of independence",
        accuracy: trusted_from(20),
        caveat: ENOUGH_IN_EACH_CELL,
        source: "Pearson (1900), Philosophical Magazine 50, 157-175; Cochran (1954), Biometrics 10, 417-451",
        spellings: &[
            call(CONTINGENCY, &contingency(option("lambda_", Nothing)), CONTINGENCY_RESULT).when(USUAL_POWERS),
            call(CONTINGENCY, &contingency(unsupported("lambda_", Nothing)), CONTINGENCY_RESULT),
            call(&["r.chisq.test"], &r_chisq(Y.or(Nothing), unsupported("p", Nothing)), r::HTEST),
        ],
        ..TABLE
    };

    pub static FISHER_EXACT: Test = Test {
        name: "fisher_exact",
        title: "Fisher's exact test",
        source: "Fisher (1935), Journal of the Royal Statistical Society 98, 39-82",
        spellings: &[
            call(&["scipy.stats.fisher_exact"], &[sample("table"), TAIL, RESAMPLING], NAMED_PAIR),
            call(
                &["r.fisher.test"],
                &[
                    X,
                    Y.or(Nothing),
                    ignored("workspace", Number("200000")),
                    unsupported("hybrid", NO),
                    ignored("hybridPars", Nothing),
                    ignored("control", Nothing),
                    unsupported("or", Number("1")),
                    r::TAIL,
                    ignored("conf.int", YES),
                    r::LEVEL,
                    SIMULATE,
                    DRAWS,
                ],
                r::BARE_HTEST,
            ),
        ],
        ..TABLE
    };

    const GOODNESS_OF_FIT: Test =
        Test { design: Design::Counts, accuracy: trusted_from(20), caveat: ENOUGH_IN_EACH_CELL, ..TEST };
    const OBSERVED: Param = sample("f_obs");
    const EXPECTED: Param = null("f_exp").or(Nothing);
    const DDOF: Param = unsupported("ddof", ZERO);

    pub static CHISQUARE: Test = Test {
        name: "chisquare",
        title: "the chi-square test of fit",
        source: "Pearson (1900), Philosophical Magazine 50, 157-175",
        spellings: &[
            call(
                &["scipy.stats.chisquare"],
                &[OBSERVED, EXPECTED, DDOF, AXIS, unsupported("sum_check", YES).by_name(), NAN.by_name(), KEEPDIMS],
                NAMED_PAIR,
            ),
            call(&["r.chisq.test"], &r_chisq(unsupported("y", Nothing), null("p").or(Nothing)), r::HTEST),
        ],
        ..GOODNESS_OF_FIT
    };

    const DIVERGENCE: &[&str] = &["scipy.stats.power_divergence"];

    const fn divergence(power: Param) -> [Param; 7] {
        [OBSERVED, EXPECTED, DDOF, AXIS, power, NAN.by_name(), KEEPDIMS]
    }

    pub static POWER_DIVERGENCE: Test = Test {
        name: "power_divergence",
        title: "the power-divergence test of fit",
        source: "Cressie and Read (1984), Journal of the Royal Statistical Society B 46, 440-464",
        spellings: &[
            call(DIVERGENCE, &divergence(option("lambda_", Nothing)), NAMED_PAIR).when(USUAL_POWERS),
            call(DIVERGENCE, &divergence(unsupported("lambda_", Nothing)), NAMED_PAIR),
        ],
        ..GOODNESS_OF_FIT
    };
);

/// A table that crosses a sample with the labels of its groups compares their distributions. No call is listed under
/// these: the tests above become them where a contract says which variable is the label.
pub static CHI2_HOMOGENEITY: Test = Test {
    name: "chi2_homogeneity",
    design: Design::Independent,
    subject: Subject::Distribution,
    spellings: &[],
    ..CHI2_CONTINGENCY
};
pub static FISHER_HOMOGENEITY: Test = Test {
    name: "fisher_homogeneity",
    design: Design::Independent,
    subject: Subject::Distribution,
    spellings: &[],
    ..FISHER_EXACT
};

/// The same for a table of successes and failures that the program counts itself.
pub static FISHER_PROPORTIONS: Test = Test {
    name: "fisher_proportions",
    design: Design::Independent,
    subject: Subject::Proportion,
    needs: PROPORTIONS.needs,
    spellings: &[],
    ..FISHER_EXACT
};
