//! Conditions, comparisons and choices.

use smallvec::SmallVec;
use statproof_core::{Number, SequenceKind};

use super::{Contents, Head, Linear, NIL, Sort, Term, Terms};

/// A count of more hypotheses than this is not spelt out.
const MAX_COUNTED: usize = 8;

impl Terms {
    pub fn not(&self, term: Term) -> Term {
        match self.view(term) {
            (Head::Bool(value), _) => (!value).into(),
            (Head::Not, &[inner]) => inner,
            _ => self.make(Head::Not, &[term]),
        }
    }

    pub fn and(&self, items: &[Term]) -> Term {
        self.junction(Head::And, Term::TRUE, items)
    }

    pub fn or(&self, items: &[Term]) -> Term {
        self.junction(Head::Or, Term::FALSE, items)
    }

    pub fn implies(&self, premise: Term, conclusion: Term) -> Term {
        self.or(&[self.not(premise), conclusion])
    }

    pub fn iff(&self, a: Term, b: Term) -> Term {
        self.and(&[self.implies(a, b), self.implies(b, a)])
    }

    fn junction(&self, head: Head, neutral: Term, items: &[Term]) -> Term {
        let decisive = self.not(neutral);
        let mut args: SmallVec<[Term; 8]> = SmallVec::new();
        for &item in items {
            match self.view(item) {
                (inner, parts) if *inner == head => args.extend_from_slice(parts),
                _ if item == decisive => return decisive,
                _ if item == neutral => {}
                _ => args.push(item),
            }
        }
        args.sort_unstable();
        args.dedup();
        let opposed = |&arg: &Term| matches!(self.view(arg), (Head::Not, [inner]) if args.binary_search(inner).is_ok());
        match args[..] {
            [] => neutral,
            [one] => one,
            _ if args.iter().any(opposed) => decisive,
            _ => self.make(head, &args),
        }
    }

    /// The parts that must all hold.
    pub fn conjuncts(&self, term: Term) -> Vec<Term> {
        let mut all = Vec::new();
        self.add_conjuncts(term, &mut all);
        all
    }

    fn add_conjuncts(&self, term: Term, all: &mut Vec<Term>) {
        match self.view(term) {
            (Head::Bool(true), _) => {}
            (Head::And, parts) => parts.iter().for_each(|&part| self.add_conjuncts(part, all)),
            (Head::Not, &[inner]) if *self.head(inner) == Head::Or => {
                self.args(inner).iter().for_each(|&part| self.add_conjuncts(self.not(part), all));
            }
            _ => all.push(term),
        }
    }

    /// The parts of which one must hold.
    pub fn disjuncts(&self, term: Term) -> Vec<Term> {
        self.conjuncts(self.not(term)).into_iter().map(|part| self.not(part)).collect()
    }

    /// `then` where the condition holds, else `otherwise`.
    pub fn choose(&self, condition: Term, then: Term, otherwise: Term) -> Term {
        match self.view(condition) {
            (Head::Bool(value), _) => return if *value { then } else { otherwise },
            (Head::Not, &[inner]) => return self.choose(inner, otherwise, then),
            _ => {}
        }
        let branch = |term: Term, at: usize| match self.view(term) {
            (Head::If, args) if args[0] == condition => args[at],
            _ => term,
        };
        let (then, otherwise) = (branch(then, 1), branch(otherwise, 2));
        if then == otherwise {
            return then;
        }
        match (self.sort(then), self.sort(otherwise)) {
            // A choice between hypotheses stays visible: a belief in it is one belief for each.
            (Sort::Bool, Sort::Bool) if ![then, otherwise].iter().any(|&h| self.has(h, Contents::POPULATION)) => {
                return self.choose_truth(condition, then, otherwise);
            }
            (Sort::Other, Sort::Other) if let Some(merged) = self.choose_parts(condition, then, otherwise) => {
                return merged;
            }
            (a, b) if a.is_number() && b.is_number() && *self.head(condition) == Head::Positive => {
                if condition == self.less(then, otherwise) {
                    return self.least(&[then, otherwise]);
                }
                if condition == self.less(otherwise, then) {
                    return self.greatest(&[then, otherwise]);
                }
            }
            _ => {}
        }
        self.make(Head::If, &[condition, then, otherwise])
    }

