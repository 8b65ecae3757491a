//! The arithmetic side condition of a union: a claimed p-value is at least 1, or at least one of its floors.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::arithmetic::Satisfiable;
use crate::term::{Contents, Fold, Head, Linear, Piece, Sort, Term, Terms};
use crate::theory::Scope;

/// Branches followed for one claim.
const MAX_BRANCHES: usize = 50_000;
/// With more floors than this, a question is given only those of the tests that it mentions.
const FEW: usize = 8;

/// Assertions that contradict one another exactly if the side condition holds.
pub fn side_condition(t: &Terms, bound: Term, floors: &[Term]) -> Vec<Term> {
    floors.iter().chain([&Term::ONE]).map(|&floor| t.less(bound, floor)).collect()
}

/// `taken` holds the positions that already mean one round to the claim, and so cannot stand for a minimum's.
pub fn is_covered(scope: &Scope, bound: Term, floors: &[Term], taken: &[Term]) -> bool {
    if floors == [bound] {
        return true;
    }
    let t = scope.theory.terms;
    let mut by_test: FxHashMap<Term, Vec<Term>> = FxHashMap::default();
    for &floor in floors.iter().filter(|_| floors.len() > FEW) {
        let test = t.tests_in(&[floor]).first().copied().unwrap_or(Term::NOTHING);
        by_test.entry(test).or_default().push(floor);
    }
    let settled = floors.iter().copied().collect();
    Cover { scope, floors, by_test, settled, branches: 0 }.covers(bound, &[], taken).is_some()
}

/// Follows the claim's minima and choices, so that arithmetic is only asked small questions.
struct Cover<'a> {
    scope: &'a Scope<'a>,
    floors: &'a [Term],
    by_test: FxHashMap<Term, Vec<Term>>,
    /// Terms that are covered under no condition.
    settled: FxHashSet<Term>,
    branches: usize,
}

impl Cover<'_> {
    /// `Some` if the bound is covered where the conditions hold, and then whether that is so without them. A
    /// position in `opened` already stands for one witness, and cannot stand for another.
    fn covers(&mut self, bound: Term, conditions: &[Term], opened: &[Term]) -> Option<bool> {
        let t = self.scope.theory.terms;
        self.branches += 1;
        t.spend(20);
        if self.settled.contains(&bound)
            || t.as_number(bound).is_some_and(|value| *value >= statproof_core::Number::ONE)
        {
            return Some(true);
        }
        if self.branches > MAX_BRANCHES || t.exhausted() {
            t.abandoned.set(t.abandoned.get() + 1);
            return None;
        }
        let mut always = true;
        match t.alternatives(bound) {
            _ if let Some(condition) = t.first_choice(bound) => {
                for holds in [true, false] {
                    let decided = |&term: &Term| t.decided(term, condition, holds);
                    let mut conditions: Vec<Term> = conditions.iter().map(decided).collect();
                    conditions.insert(0, if holds { condition } else { t.not(condition) });
                    if !conditions.contains(&Term::FALSE) {
                        self.covers(decided(&bound), &conditions, opened)?;
                    }
                }
                return Some(false);
            }
            Some(parts) if parts.iter().all(|part| part.positions.iter().all(|at| !opened.contains(at))) => {
                for part in parts {
                    let (conditions, opened) = (
                        [conditions, &[t.and(&[t.in_range(&part.positions), part.guard])]].concat(),
                        [opened, &part.positions].concat(),
                    );
                    always &= self.covers(part.value, &conditions, &opened)?;
                }
            }
            _ if self.refutes(bound, &[]) => {}
            // A greatest value is covered if one of its items is.
            _ if *t.head(bound) == Head::Greatest
                && t.args(bound)
                    .iter()
                    .any(|&x| t.alternatives(x).is_some() && self.covers(x, conditions, opened).is_some()) =>
            {
                return Some(false);
            }
            _ => return self.by_condition(bound, conditions, opened).then_some(false),
        }
        self.settled.extend(always.then_some(bound));
        Some(always)
    }

    /// Takes the ways in which the last condition can hold one by one.
    fn by_condition(&self, bound: Term, conditions: &[Term], opened: &[Term]) -> bool {
        let t = self.scope.theory.terms;
        let Some((&last, earlier)) = conditions.split_last() else { return false };
        t.disjuncts(last).into_iter().all(|option| {
            let holds = |option| self.refutes(bound, &[option]) || self.refutes(bound, &[earlier, &[option]].concat());
            let witnesses =
                t.witnesses(option).filter(|all| all.iter().flat_map(|x| &x.positions).all(|at| !opened.contains(at)));
            match witnesses {
                Some(pieces) => {
                    pieces.iter().all(|piece| holds(t.and(&[t.in_range(&piece.positions), piece.guard, piece.value])))
                        || holds(option)
                }
                None => holds(option),
            }
        })
    }

    fn refutes(&self, bound: Term, conditions: &[Term]) -> bool {
        let t = self.scope.theory.terms;
        let mut floors = self.floors.to_vec();
        if floors.len() > FEW {
            let tests = t.tests_in(&[conditions, &[bound]].concat()).into_iter().chain([Term::NOTHING]);
            floors = tests.filter_map(|test| self.by_test.get(&test)).flatten().copied().collect();
        }
        self.scope.satisfiable(&[conditions, &side_condition(t, bound, &floors)].concat()) == Satisfiable::No
    }
}

