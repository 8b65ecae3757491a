//! The hypothesis tests, by what they are about.

/// Declares its items, and lists each `pub static` among them in `LISTED`, in order.
macro_rules! listed {
    (@[$($name:ident)*]) => {
        pub(super) static LISTED: &[&Test] = &[$(&$name),*];
    };
    (@[$($name:ident)*] $(#[$doc:meta])* pub static $next:ident: Test = $entry:expr; $($rest:tt)*) => {
        $(#[$doc])* pub static $next: Test = $entry;
        listed!(@[$($name)* $next] $($rest)*);
    };
    (@$names:tt $other:item $($rest:tt)*) => {
        $other
        listed!(@$names $($rest)*);
    };
    ($($items:tt)*) => {
        listed!(@[] $($items)*);
    };
}

mod correlations;
mod counts;
mod fit;
mod means;
mod models;
mod pairwise;
mod posthoc;
mod r_packages;
mod ranks;
mod variances;

pub use correlations::*;
pub use counts::*;
pub use fit::*;
pub use means::*;
pub use models::*;
pub use pairwise::*;
pub use posthoc::*;
pub use r_packages::R_GENERICS;
pub use ranks::*;
pub use variances::*;

use crate::Test;

/// Every test. Of those that share a path, the earlier one has the first claim on a call.
pub fn tests() -> impl Iterator<Item = &'static Test> + Clone {
    static FILES: &[&[&Test]] = &[
        means::LISTED,
        ranks::LISTED,
        variances::LISTED,
        fit::LISTED,
        counts::LISTED,
        correlations::LISTED,
        posthoc::LISTED,
        pairwise::LISTED,
        models::LISTED,
    ];
    FILES.iter().copied().flatten().copied()
}

/// The test with this [`Test::name`].
pub fn test_named(name: &str) -> Option<&'static Test> {
    tests().find(|test| test.name == name)
}