    /// A choice between conditions, in terms of `and` and `or`.
    pub fn choose_truth(&self, condition: Term, then: Term, otherwise: Term) -> Term {
        let unless = self.not(condition);
        match (then, otherwise) {
            (Term::TRUE, _) => self.or(&[condition, otherwise]),
            (_, Term::TRUE) => self.or(&[unless, then]),
            (Term::FALSE, _) | (_, Term::FALSE) => {
                self.or(&[self.and(&[condition, then]), self.and(&[unless, otherwise])])
            }
            _ => self.and(&[self.or(&[unless, then]), self.or(&[condition, otherwise])]),
        }
    }

    /// Applies `apply` to each alternative of a choice.
    pub fn on_branches(&self, term: Term, apply: &impl Fn(Term) -> Term) -> Term {
        self.on_alternatives(term, &|_| false, apply)
    }

    /// The same, but a choice that is made anew in each row of a table is one vector, and is left whole.
    pub fn on_wholes(&self, term: Term, apply: &impl Fn(Term) -> Term) -> Term {
        self.on_alternatives(term, &|choice| self.is_choice_by_row(choice), apply)
    }

    fn on_alternatives(&self, term: Term, is_whole: &impl Fn(Term) -> bool, apply: &impl Fn(Term) -> Term) -> Term {
        match self.view(term) {
            (Head::If, &[condition, a, b]) if !self.exhausted() && !is_whole(term) => {
                self.spend(1);
                let on = |side| self.on_alternatives(side, is_whole, apply);
                self.choose(condition, on(a), on(b))
            }
            _ => apply(term),
        }
    }

    /// The value as a condition.
    pub fn truth(&self, term: Term) -> Term {
        match self.sort(term) {
            Sort::Bool => return term,
            Sort::Int | Sort::Real => return self.not(self.zero(self.linear(term))),
            _ => {}
        }
        self.on_branches(term, &|term| match self.view(term) {
            (Head::Nothing, _) => Term::FALSE,
            (Head::Text(text), _) => (!text.is_empty()).into(),
            (Head::Mapping, entries) => (!entries.is_empty()).into(),
            (Head::Sequence(kind), _) if kind.is_true_unless_empty() => self.less(Term::ZERO, self.length(term)),
            _ if matches!(self.type_of(term), statproof_core::Type::Sequence(kind, _) if kind.is_true_unless_empty()) => {
                self.less(Term::ZERO, self.length(term))
            }
            (Head::Closure(_) | Head::Partial, _) => Term::TRUE,
            _ if matches!(self.sort(term), Sort::Other | Sort::Unknown) => self.make(Head::Truth, &[term]),
            _ => self.truth(term),
        })
    }

    pub fn less(&self, a: Term, b: Term) -> Term {
        self.positive(self.difference(b, a))
    }

    pub fn at_most(&self, a: Term, b: Term) -> Term {
        self.not(self.less(b, a))
    }

    pub fn positive(&self, linear: Linear) -> Term {
        if let Some(restated) = self.restated(&linear) {
            return restated;
        }
        if let Some(multiplied) = self.without_formula_below(&linear) {
            return multiplied;
        }
        let linear = self.without_counts_below(linear);
        let Some(factor) = linear.addends.first().and_then(|(_, leading)| leading.abs().inverse()) else {
            return linear.constant.is_positive().into();
        };
        self.compare(Head::Positive, linear, &factor)
    }

    pub fn zero(&self, linear: Linear) -> Term {
        let Some(factor) = linear.addends.first().and_then(|(_, leading)| leading.inverse()) else {
            return linear.constant.is_zero().into();
        };
        self.compare(Head::Zero, linear, &factor)
    }

