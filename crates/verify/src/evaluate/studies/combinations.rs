//! Combinations of p-values that are written out as formulas, their weights, and the running maximum.

use statproof_catalogue::{FISHER, FIXED_SEQUENCE, Math, PEARSON, ProcedureEntry, STOUFFER, TIPPETT};
use statproof_core::{Number, SequenceKind, Span};
use statproof_logic::term::{Contents, Fold, Head, Term};

use crate::evaluate::{Evaluator, Given};

/// A longer family is not checked subset by subset.
const MAX_ENUMERATED: usize = 10;

/// Which p-value an addend is a function of, and its coefficient once it is written as the usual function.
type Reading = Option<(Term, Number)>;

impl Evaluator<'_> {
    fn combination_of(&self, entry: &'static ProcedureEntry, items: &[Term]) -> Term {
        self.t.make(Head::Combined(&entry.procedure), &[self.t.sequence(SequenceKind::List, items)])
    }

    /// Fisher's and Pearson's combinations by the chi-square distribution, and Stouffer's by the normal.
    pub(super) fn combined_by_hand(&mut self, path: &str, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        let [statistic, df, is_lower] = match path {
            "r.pchisq" => self.by_parameter(arguments, ["q", "df", "lower.tail"])?,
            "r.pnorm" => self
                .by_parameter(arguments, ["q", "lower.tail"])
                .filter(|_| arguments.get(1).is_none_or(|x| x.name.is_some()))
                .map(|[q, lower]| [q, Term::NOTHING, lower])?,
            "scipy.stats.chi2.sf" | "scipy.stats.chi2.cdf" | "scipy.stats.norm.sf" | "scipy.stats.norm.cdf" => {
                let [x, df] = self.by_parameter(arguments, ["x", "df"])?;
                [x, df, path.ends_with("cdf").into()]
            }
            _ => return None,
        };
        // In R the third position is the noncentrality.
        (arguments.get(2).is_none_or(|x| x.name.is_some()) && path.contains("chi") == (df != Term::NOTHING))
            .then_some(())?;
        [Term::NOTHING, Term::TRUE, Term::FALSE].contains(&is_lower).then_some(())?;
        let complement = |p: Term| t.subtract(Term::ONE, p);
        let upper = if df == Term::NOTHING {
            let is_root = |head: &Head| *head == Head::Math(Math::Sqrt);
            let is_divisor = |&x: &Term| *t.head(x) == Head::Inverse && is_root(t.head(t.args(x)[0]));
            let root = t.inverse(t.factors(t.linear(statistic).addends.first()?.0).into_iter().find(is_divisor)?);
            let (ps, sign) = self.sum_of_each(t.multiply(statistic, root), Self::normal_score, span)?;
            (t.args(root)[0] == t.length(t.tuple(&ps)) && sign.abs().is_one()).then_some(())?;
            // As in the libraries' combinations, the list is taken not to be empty.
            let divides = t.not(t.equal(root, Term::ZERO));
            self.trace.obligations.iter_mut().filter(|it| it.goal == divides).for_each(|it| it.goal = Term::TRUE);
            let p = self.combination_of(&STOUFFER, &ps);
            if sign.is_positive() { p } else { complement(p) }
        } else {
            let log = |this: &Self, x: Term| {
                (*this.t.head(x) == Head::Math(Math::Log)).then(|| (this.t.args(x)[0], Number::ONE))
            };
            let (ps, factor) = self.sum_of_each(statistic, log, span)?;
            (factor == Number::from(-2) && df == t.multiply(t.int(2), t.length(t.tuple(&ps)))).then_some(())?;
            match t.pieces(t.tuple(&ps))?.iter().all(|piece| t.linear(piece.value).constant.is_one()) {
                true => {
                    complement(self.combination_of(&PEARSON, &t.map_items(&ps, &mut |piece| complement(piece.value))))
                }
                false => self.combination_of(&FISHER, &ps),
            }
        };
        Some(if is_lower == Term::FALSE { upper } else { complement(upper) })
    }

    /// A normal quantile, as a multiple of the score that a p-value leaves above it.
    fn normal_score(&self, quantile: Term) -> Reading {
        let t = self.t;
        let upper_tail = t.make(Head::Construct("lower.tail".into()), &[Term::FALSE]);
        let (level, sign) = match t.view(quantile) {
            (Head::Apply(path), &[p]) if ["r.qnorm", "scipy.stats.norm.ppf"].contains(&path.as_str()) => (p, -1),
            (Head::Apply(path), &[p]) if path == "scipy.stats.norm.isf" => (p, 1),
            (Head::Apply(path), &[p, tail]) if path == "r.qnorm" && tail == upper_tail => (p, 1),
            _ => return None,
        };
        let first = t.pieces(level).and_then(|all| Some(all.first()?.value)).unwrap_or(level);
        let complement = |p: Term| t.subtract(Term::ONE, p);
        Some(match (t.linear(first).constant.is_one(), t.pieces(level)) {
            (false, _) => (level, sign.into()),
            (true, None) => (complement(level), (-sign).into()),
            (true, Some(_)) => (t.tuple(&t.map_items(t.args(level), &mut |x| complement(x.value))), (-sign).into()),
        })
    }

    /// Reads a sum as one multiple of a function of each of some items.
    fn sum_of_each(&mut self, sum: Term, read: fn(&Self, Term) -> Reading, span: Span) -> Option<(Vec<Term>, Number)> {
        let t = self.t;
        let linear = t.linear(sum);
        let (mut items, mut factors) = (Vec::new(), Vec::new());
        for (addend, coefficient) in linear.addends.iter().filter(|_| linear.constant.is_zero()) {
            let mut one = |this: &Self, value: Term| {
                let linear = t.linear(value);
                let ([(atom, scale)], true) = (&linear.addends[..], linear.constant.is_zero()) else { return None };
                let (item, sign) = read(this, *atom)?;
                factors.push(&(coefficient * scale) * &sign);
                Some(item)
            };
            let whole = match t.view(*addend) {
                (Head::Fold(Fold::Sum), &[whole]) => whole,
                _ => t.tuple(&[*addend]),
            };
            if t.pieces(whole).is_some() {
                let mut is_read = true;
                items.extend(t.map_items(t.args(whole), &mut |piece| {
                    one(self, piece.value).unwrap_or_else(|| {
                        is_read = false;
                        piece.value
                    })
                }));
                is_read.then_some(())?;
            } else {
                // The function was applied to a whole vector, perhaps of `1 - p`.
                let vector = one(self, whole)?;
                let is_complement = t.linear(vector).constant.is_one();
                let each = self.iterate(if is_complement { t.subtract(Term::ONE, vector) } else { vector }, span);
                items.extend(
                    t.map_items(&each, &mut |x| if is_complement { t.subtract(Term::ONE, x.value) } else { x.value }),
                );
            }
        }
        factors.dedup();
        let is_varying = t.has(t.tuple(&items), Contents::VARIABLE);
        factors.pop().filter(|_| factors.is_empty() && is_varying).map(|factor| (items, factor))
    }

    /// `(1 - min(ps)) ** len(ps)`, for a list of unknown length.
    pub(in crate::evaluate) fn tippett(&mut self, base: Term, exponent: Term, span: Span) -> Option<Term> {
        let t = self.t;
        (!self.lenient && !self.ordinary.is_unit && *t.head(exponent) == Head::Length).then_some(())?;
        let (Head::Fold(Fold::Least), &[list]) = t.view(t.subtract(Term::ONE, base)) else { return None };
        let items = self.iterate(list, span);
        (t.length(t.tuple(&items)) == exponent).then(|| t.subtract(Term::ONE, self.combination_of(&TIPPETT, &items)))
    }

    /// Whether these can be Stouffer's weights: none is negative. That they are fixed is for the kernel to say.
    pub(in crate::evaluate) fn are_weights(&mut self, weights: Term, span: Span) -> bool {
        let t = self.t;
        let is_weight = |weight: Term| {
            matches!(t.head(weight), Head::Math(Math::Sqrt) | Head::Length)
                || t.as_number(weight).is_some_and(Number::is_positive)
        };
        let items = self.iterate(weights, span);
        let are_positive = t.fold(Fold::All, t.tuple(&t.map_items(&items, &mut |x| t.less(Term::ZERO, x.value))));
        let is_stated = |fact: &statproof_logic::trace::Fact| {
            fact.guard == Term::TRUE && t.conjuncts(fact.term).contains(&are_positive)
        };
        let mut is_observed = false;
        t.walk(&[weights], |part| {
            is_observed |= matches!(t.head(part), Head::Opaque(_) | Head::Observation(_));
            *t.head(part) != Head::Length
        });
        !is_observed
            && (is_weight(weights)
                || t.pieces(weights).is_some_and(|all| all.iter().all(|piece| is_weight(piece.value)))
                || self.trace.facts.iter().any(is_stated))
    }

    /// The running maximum of a long list of p-values.
    pub(super) fn fixed_sequence(&mut self, list: Term) -> Option<Term> {
        let t = self.t;
        let are_p_values = t.pieces(list)?.iter().all(|piece| matches!(t.head(piece.value), Head::PValue(..)));
        (are_p_values && t.items(list).is_none_or(|items| items.len() > MAX_ENUMERATED)).then_some(())?;
        let adjusted = self.adjusted(&FIXED_SEQUENCE, t.sequence(SequenceKind::List, t.args(list)));
        Some(self.allocate(adjusted))
    }
}