impl Terms {
    /// Values, each with a condition, of which the term is always one whose condition holds: the branches of a
    /// choice or the items of a minimum in it.
    pub fn alternatives(&self, term: Term) -> Option<Vec<Piece>> {
        let linear = self.linear(term);
        let is_branching = |x: Term| matches!(self.head(x), Head::Least | Head::If | Head::Fold(Fold::Least));
        let mut all = linear.addends.iter().flat_map(|addend| self.factors(addend.0));
        let branching = all
            .find(|&x| is_branching(x) && self.has(x, Contents::OBSERVED | Contents::RETURNED))
            .or_else(|| is_branching(term).then_some(term))
            .or_else(|| match linear.addends[..] {
                // A multiple of the least of p-values that are arguments.
                [(only, _)] => is_branching(only).then_some(only),
                _ => None,
            })?;
        let with = |value: Term| self.replace_factor(&linear, branching, value);
        let under = |guard, value| Piece { positions: Default::default(), guard, value };
        let mut parts = match self.view(branching) {
            (Head::If, &[condition, a, b]) => vec![under(condition, a), under(self.not(condition), b)],
            (Head::Least, items) => items.iter().map(|&item| under(Term::TRUE, item)).collect(),
            (_, args) => self.pieces(args[0])?,
        };
        parts.iter_mut().for_each(|part| part.value = with(part.value));
        Some(parts)
    }

    /// Where one choice is made by the outcome of another, as in sorting: the oldest condition. Deciding it first
    /// simplifies all that was built on it.
    fn first_choice(&self, term: Term) -> Option<Term> {
        let mut conditions = Vec::new();
        self.walk(&[term], |part| {
            let (head, args) = self.view(part);
            conditions.extend(args.first().filter(|_| *head == Head::If));
            self.has(part, Contents::IF) && !matches!(head, Head::Test(_) | Head::Fold(_) | Head::Adjusted(_))
        });
        let first = *conditions.iter().min()?;
        let decides_positions = |&part: &Term| *self.head(part) == Head::If && self.sort(part) == Sort::Int;
        let mut is_built_on = false;
        self.walk(&conditions, |part| {
            is_built_on |= decides_positions(&part);
            self.has(part, Contents::IF) && *self.head(part) != Head::Length
        });
        (is_built_on && self.decided(term, first, true) != term).then_some(first)
    }

    /// The sum with one factor of its products replaced, where that is not inside another term.
    fn replace_factor(&self, linear: &Linear, factor: Term, value: Term) -> Term {
        let mut addends = vec![self.number(linear.constant.clone())];
        for (monomial, coefficient) in &linear.addends {
            let mut factors = self.factors(*monomial);
            factors.iter_mut().filter(|x| **x == factor).take(1).for_each(|x| *x = value);
            addends.push(self.scale(self.product(&factors), coefficient));
        }
        self.sum(&addends)
    }

    /// For a condition that says "for some item", that item.
    pub fn witnesses(&self, condition: Term) -> Option<Vec<Piece>> {
        let mapped = |sequence: Term, map: &dyn Fn(Term) -> Term| {
            let pieces = self.pieces(sequence)?.into_iter();
            Some(pieces.map(|piece| Piece { value: map(piece.value), ..piece }).collect())
        };
        let (atom, holds) =
            if let (Head::Not, &[inner]) = self.view(condition) { (inner, false) } else { (condition, true) };
        match (self.view(atom), holds) {
            ((Head::Fold(Fold::Any), &[sequence]), true) => mapped(sequence, &|value| self.truth(value)),
            ((Head::Fold(Fold::All), &[sequence]), false) => mapped(sequence, &|value| self.not(self.truth(value))),
            ((Head::Positive, &[excess]), _) => {
                let mut parts = self.alternatives(excess)?;
                for part in &mut parts {
                    let positive = self.less(Term::ZERO, part.value);
                    part.value = if holds { positive } else { self.not(positive) };
                }
                Some(parts)
            }
            _ => None,
        }
    }
}