    /// A comparison of how many of a few hypotheses hold, as a condition on which of them do.
    fn by_counted_hypothesis(&self, head: &Head, linear: &Linear) -> Option<Term> {
        let counts = |addend: &(Term, Number)| match self.view(addend.0) {
            (Head::If, &[hypothesis, a, b]) if self.has(hypothesis, Contents::POPULATION) => {
                Some((hypothesis, [self.as_number(a)?, self.as_number(b)?].map(|x| x * &addend.1)))
            }
            _ => None,
        };
        (linear.addends.len() <= MAX_COUNTED && linear.addends.iter().all(|it| counts(it).is_some())).then_some(())?;
        let (hypothesis, [a, b]) = counts(linear.addends.first()?)?;
        let rest = |x: &Number| Linear { constant: &linear.constant + x, addends: linear.addends[1..].into() };
        if *head == Head::Zero {
            return Some(self.choose_truth(hypothesis, self.zero(rest(&a)), self.zero(rest(&b))));
        }
        // What is positive with the lesser value is so with the greater.
        let (raises, greater, lesser) = if a > b { (hypothesis, a, b) } else { (self.not(hypothesis), b, a) };
        Some(self.or(&[self.and(&[raises, self.positive(rest(&greater))]), self.positive(rest(&lesser))]))
    }

    fn compare(&self, head: Head, linear: Linear, factor: &Number) -> Term {
        if let [(choice, coefficient)] = &linear.addends[..]
            && let (Head::If, &[condition, a, b]) = self.view(*choice)
            && let (Some(a), Some(b)) = (self.as_number(a), self.as_number(b))
        {
            let holds = |value: &Number| {
                let total = &(coefficient * value) + &linear.constant;
                if head == Head::Zero { total.is_zero() } else { total.is_positive() }
            };
            return self.choose(condition, holds(a).into(), holds(b).into());
        }
        if let Some(cases) = self.by_counted_hypothesis(&head, &linear) {
            return cases;
        }
        // A bound on `abs(x)` or `max(x, y)` of parameters is a bound on each, or on some.
        let is_extreme =
            |x: Term| matches!(self.head(x), Head::Least | Head::Greatest) && self.has(x, Contents::POPULATION);
        if let Some((extreme, coefficient)) =
            linear.addends.iter().find(|addend| is_extreme(addend.0)).filter(|_| head == Head::Positive)
        {
            let rest = linear.plus(&self.linear(*extreme), &-coefficient);
            let each: Vec<Term> =
                self.args(*extreme).iter().map(|&x| self.positive(rest.plus(&self.linear(x), coefficient))).collect();
            let is_some = (*self.head(*extreme) == Head::Greatest) == coefficient.is_positive();
            return if is_some { self.or(&each) } else { self.and(&each) };
        }
        self.make(head, &[self.of_linear(if factor.is_one() { linear } else { linear.scaled(factor) })])
    }

    /// The same for a formula of lengths, such as `alpha / (n - 1)`, beside a p-value. It may be negative.
    fn without_formula_below(&self, linear: &Linear) -> Option<Term> {
        let is_of_lengths =
            |sum: Term| self.args(sum).iter().flat_map(|&x| self.factors(x)).all(|x| *self.head(x) == Head::Length);
        let (at, divisor) = linear.addends.iter().enumerate().find_map(|(at, addend)| match self.view(addend.0) {
            (Head::Inverse, &[sum]) if matches!(self.head(sum), Head::Sum(_)) && is_of_lengths(sum) => Some((at, sum)),
            _ => None,
        })?;
        let mut rest = linear.clone();
        let above = self.number(rest.addends.remove(at).1);
        let rest = Some(self.of_linear(rest)).filter(|&rest| self.has(rest, Contents::TEST))?;
        let multiplied = self.add(above, self.multiply(rest, divisor));
        let signed = |x: Term| {
            self.and(&[
                self.less(Term::ZERO, self.multiply(x, divisor)),
                self.less(Term::ZERO, self.multiply(x, multiplied)),
            ])
        };
        Some(self.or(&[signed(Term::ONE), signed(self.int(-1))]))
    }

