//! The samples behind counts that the program takes by hand.

use statproof_logic::term::{Fold, Head, Term};

use super::Evaluator;

impl Evaluator<'_> {
    /// The sample of which these are the sum and the length; failing that, the pair of them.
    pub(super) fn counted(&self, successes: Term, trials: Term) -> Term {
        let t = self.t;
        let whole = |sample: Term| {
            let sum = t.fold(Fold::Sum, sample);
            // The tests that take counts need observations of 0 and 1, for which these all agree.
            let counts =
                [sum, t.fold(Fold::Sum, t.equal(sample, Term::ONE)), self.apply("numpy.count_nonzero", &[sample])];
            counts.iter().any(|&count| [count, t.floor(count), t.negate(t.floor(t.negate(count)))].contains(&successes))
        };
        let measured = t.args(trials).first().copied().filter(|_| *t.head(trials) == Head::Length);
        measured
            .filter(|&sample| whole(sample))
            .or_else(|| self.summed_column(successes, trials))
            .unwrap_or_else(|| t.tuple(&[successes, trials]))
    }
}
