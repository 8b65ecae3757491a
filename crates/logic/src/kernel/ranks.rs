//! Compares maxima, minima and counts over a list of unknown length, by the ranks of its items.

use super::runs::{Run, Shape};
use crate::arithmetic::{Satisfiable, satisfiable};
use crate::term::{Contents, Head, Sorting, SymbolKind, Term};
use crate::theory::Scope;

/// A comparison that needs more arbitrary ranks than this at once is not followed.
const MAX_RANKS: usize = 6;

/// One case of a comparison.
#[derive(Clone)]
pub(super) struct Ranks<'a> {
    scope: &'a Scope<'a>,
    sorting: Sorting,
    /// The first rank, the last, and those that stand for any other.
    named: Vec<Term>,
    conditions: Vec<Term>,
}

impl<'a> Ranks<'a> {
    pub fn new(scope: &'a Scope<'a>, sorting: Sorting) -> Self {
        let t = scope.theory.terms;
        let count = t.length(sorting.keys);
        let named = vec![Term::ZERO, t.subtract(count, Term::ONE)];
        Self { scope, sorting, named, conditions: vec![t.less(Term::ZERO, count)] }
    }

    fn assuming(&self, condition: Term) -> Self {
        let (t, mut case) = (self.scope.theory.terms, self.clone());
        let parts = t.conjuncts(condition);
        let left = |&part: &Term| {
            t.or(&t.disjuncts(part).into_iter().filter(|&x| !parts.contains(&t.not(x))).collect::<Vec<_>>())
        };
        case.conditions.extend(parts.iter().map(left));
        case
    }

    fn is_in_list(&self, rank: Term) -> Term {
        let t = self.scope.theory.terms;
        t.and(&[t.at_most(Term::ZERO, rank), t.less(rank, t.length(self.sorting.keys))])
    }

    fn arbitrary(&self) -> Term {
        let t = self.scope.theory.terms;
        t.symbol(&format!("rank#{}", t.serial()), SymbolKind::Input, Some(statproof_core::Type::Int))
    }

    /// Whether something holds of every rank in the list.
    pub fn for_each(&self, holds: &dyn Fn(&Self, Term) -> bool) -> bool {
        self.for_each_where(&|rank| self.is_in_list(rank), holds)
    }

    /// The named ranks come first, so that what is computed from equal ranks is one term.
    fn for_each_where(&self, matters: &dyn Fn(Term) -> Term, holds: &dyn Fn(&Self, Term) -> bool) -> bool {
        let t = self.scope.theory.terms;
        let mut ranks = self.clone();
        ranks.named.push(self.arbitrary());
        self.named.len() < MAX_RANKS
            && ranks.named.iter().enumerate().all(|(at, &rank)| {
                let differs = self.named[..at].iter().map(|&earlier| t.not(t.equal(earlier, rank)));
                let case = if at < self.named.len() { self } else { &ranks };
                let case = case.assuming(t.and(&differs.chain([matters(rank)]).collect::<Vec<_>>()));
                case.proves(Term::FALSE) || holds(&case, rank)
            })
    }