    /// Multiplies a division by a length away, so that `p < alpha / n` is `n * p < alpha`.
    fn without_counts_below(&self, linear: Linear) -> Linear {
        let divisor = linear.addends.iter().flat_map(|addend| self.factors(addend.0)).find_map(|factor| {
            let (Head::Inverse, &[count]) = self.view(factor) else { return None };
            let is_capped = *self.head(count) == Head::Greatest && self.args(count).contains(&Term::ZERO);
            (*self.head(count) == Head::Length || is_capped).then_some(count)
        });
        match divisor {
            Some(count) => self.linear(self.multiply(self.of_linear(linear), count)),
            None => linear,
        }
    }

    pub fn equal(&self, a: Term, b: Term) -> Term {
        if a == b {
            return Term::TRUE;
        }
        let is_numeric = |sort: Sort| sort.is_number() || sort == Sort::Bool;
        match (self.sort(a), self.sort(b)) {
            (Sort::Bool, Sort::Bool) => return self.choose_truth(a, b, self.not(b)),
            (x, y) if is_numeric(x) && is_numeric(y) => return self.zero(self.difference(a, b)),
            _ => {}
        }
        self.on_branches(a, &|a| self.on_branches(b, &|b| self.equal_without_choice(a, b)))
    }

    fn equal_without_choice(&self, a: Term, b: Term) -> Term {
        let pairwise = |xs: &[Term], ys: &[Term]| {
            self.and(&xs.iter().zip(ys).map(|(&x, &y)| self.equal(x, y)).collect::<Vec<_>>())
        };
        let undecided = || self.make(Head::Equal, &[a.min(b), a.max(b)]);
        match (self.view(a), self.view(b)) {
            _ if a == b => Term::TRUE,
            ((Head::Population(..), _), (Head::Population(..), _)) => self.same_distribution(a, b),
            ((Head::Sequence(SequenceKind::Chain), []), _) if self.is_chain(b) && self.pieces(b).is_none() => {
                self.is(NIL, b)
            }
            (_, (Head::Sequence(SequenceKind::Chain), [])) if self.is_chain(a) && self.pieces(a).is_none() => {
                self.is(NIL, a)
            }
            ((Head::Construct(x), xs), (Head::Construct(y), ys)) => {
                if x == y && xs.len() == ys.len() {
                    pairwise(xs, ys)
                } else {
                    Term::FALSE
                }
            }
            ((x @ Head::Record { .. }, xs), (y, ys)) if x == y => pairwise(xs, ys),
            ((Head::Sequence(x), _), (Head::Sequence(y), _)) => match (self.items(a), self.items(b)) {
                (Some(xs), Some(ys)) if x == y && x.is_ordered() => {
                    if xs.len() == ys.len() {
                        pairwise(xs, ys)
                    } else {
                        Term::FALSE
                    }
                }
                _ => undecided(),
            },
            ((Head::Text(_), _), (Head::Text(_), _)) => Term::FALSE,
            ((x, _), (y, _)) => match (self.sort(a), self.sort(b)) {
                (Sort::Other, Sort::Other) if *x == Head::Nothing || *y == Head::Nothing => Term::FALSE,
                (Sort::Other, Sort::Other | Sort::Unknown) | (Sort::Unknown, Sort::Other | Sort::Unknown) => {
                    undecided()
                }
                (Sort::Other, _) | (_, Sort::Other) => Term::FALSE,
                (Sort::Bool, Sort::Unknown) | (Sort::Unknown, Sort::Bool) => undecided(),
                _ => self.zero(self.difference(a, b)),
            },
        }
    }
}
