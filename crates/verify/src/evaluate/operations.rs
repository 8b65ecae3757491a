//! The symbolic meaning of the core operations on numbers.

use statproof_catalogue::{Operation, Summary};
use statproof_core::{Number, SequenceKind, Span};
use statproof_logic::term::{Contents, DROP_MISSING, Fold, Head, Sort, Term};
use statproof_logic::trace::ObligationKind;

use super::Evaluator;

impl Evaluator<'_> {
    pub(super) fn operate(&mut self, operation: Operation, path: &str, args: &[Term], span: Span) -> Term {
        let t = self.t;
        if let Some(result) = self.operate_on_table(operation, path, args, span) {
            return result;
        }
        let mut each = |apply: &dyn Fn(&[Term]) -> Term| {
            self.item_by_item(args, span, &mut |this, x| {
                let is_number = |&x: &Term| x == Term::NOTHING || t.sort(x) != Sort::Other;
                if x.iter().all(is_number) { apply(x) } else { this.apply(path, x) }
            })
        };
        match (operation, args) {
            (Operation::RunningGreatest, &[list]) => match t.items(self.resolve(list)) {
                Some(items) if items.iter().all(|&item| t.sort(item) != Sort::Other) => {
                    let running: Vec<Term> = (1..=items.len()).map(|end| t.greatest(&items[..end])).collect();
                    self.new_sequence(SequenceKind::Array, &running)
                }
                _ => self.apply(path, args),
            },
            (Operation::LeastOfEach, _) => each(&|x| t.least(x)),
            (Operation::GreatestOfEach, _) => each(&|x| t.greatest(x)),
            (Operation::Clip, [_, _, _]) => each(&|x| {
                let raised = if x[1] == Term::NOTHING { x[0] } else { t.greatest(&x[..2]) };
                if x[2] == Term::NOTHING { raised } else { t.least(&[raised, x[2]]) }
            }),
            (Operation::Absolute, [_]) => each(&|x| t.absolute(x[0])),
            (Operation::Floor, [_]) => each(&|x| t.floor(x[0])),
            (Operation::Ceiling, [_]) => each(&|x| t.negate(t.floor(t.negate(x[0])))),
            (Operation::Truncate, [_]) => each(&|x| t.quotient(statproof_core::Rounding::TowardZero, x[0], Term::ONE)),
            (Operation::Math(function), [_]) => each(&|x| t.make(Head::Math(function), x)),
            (Operation::Round, &[_, digits])
                if let Some(scale) = t
                    .as_int(if digits == Term::NOTHING { Term::ZERO } else { digits })
                    .and_then(|digits| Number::from(10).pow(digits)) =>
            {
                each(&|x| t.divide(t.round(t.scale(x[0], &scale)), t.number(scale.clone())))
            }
            (Operation::Where, &[condition, ..])
                if self.is_scalar(condition) || t.pieces(self.resolve(condition)).is_some() =>
            {
                self.item_by_item(args, span, &mut |_, x| t.choose(t.truth(x[0]), x[1], x[2]))
            }
            (Operation::Binary(operator), &[a, b]) => {
                // numpy's functions work item by item on lists too.
                let as_array = |x: Term| match t.view(self.load(x)) {
                    (Head::Sequence(_), items) if path.starts_with("numpy.") => t.sequence(SequenceKind::Array, items),
                    _ => x,
                };
                let (a, b) = (as_array(a), as_array(b));
                if path.starts_with("operator.") {
                    self.require_operands(operator, a, b, span);
                }
                self.binary(operator, a, b, span)
            }
            (Operation::Unary(operator), &[x]) => self.unary(operator, x, span),
            (Operation::Least, _) => self.extreme(Fold::Least, path, args, span),
            (Operation::Greatest, _) => self.extreme(Fold::Greatest, path, args, span),
            (Operation::Sum, &[items]) => self.folded(Fold::Sum, path, items, span),
            (Operation::Any, &[items]) => self.folded(Fold::Any, path, items, span),
            (Operation::All, &[items]) => self.folded(Fold::All, path, items, span),
            (Operation::Product, &[items]) if let Some(items) = self.numbers(items) => t.product(&items),
            (Operation::Length, &[x]) if path.ends_with("len") || path.ends_with("length") || self.is_flat(x) => {
                t.length(self.families.get(&x).copied().unwrap_or_else(|| self.resolve(x)))
            }
            (Operation::ToReal, &[x]) if t.as_text(x).is_some_and(|text| text.eq_ignore_ascii_case("inf")) => {
                self.library("math.inf")
            }
            (Operation::ToReal, &[x]) if t.sort(x) != Sort::Other => t.of_linear(t.linear(x)),
            (Operation::ToBool, &[x]) => self.truth(x),
            // The quotes that `repr` adds to a text are not followed.
            (Operation::ToText, &[x]) if path.ends_with("repr") => self.format(&[x, Term::NOTHING]),
            (Operation::ToText, &[x]) => self.format(&[x]),
            (Operation::Summary(summary), &[x]) => self.summary(summary, x),
            (Operation::IsMissing, &[x]) => {
                self.item_by_item(&[x], span, &mut |this, x| t.truth(this.apply("isnan", x)))
            }
            (Operation::DropMissing, &[x]) => self.apply(DROP_MISSING, &[x]),
            (Operation::Exit, _) => {
                if self.ordinary.is_unit {
                    self.require_safe(ObligationKind::Raise, Term::FALSE, span);
                }
                self.ordinary.is_tainted = true;
                self.stop();
                Term::NOTHING
            }
            _ => self.operate_on_collection(operation, path, args, span).unwrap_or_else(|| {
                let mut parts = args.to_vec();
                parts.extend(self.call_back(args, span));
                self.used_once(path, self.apply(path, &parts), span)
            }),
        }
    }

    /// The items of a sequence of known length, if they are all numbers.
    pub(super) fn numbers(&self, value: Term) -> Option<Vec<Term>> {
        let content = self.resolve(value);
        let items = self.t.items(content).filter(|_| *self.t.head(content) != Head::Sequence(SequenceKind::Set))?;
        items
            .iter()
            .all(|&item| self.t.sort(item) != Sort::Other && !self.samples.contains(&item))
            .then(|| items.to_vec())
    }

    /// Whether a value is known to have one dimension.
    fn is_flat(&self, value: Term) -> bool {
        let value = self.resolve(value);
        self.samples.contains(&value)
            || self.t.pieces(value).is_some_and(|all| all.iter().all(|x| self.is_scalar(x.value)))
    }

    pub(super) fn summary(&self, summary: Summary, sample: Term) -> Term {
        let t = self.t;
        match self.numbers(sample) {
            Some(items)
                if summary == Summary::Mean
                    && (!self.lenient || t.has(self.resolve(sample), Contents::VARIABLE))
                    && !items.is_empty()
                    && items.iter().all(|&x| self.is_scalar(x)) =>
            {
                t.divide(t.sum(&items), t.int(items.len() as i64))
            }
            // The middle one of three p-values, as for a claim that two of their hypotheses hold.
            Some(items)
                if let (Summary::Median, &[a, b, c], false) = (summary, &items[..], self.lenient)
                    && items.iter().all(|&x| self.is_scalar(x) && t.has(x, Contents::TEST)) =>
            {
                t.least(&[[a, b], [a, c], [b, c]].map(|two| t.greatest(&two)))
            }
            _ => t.make(Head::Summary(summary), &[self.resolve(sample)]),
        }
    }

    fn extreme(&mut self, fold: Fold, path: &str, args: &[Term], span: Span) -> Term {
        let t = self.t;
        let is_variadic = path.starts_with("builtins.") || path.starts_with("r.");
        let over = match *args {
            [all] if is_variadic && let Some(&[only]) = t.items(all) => only,
            [all] => all,
            _ => t.tuple(args),
        };
        if t.items(self.load(over)).is_some_and(<[Term]>::is_empty) {
            self.require_safe(ObligationKind::Index, Term::FALSE, span);
        }
        let extreme = self.folded(fold, path, over, span);
        if self.has_series && !is_variadic && self.may_be_emptied(self.load(over)) {
            let is_empty = t.equal(t.length(self.resolve(over)), Term::ZERO);
            return t.choose(is_empty, self.opaque("the NaN that pandas makes of no items", span, &[]), extreme);
        }
        extreme
    }

    /// Whether tests decide if a sequence has any item.
    pub(super) fn may_be_emptied(&self, sequence: Term) -> bool {
        let t = self.t;
        let items = t.pieces(sequence).filter(|_| !self.lenient).unwrap_or_default();
        !items.is_empty() && items.iter().all(|item| t.has(item.guard, Contents::TEST))
    }

    fn folded(&mut self, fold: Fold, path: &str, over: Term, span: Span) -> Term {
        let t = self.t;
        let over = self.as_one_vector(self.families.get(&over).copied().unwrap_or(over));
        let content = self.load(over);
        if self.is_scalar(content) && t.sort(content) != Sort::Other {
            return t.fold(fold, t.tuple(&[content]));
        }
        if !matches!(
            t.head(content),
            Head::Sequence(_) | Head::Mapping | Head::Range | Head::If | Head::Record { positional: 1.., .. }
        ) {
            return t.fold(fold, self.resolve(content));
        }
        // Repeats in a set do not matter to anything but a sum.
        let is_set = *t.head(content) == Head::Sequence(SequenceKind::Set) && fold != Fold::Sum;
        let items = if is_set { t.args(content).to_vec() } else { self.iterate(over, span) };
        let mut items = self.resolve(t.tuple(&items));
        // NumPy reduces a matrix over all its cells.
        if *t.head(content) == Head::Sequence(SequenceKind::Array)
            && !path.starts_with("builtins.")
            && !self.has_vectors()
            && let Some(rows) =
                t.items(items).and_then(|rows| rows.iter().map(|&row| t.items(row)).collect::<Option<Vec<_>>>())
            && t.args(items).iter().all(|&row| *t.head(row) == Head::Sequence(SequenceKind::Array))
        {
            items = t.tuple(&rows.concat());
        }
        let is_number = |x: Term| {
            !self.samples.contains(&x)
                && t.sort(x) != Sort::Other
                && (!t.has(x, Contents::IF)
                    || t.sort(x) != Sort::Unknown
                    || self.is_scalar(x)
                    || t.has(x, Contents::RETURNED))
        };
        match t.pieces(items) {
            Some(pieces) if pieces.iter().all(|piece| is_number(piece.value)) => t.fold(fold, items),
            _ => self.apply(path, &[items]),
        }
    }
}
