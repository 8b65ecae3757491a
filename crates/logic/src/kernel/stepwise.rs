//! Stepwise: a correction that is written by hand is as good as a procedure whose output it never falls below.

use statproof_catalogue::{BENJAMINI_HOCHBERG, Control, HOCHBERG, HOLM, HOLM_SIDAK, Procedure};
use statproof_core::SequenceKind;

use super::goals::{Beliefs, Claim, Promise};
use super::ranks::Ranks;
use crate::term::{Fold, Head, Sorting, Term, Terms};
use crate::theory::Scope;

/// A procedure that adjusts the p-value of each rank, and then makes the results ascend.
#[derive(Debug)]
pub struct Steps {
    pub procedure: &'static Procedure,
    /// Whether each is raised to the greatest up to its rank, and not lowered to the least from there on.
    steps_down: bool,
    /// Of the number of p-values, a rank counted from 0, and the p-value that has it.
    adjust: fn(&Terms, Term, Term, Term) -> Term,
}

fn by_remaining(t: &Terms, count: Term, rank: Term, p: Term) -> Term {
    t.multiply(t.subtract(count, rank), p)
}

/// Those that require least come first.
pub static STEPS: [Steps; 4] = [
    Steps { procedure: &HOLM.procedure, steps_down: true, adjust: by_remaining },
    Steps {
        procedure: &HOLM_SIDAK.procedure,
        steps_down: true,
        adjust: |t, count, rank, p| t.subtract(Term::ONE, t.power(t.subtract(Term::ONE, p), t.subtract(count, rank))),
    },
    Steps { procedure: &HOCHBERG.procedure, steps_down: false, adjust: by_remaining },
    Steps {
        procedure: &BENJAMINI_HOCHBERG.procedure,
        steps_down: false,
        adjust: |t, count, rank, p| t.divide(t.multiply(count, p), t.add(rank, Term::ONE)),
    },
];

/// A claim that is made for each position of a list, and the p-values that it corrects.
#[derive(Clone, Copy, Debug)]
pub struct Correction {
    pub claim: usize,
    pub position: Term,
    pub sorting: Sorting,
}

impl Steps {
    /// The procedure's output for the p-value with this rank.
    fn output(&self, t: &Terms, sorting: Sorting, rank: Term, counts: bool) -> Term {
        let count = t.length(sorting.keys);
        let other = t.make(Head::Position(t.serial()), &[count]);
        let p = t.sorted_key(sorting, other);
        let adjusted = t.least(&[Term::ONE, (self.adjust)(t, count, other, p)]);
        let (fold, matters) = if self.steps_down {
            // The greatest is found at the first of equal p-values, and that of a false hypothesis is not negative.
            let before = t.subtract(other, Term::ONE);
            let is_first = t.or(&[t.less(before, Term::ZERO), t.less(t.sorted_key(sorting, before), p)]);
            (
                Fold::Greatest,
                t.and(&[t.at_most(other, rank), t.at_most(Term::ZERO, p), t.implies(counts.into(), is_first)]),
            )
        } else {
            (Fold::Least, t.at_most(rank, other))
        };
        t.fold(fold, t.tuple(&[t.each(other, &[t.make(Head::When, &[matters, adjusted])])]))
    }
}

impl Beliefs {
    /// The claim with the position of an item in the list. One that is made for each rank is made for each item.
    pub fn by_item(&self, scope: &Scope, Correction { claim, position, sorting }: Correction) -> Option<(Claim, Term)> {
        let (t, claim) = (scope.theory.terms, *self.claims.get(claim)?);
        let is_outside = |at| !t.depends_on(t.tuple(&[sorting.keys, sorting.ties, self.case]), at);
        (t.count(position) == t.length(sorting.keys) && is_outside(position)).then_some(())?;
        if scope.theory.is_fixed(claim.hypothesis) {
            return Some((claim, position));
        }
        let item = t.make(Head::Position(0), &[t.count(position)]);
        let both = t.tuple(&[claim.hypothesis, claim.bound]);
        let is_free = is_outside(item) && (item == position || !t.depends_on(both, item));
        (is_free && !self.within.contains(&position) && !self.within.contains(&item)).then_some(())?;
        let &[hypothesis, bound] = t.args(t.substitute(both, &[(position, t.rank(sorting, item))])) else {
            return None;
        };
        Some((Claim { hypothesis, bound, ..claim }, item))
    }

    /// The same claims of the procedure's own output, if they imply these.
    pub fn of_procedure(&self, scope: &Scope, correction: Correction, steps: &Steps) -> Option<Self> {
        let (t, sorting) = (scope.theory.terms, correction.sorting);
        let (mut beliefs, (claim, position)) = (self.clone(), self.by_item(scope, correction)?);
        let ranks = Ranks::new(scope, sorting);
        let counts = !t.counts_in(&[claim.bound]).is_empty();
        let capped = t.least(&[Term::ONE, claim.bound]);
        let compare = |is_upward: bool| {
            ranks.for_each(&|ranks, rank| {
                let own = t.substitute(capped, &[(position, t.order(sorting, rank))]);
                let known = steps.output(t, sorting, rank, counts);
                if is_upward { ranks.at_least(own, known) } else { ranks.at_least(known, own) }
            })
        };
        compare(true).then_some(())?;
        // Larger values than a procedure's keep its familywise error rate, but not its false discovery rate.
        let is_own = |x: Term| t.free_positions(x).iter().all(|at| *at == position || self.within.contains(at));
        let is_exact = || {
            steps.procedure.controls == Control::FalseDiscovery
                && is_own(t.tuple(&[claim.bound, claim.hypothesis]))
                && compare(false)
        };
        if self.promise == Promise::FalseDiscovery && !is_exact() {
            beliefs.promise = Promise::Familywise;
        }
        let inputs = t.sequence(SequenceKind::List, &[t.each(position, &[t.item_within(sorting.keys, position)])]);
        let bound = t.make(Head::Adjusted(steps.procedure), &[inputs, Term::ZERO, position]);
        beliefs.claims[correction.claim] = Claim { bound, ..claim };
        Some(beliefs)
    }
}
