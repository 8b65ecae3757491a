//! Tests that have no entry of their own. Nothing is proved of them and `run` does not compute them, but what plain
//! code does with their p-values is still judged.

mod functions;

pub use functions::*;
use statproof_core::Family;

use crate::notation::TEST;
use crate::{Design, Subject, Test};

const UNLISTED: Test = Test {
    design: Design::OneSample,
    caveat: Some("the test's own requirements hold; statproof does not know them"),
    ..TEST
};
pub static UNLISTED_TEST: Test =
    Test { name: "unlisted_test", title: "a test outside the catalogue", subject: Subject::Dependence, ..UNLISTED };
pub static UNLISTED_CHECK: Test = Test {
    name: "unlisted_check",
    title: "a check of assumptions outside the catalogue",
    subject: Subject::Outside(Family::Normal),
    ..UNLISTED
};
pub static UNLISTED_PAIRS: Test = Test {
    name: "unlisted_pairs",
    title: "a test of each pair outside the catalogue",
    design: Design::EachPair,
    ..UNLISTED
};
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
