//! Tests of variances.

use super::r_packages;
use crate::notation::scipy::{AXIS, KEEPDIMS, NAN, SAMPLES, SEVERAL};
use crate::notation::*;
use crate::{Need, Param, Slot, Subject, Test};

/// Large samples do not rescue the tests that assume normality.
const VARIANCES: Test = Test { subject: Subject::Variance, needs: &[Need::Normal, INTERVAL, Need::AtLeast(2)], ..TEST };
const ROBUST: Test = Test {
    needs: &[Need::SameShape, INTERVAL, Need::AtLeast(3)],
    accuracy: trusted_from(20),
    caveat: Some("the populations differ at most in location and scale"),
    ..VARIANCES
};

const RATIO: Param = unsupported("ratio", Number("1"));

const fn centred(center: Param) -> [Param; 6] {
    let cut = ignored("proportiontocut", Number("0.05")).by_name();
    [SAMPLES, center.by_name(), cut, AXIS.by_name(), NAN.by_name(), KEEPDIMS]
}
const SCIPY_LEVENE: &[Param] = &centred(option("center", Text("median")));
const PINGOUIN: &[Param] = &[DATA, pingouin::DV, param("group", Slot::Groups), option("method", Text("levene")), ALPHA];

listed!(
    pub static FTEST: Test = Test {
        name: "ftest",
        title: "the F-test of two variances",
        source: "Snedecor and Cochran (1989), Statistical Methods",
        spellings: &[
            call(&["r.var.test"], by_formula![RATIO, r::TAIL, r::LEVEL], r::HTEST),
            call(&["r.var.test"], &[X, Y, RATIO, r::TAIL, r::LEVEL, r::DOTS], r::HTEST),
        ],
        ..VARIANCES
    };

    pub static BARTLETT: Test = Test {
        name: "bartlett",
        title: "Bartlett's test",
        accuracy: trusted_from(5),
        source: "Bartlett (1937), Proceedings of the Royal Society A 160, 268-282",
        spellings: &[
            call(&["scipy.stats.bartlett"], SEVERAL, NAMED_PAIR),
            call(&["pingouin.homoscedasticity"], PINGOUIN, pingouin::PVAL_TABLE)
                .when(&[("method", &[Text("bartlett")])]),
            call(&["r.bartlett.test"], r::BY_FORMULA, r::HTEST),
            call(&["r.bartlett.test"], r::BY_GROUPS, r::HTEST),
            call(&["r.bartlett.test"], r::BY_LIST, r::HTEST),
        ],
        ..VARIANCES
    };

    pub static LEVENE: Test = Test {
        name: "levene",
        title: "Levene's test about medians",
        source: "Brown and Forsythe (1974), Journal of the American Statistical Association 69, 364-367",
        spellings: &[
            call(&["scipy.stats.levene"], SCIPY_LEVENE, NAMED_PAIR).when(&[("center", &[Text("median")])]),
            call(&["pingouin.homoscedasticity"], PINGOUIN, pingouin::PVAL_TABLE).when(&[("method", &[Text("levene")])]),
            r_packages::CAR_LEVENE.when(&[("center", &[Text("median")])]),
            r_packages::CAR_LEVENE_GROUPS.when(&[("center", &[Text("median")])]),
            r_packages::LEVENE_TEST,
        ],
        ..ROBUST
    };

    pub static LEVENE_MEAN: Test = Test {
        name: "levene_mean",
        title: "Levene's test about means",
        needs: &[Need::SameShape, Need::Symmetric, INTERVAL, Need::AtLeast(3)],
        accuracy: trusted_from(30),
        source: "Levene (1960), in Contributions to Probability and Statistics, 278-292",
        spellings: &[
            call(&["scipy.stats.levene"], SCIPY_LEVENE, NAMED_PAIR).when(&[("center", &[Text("mean")])]),
            r_packages::CAR_LEVENE.when(&[("center", &[Text("mean")])]),
            r_packages::CAR_LEVENE_GROUPS.when(&[("center", &[Text("mean")])]),
        ],
        ..ROBUST
    };

    pub static FLIGNER: Test = Test {
        name: "fligner",
        title: "the Fligner-Killeen test",
        // It rejects too often for skewed populations.
        needs: &[Need::SameShape, Need::Symmetric, INTERVAL, Need::AtLeast(3)],
        source: "Conover, Johnson and Johnson (1981), Technometrics 23, 351-361",
        spellings: &[
            call(&["scipy.stats.fligner"], &centred(unsupported("center", Text("median"))), NAMED_PAIR),
            call(&["r.fligner.test"], r::BY_FORMULA, r::HTEST),
            call(&["r.fligner.test"], r::BY_GROUPS, r::HTEST),
            call(&["r.fligner.test"], r::BY_LIST, r::HTEST),
        ],
        ..ROBUST
    };
);