    /// The greatest of no items is below every number, and the least of none above.
    pub fn at_least(&self, high: Term, low: Term) -> bool {
        let (t, sorting) = (self.scope.theory.terms, self.sorting);
        if high == low || t.exhausted() {
            return high == low;
        }
        let sides = [(t.shape(high), true), (t.shape(low), false)];
        let with =
            |ranks: &Self, is_high, part| if is_high { ranks.at_least(part, low) } else { ranks.at_least(high, part) };
        // First what must hold of every part, and only then a part that is enough.
        for (shape, is_high) in &sides {
            match *shape {
                Shape::Choice(condition, a, b) => {
                    let cases = [(self.assuming(condition), a), (self.assuming(t.not(condition)), b)];
                    return cases.iter().all(|(case, part)| case.proves(Term::FALSE) || with(case, *is_high, *part));
                }
                Shape::Extreme { is_least, ref parts } if is_least == *is_high => {
                    return parts.iter().all(|&part| with(self, *is_high, part));
                }
                Shape::Fold { is_least, ref run } if is_least == *is_high => {
                    let holds = |case: &Self, rank| with(case, *is_high, run.at(t, sorting, rank).1);
                    return self.for_each_where(&|rank| run.at(t, sorting, rank).0, &holds);
                }
                _ => {}
            }
        }
        let is_enough = |(shape, is_high): &(Shape, bool)| match shape {
            Shape::Extreme { parts, .. } => parts.iter().any(|&part| with(self, *is_high, part)),
            Shape::Fold { run, .. } => self.present(run).any(|part| with(self, *is_high, part)),
            _ => false,
        };
        match sides {
            [(Shape::Plain, _), _] if self.scope.theory.is_fixed(high) && self.by_threshold(high, low) => true,
            [(Shape::Plain, _), (Shape::Plain, _)] => self.proves(t.at_most(low, high)),
            _ => sides.iter().any(is_enough),
        }
    }

    /// The items of a run at the named ranks, the latest first.
    fn present(&self, run: &Run) -> impl Iterator<Item = Term> {
        let items = self.named.iter().rev().map(|&rank| run.at(self.scope.theory.terms, self.sorting, rank));
        items.filter(|&(is_present, _)| self.proves(is_present)).map(|(_, item)| item)
    }

    /// A decision: in this case something has been found to be below `high`.
    fn by_threshold(&self, high: Term, low: Term) -> bool {
        let (theory, t) = (self.scope.theory, self.scope.theory.terms);
        let is_decision = |&at: &usize| !theory.is_fixed(self.conditions[at]);
        (0..self.conditions.len()).filter(is_decision).any(|at| {
            let mut rest = self.clone();
            let condition = rest.conditions.remove(at);
            let found = t.for_all(condition).map_or(vec![condition], |run| self.present(&run).collect());
            found.into_iter().filter_map(|condition| t.slack(condition)).any(|slack| {
                let (slack, divisor) = t.without_divisor(slack);
                let below = t.subtract(high, t.scaled_like(slack, high));
                !theory.is_fixed(below) && self.proves(t.less(Term::ZERO, divisor)) && rest.at_least(below, low)
            })
        })
    }

    fn follows(&self, facts: &[Term], goal: Term) -> bool {
        let denial = self.scope.theory.terms.not(goal);
        self.scope.satisfiable(&[&self.conditions, facts, &[denial]].concat()) == Satisfiable::No
    }

    /// By the conditions on ranks alone.
    fn is_so(&self, goal: Term) -> bool {
        let t = self.scope.theory.terms;
        let about_ranks = self.conditions.iter().copied().filter(|&x| self.scope.theory.is_fixed(x));
        satisfiable(t, &about_ranks.chain([t.not(goal)]).collect::<Vec<_>>()) == Satisfiable::No
    }

    fn proves(&self, goal: Term) -> bool {
        let t = self.scope.theory.terms;
        if self.scope.theory.is_fixed(goal) {
            return self.follows(&[], goal);
        }
        let (counts, ranks) = (t.counts_in(&[goal]), self.ranks_in(&[goal]));
        let gaps: Vec<Term> = counts.iter().flat_map(|&count| self.bounds_on(count, &counts)).collect();
        let mut facts = self.ordered(goal, &ranks);
        facts.extend(gaps.iter().map(|&gap| t.at_most(Term::ZERO, gap)));
        // Arithmetic is linear, and ranks and counts are multiplied by p-values.
        for rank in ranks.into_iter().filter(|&rank| self.is_so(self.is_in_list(rank))) {
            let (p, later) = (t.sorted_key(self.sorting, rank), t.subtract(self.named[1], rank));
            if self.conditions.contains(&t.at_most(Term::ZERO, p)) {
                facts.extend(gaps.iter().chain([&later]).map(|&gap| t.at_most(Term::ZERO, t.multiply(gap, p))));
            }
        }
        self.follows(&facts, goal)
    }

    /// The ranks whose items these terms read.
    fn ranks_in(&self, terms: &[Term]) -> Vec<Term> {
        let t = self.scope.theory.terms;
        let orders = t.find(terms, Contents::VARIABLE, |head| *head == Head::Order);
        let own = orders.into_iter().filter_map(|order| t.as_permuted(order)).filter(|found| found.0 == self.sorting);
        own.map(|found| found.1).filter(|&rank| !t.has(rank, Contents::POSITION)).collect()
    }

    /// What the sorting says of each two of these ranks whose order is known.
    fn ordered(&self, goal: Term, ranks: &[Term]) -> Vec<Term> {
        let t = self.scope.theory.terms;
        let is_atom = |head: &Head| {
            !matches!(head, Head::And | Head::Or | Head::Not | Head::Positive | Head::Zero | Head::Sum(_))
        };
        let compares_indices = t.find(&[goal], Contents::VARIABLE, is_atom).iter().any(|&x| *t.head(x) == Head::Order);
        let fact = |a: Term, b: Term| match compares_indices {
            true => t.in_order(self.sorting, a, b),
            false => t.at_most(t.sorted_key(self.sorting, a), t.sorted_key(self.sorting, b)),
        };
        let ranks: Vec<Term> = ranks.iter().copied().filter(|&rank| self.is_so(self.is_in_list(rank))).collect();
        let pairs = ranks.iter().flat_map(|&a| ranks.iter().map(move |&b| (a, b)));
        pairs.filter(|&(a, b)| a != b && self.is_so(t.at_most(a, b))).map(|(a, b)| fact(a, b)).collect()
    }

    /// Terms that are not negative, as the counted property holds, or fails, on whole stretches of ranks.
    fn bounds_on(&self, count: Term, others: &[Term]) -> Vec<Term> {
        let (t, any) = (self.scope.theory.terms, self.arbitrary());
        let length = t.length(self.sorting.keys);
        let property = |count| t.counted(count, length, t.order(self.sorting, any));
        let Some(has) = property(count) else { return Vec::new() };
        let own = self.ranks_in(&[has]);
        let always = |stretch: Term, holds: Term, also: &[Term]| {
            let case = self.assuming(t.and(&[self.is_in_list(any), stretch]));
            case.follows(&case.ordered(holds, &case.ranks_in(&[also, &[holds]].concat())), holds)
        };
        let mut gaps = vec![count, t.subtract(length, count)];
        for &rank in own.iter().filter(|&&rank| rank != any && self.is_so(self.is_in_list(rank))) {
            let stretches = [
                (t.less(any, rank), rank),
                (t.equal(any, rank), Term::ONE),
                (t.less(rank, any), t.subtract(self.named[1], rank)),
            ];
            let size =
                |holds| t.sum(&stretches.iter().filter(|x| always(x.0, holds, &[])).map(|x| x.1).collect::<Vec<_>>());
            gaps.extend([t.subtract(count, size(has)), t.subtract(length, t.add(count, size(t.not(has))))]);
        }
        // A rank may be known to be the first of its equals.
        let told = self.ranks_in(&self.conditions);
        for &rank in self.named.iter().filter(|&&rank| told.contains(&t.subtract(rank, Term::ONE))) {
            let neighbours = [rank, t.subtract(rank, Term::ONE)].map(|rank| t.order(self.sorting, rank));
            let is_past = self.is_so(self.is_in_list(rank)) && always(t.less(any, rank), has, &neighbours);
            gaps.extend(is_past.then(|| t.subtract(count, rank)));
        }
        let includes = |&&other: &&Term| {
            other != count && property(other).is_some_and(|more| always(Term::TRUE, t.implies(has, more), &[]))
        };
        gaps.extend(others.iter().filter(includes).map(|&other| t.subtract(other, count)));
        gaps
    }
}
