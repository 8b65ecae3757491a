//! Operators, on numbers and item by item.

use statproof_catalogue::Summary;
use statproof_core::{Operator, SequenceKind, Span, UnaryOperator};
use statproof_logic::term::{Contents, Fold, Head, Sort, Term};
use statproof_logic::trace::ObligationKind;

use super::Evaluator;
use super::loops::MAX_ROUNDS;

impl Evaluator<'_> {
    pub(super) fn unary(&mut self, operator: UnaryOperator, operand: Term, span: Span) -> Term {
        let t = self.t;
        if self.is_mixed_choice(operand) {
            return self.each_alternative(operand, &mut |this, operand| this.unary(operator, operand, span));
        }
        self.require_unary_operand(operand, span);
        let operand = if self.has_vectors() { self.r_operand(operand, span) } else { operand };
        match operator {
            UnaryOperator::Not => t.not(self.truth(operand)),
            UnaryOperator::Negate => self.item_by_item(&[operand], span, &mut |_, x| t.negate(x[0])),
            UnaryOperator::Invert if self.ordinary.is_unit && !self.has_vectors() && t.sort(operand) == Sort::Int => {
                t.subtract(t.int(-1), operand)
            }
            // `~True` is -2 in Python, and true; only on numpy's own truth values is it `not`.
            UnaryOperator::Invert if !self.lenient && !self.has_vectors() && self.is_scalar(operand) => {
                self.apply("~", &[operand])
            }
            UnaryOperator::Invert => self.item_by_item(&[operand], span, &mut |this, x| match t.sort(x[0]) {
                Sort::Bool if t.has(x[0], Contents::VARIABLE) || !this.program.language.shares_mutation() => {
                    t.not(x[0])
                }
                _ if this.has_vectors() => t.not(t.truth(x[0])),
                _ => this.apply("~", x),
            }),
        }
    }

    pub(super) fn binary(&mut self, operator: Operator, left: Term, right: Term, span: Span) -> Term {
        let (t, result) = (self.t, self.of_operands(operator, left, right, span));
        let has_rows = |x: Term| t.table_of(self.load(x)).is_some();
        // Whether a column is `None` is one question, not one for each row.
        let is_by_row = || operator != Operator::Is && (has_rows(left) || has_rows(right));
        let is_single = !self.lenient
            && !self.specifying
            && !t.has(result, Contents::TABLE | Contents::REFERENCE | Contents::OPAQUE);
        if is_single && is_by_row() {
            return self.opaque("a column in which all that varies cancels out", span, &[left, right]);
        }
        let is_arithmetic = t.sort(result) != Sort::Bool;
        if is_arithmetic { self.keeping_missing(&[left, right], result, span) } else { result }
    }

    /// A column that cancels out of a result still makes it missing wherever it is missing itself.
    pub(super) fn keeping_missing(&self, operands: &[Term], result: Term, span: Span) -> Term {
        let t = self.t;
        if self.lenient || self.specifying || t.table_of(self.load(result)).is_none() {
            return result;
        }
        let is_lost = |leaf: Term| {
            t.has(leaf, Contents::TABLE)
                && !self.is_scalar(leaf)
                && !self.samples.contains(&t.placement(leaf).values)
                && !t.mentions(self.load(result), leaf)
        };
        match operands.iter().flat_map(|&it| t.itemwise_leaves(self.load(it))).any(is_lost) {
            true => self.opaque("a column that cancels out, except where it is missing", span, operands),
            false => result,
        }
    }

    fn of_operands(&mut self, operator: Operator, left: Term, right: Term, span: Span) -> Term {
        let t = self.t;
        let (a, b) = (self.load(left), self.load(right));
        if let Some(result) = self.r_binary(operator, a, b, span) {
            return result;
        }
        if let Some(value) = self.typed_binary(operator, left, right) {
            return value;
        }
        let is_container_choice = |x: Term| *t.head(x) == Head::If && !t.sort(x).is_number() && t.sort(x) != Sort::Bool;
        let compares = matches!(operator, Operator::Equal | Operator::NotEqual | Operator::Is);
        if operator == Operator::Equal
            && self.program.language.uses_statwhy()
            && let Some(holds) = self.statwhy_equality(a, b, span)
        {
            return holds;
        }
        if !compares && is_container_choice(a) {
            return self.each_alternative(a, &mut |this, a| this.binary(operator, a, right, span));
        }
        if !compares && is_container_choice(b) {
            return self.each_alternative(b, &mut |this, b| this.binary(operator, left, b, span));
        }
        let is_array = |x: Term| *t.head(x) == Head::Sequence(SequenceKind::Array);
        let by_items = (is_array(a) || is_array(b)) && !self.program.language.uses_statwhy();
        match (operator, t.view(a), t.view(b)) {
            (Operator::Is, ..) if left == right && t.sort(left) == Sort::Other => Term::TRUE,
            (Operator::Is, ..) if a == Term::NOTHING || b == Term::NOTHING => t.equal(self.resolve(a), self.resolve(b)),
            (Operator::Is, _, (Head::Bool(_), _)) if self.lenient && t.sort(a) == Sort::Bool => {
                if b == Term::TRUE {
                    a
                } else {
                    t.not(a)
                }
            }
            (Operator::Is, ..) => t.truth(self.apply("is", &[a, b])),
            (Operator::In, ..) => {
                let holds = self.contains(b, a, span);
                if self.is_stream(b) {
                    // The search uses up the items that it passes.
                    self.iterate(right, span);
                }
                holds
            }
            (Operator::Equal | Operator::NotEqual, ..)
                if self.is_mutable_instance(a) && self.is_mutable_instance(b) =>
            {
                t.truth(self.opaque("whether two objects are equal", span, &[a, b]))
            }
            (Operator::Implies, ..) => t.implies(self.truth(a), self.truth(b)),
            (Operator::Cons, _, (Head::Sequence(kind), rest)) => t.sequence(*kind, &[&[left], rest].concat()),
            (Operator::Concatenate | Operator::Add, (Head::Text(_) | Head::Format, _), _)
            | (Operator::Concatenate | Operator::Add, _, (Head::Text(_) | Head::Format, _)) => self.format(&[a, b]),
            // The values go where the text says, so the parts are not joined into one.
            (Operator::Remainder(_), (Head::Text(_), _), _) => self.format(&[a, Term::NOTHING, b]),
            (Operator::Concatenate | Operator::Add, (Head::Sequence(kind), xs), (Head::Sequence(other), ys))
                if kind == other && kind.is_ordered() && (!by_items || operator == Operator::Concatenate) =>
            {
                self.new_sequence(*kind, &[xs, ys].concat())
            }
            (Operator::Multiply, (Head::Sequence(kind), items), (Head::Number(times), _))
            | (Operator::Multiply, (Head::Number(times), _), (Head::Sequence(kind), items))
                if !by_items
                    && let Some(times) = times.to_i64().map(|times| times.max(0) as usize)
                    && times.saturating_mul(items.len()) <= MAX_ROUNDS * MAX_ROUNDS =>
            {
                self.new_sequence(*kind, &self.times_over(items, times))
            }
            (Operator::Multiply, (Head::Sequence(SequenceKind::List), &[item]), (Head::Length, _))
                if t.is_single(item) && self.is_scalar(item) && !self.lenient && !self.follows_items() =>
            {
                self.new_sequence(SequenceKind::List, &[t.each(self.position_below(b), &[item])])
            }
            _ if by_items => self.item_by_item(&[a, b], span, &mut |this, x| {
                // NumPy's sum of two truth values is a truth value.
                let is_or = operator == Operator::Add
                    && !this.has_vectors()
                    && x.iter().all(|&item| t.sort(item) == Sort::Bool);
                if is_or { t.or(x) } else { this.scalar(operator, x[0], x[1], span) }
            }),
            _ => self.scalar(operator, self.resolve(a), self.resolve(b), span),
        }
    }

    pub(super) fn scalar(&mut self, operator: Operator, a: Term, b: Term, span: Span) -> Term {
        let (operator, [a, b]) =
            self.compared_by_hand(operator, a, b, span).map_or((operator, [a, b]), |sides| (Operator::Less, sides));
        let result = self.arithmetic(operator, a, b, span);
        self.note_comparison(operator, a, b, result, span);
        if operator == Operator::Multiply { self.doubled_tail(result, span) } else { result }
    }

    fn arithmetic(&mut self, operator: Operator, a: Term, b: Term, span: Span) -> Term {
        let t = self.t;
        let is_population = |x: Term| matches!(t.head(x), Head::Population(..));
        let is_other = |x: Term| t.sort(x) == Sort::Other || self.is_declared_list(x);
        let both_truths = t.sort(a) == Sort::Bool && t.sort(b) == Sort::Bool;
        match operator {
            Operator::Equal => t.equal(a, b),
            Operator::NotEqual => t.not(t.equal(a, b)),
            Operator::Greater if is_population(a) && is_population(b) => t.exceeds(a, b),
            Operator::Less if is_population(a) && is_population(b) => t.exceeds(b, a),
            Operator::GreaterEqual if is_population(a) && is_population(b) => t.not(t.exceeds(b, a)),
            Operator::LessEqual if is_population(a) && is_population(b) => t.not(t.exceeds(a, b)),
            Operator::Both if both_truths => t.and(&[a, b]),
            Operator::Either if both_truths => t.or(&[a, b]),
            _ if is_other(a) || is_other(b) => self.apply(&format!("{operator:?}"), &[a, b]),
            // NumPy's truth values add up to `or`, and Python's to a count.
            Operator::Add
                if both_truths
                    && !self.lenient
                    && self.program.language.uses_scipy()
                    && [a, b].iter().all(|&x| t.has(x, Contents::OBSERVED)) =>
            {
                self.apply("Add", &[a, b])
            }
            // On lists these join and repeat.
            Operator::Add if self.may_be_listed_sample(a) && self.may_be_listed_sample(b) => self.apply("Add", &[a, b]),
            Operator::Multiply
                if [[a, b], [b, a]].iter().any(|&[x, times]| {
                    self.may_be_listed_sample(x) && t.as_int(times).is_some_and(|times| times > 1)
                }) =>
            {
                self.apply("Multiply", &[a, b])
            }
            Operator::Add => t.add(a, b),
            Operator::Subtract => t.subtract(a, b),
            Operator::Multiply => t.multiply(a, b),
            Operator::Divide | Operator::Quotient(_) | Operator::Remainder(_) => self.division(operator, a, b, span),
            Operator::Power => {
                if self.ordinary.is_unit {
                    let defined = t.or(&[t.not(t.equal(a, Term::ZERO)), t.at_most(Term::ZERO, b)]);
                    self.require_safe(ObligationKind::Division, defined, span);
                }
                self.tippett(a, b, span).unwrap_or_else(|| t.power(a, b))
            }
            Operator::Less | Operator::LessEqual if let Some([p, level]) = self.against_sidak_level(a, b) => {
                self.arithmetic(operator, p, level, span)
            }
            Operator::Greater | Operator::GreaterEqual if let Some([p, level]) = self.against_sidak_level(b, a) => {
                self.arithmetic(operator, level, p, span)
            }
            Operator::Less => t.less(a, b),
            Operator::LessEqual => t.at_most(a, b),
            Operator::Greater => t.less(b, a),
            Operator::GreaterEqual => t.at_most(b, a),
            _ => self.apply(&format!("{operator:?}"), &[a, b]),
        }
    }

    /// A p-value is below `1 - (1 - α) ** (1 / k)` where its adjustment `1 - (1 - p) ** k` is below α.
    fn against_sidak_level(&self, p: Term, threshold: Term) -> Option<[Term; 2]> {
        let t = self.t;
        let is_p_value = |&x: &Term| matches!(t.head(x), Head::PValue(..));
        let is_least = *t.head(p) == Head::Least && t.args(p).iter().all(is_p_value);
        (!self.lenient && (is_p_value(&p) || is_least) && matches!(t.head(threshold), Head::Sum(_))).then_some(())?;
        let (Head::Power, &[kept, share]) = t.view(t.subtract(Term::ONE, threshold)) else { return None };
        let count = t.inverse(share);
        let is_count = *t.head(count) == Head::Length || t.as_int(count).is_some_and(|count| count > 0);
        let adjusted = t.subtract(Term::ONE, t.power(t.subtract(Term::ONE, p), count));
        (is_count && t.as_number(kept)?.is_positive()).then(|| [adjusted, t.subtract(Term::ONE, kept)])
    }

    fn may_be_listed_sample(&self, value: Term) -> bool {
        let is_slice = |x: Term| matches!(self.t.view(x), (Head::Index, &[_, at]) if *self.t.head(at) == Head::Slice);
        let mut wholes = std::iter::successors(Some(value), |&x| is_slice(x).then(|| self.t.args(x)[0]));
        !self.samples.is_empty()
            && !self.has_vectors()
            && wholes.any(|x| self.samples.contains(&x))
            && self.t.may_be_list(value)
    }

    fn division(&mut self, operator: Operator, a: Term, b: Term, span: Span) -> Term {
        let t = self.t;
        if let (Head::Fold(Fold::Sum), &[sample], Operator::Divide) = (t.head(a), t.args(a), operator)
            && self.samples.contains(&sample)
            && b == t.length(sample)
        {
            return self.summary(Summary::Mean, sample);
        }
        // A divisor that the data pick among constants is each of them in turn.
        if let Some([first, second]) = t.has(b, Contents::OBSERVED).then(|| t.alternatives(b)).flatten().as_deref()
            && first.guard == t.not(second.guard)
            && !self.lenient
            && !t.has(first.value, Contents::OBSERVED)
        {
            return self.branch(first.guard, &mut |this, holds| {
                this.division(operator, a, if holds { first.value } else { second.value }, span)
            });
        }
        // Dividing by a statistic that is 0 gives infinity, not a failure; such a quotient is not modelled.
        if t.has(b, Contents::OBSERVED | Contents::OPAQUE) || self.samples.contains(&b) {
            if !t.itemwise_leaves(b).iter().all(|&x| matches!(t.head(x), Head::Length | Head::Number(_))) {
                return self.apply(&format!("{operator:?}"), &[a, b]);
            }
        } else if !self.samples.iter().any(|&sample| t.mentions(b, sample)) {
            // A sample is long enough for what is computed from it.
            self.require_safe(ObligationKind::Division, t.not(t.equal(b, Term::ZERO)), span);
        }
        match operator {
            Operator::Quotient(rounding) => t.quotient(rounding, a, b),
            Operator::Remainder(rounding) => t.remainder(rounding, a, b),
            _ => t.divide(a, b),
        }
    }

    fn contains(&mut self, container: Term, item: Term, span: Span) -> Term {
        let t = self.t;
        match (t.view(container), t.as_text(item)) {
            ((Head::Text(text), _), Some(part)) => text.contains(part).into(),
            // A Series is held as an array, but `in` searches its labels.
            ((Head::Sequence(SequenceKind::Array), _), _) if self.has_series => t.truth(self.opaque(
                "`in`, which searches the labels of a Series; search a list",
                span,
                &[item, container],
            )),
            ((Head::Sequence(_) | Head::Mapping, _), _) => {
                let items = if *t.head(container) == Head::Mapping {
                    self.iterate(container, span)
                } else {
                    t.args(container).to_vec()
                };
                let wanted = self.resolve(item);
                t.fold(
                    Fold::Any,
                    t.tuple(&t.map_items(&items, &mut |piece| t.equal(self.resolve(piece.value), wanted))),
                )
            }
            _ => t.truth(self.apply("in", &[item, container])),
        }
    }

    /// Applies a function of numbers to sequences of one shape, and to single values beside them, giving an array.
    pub(super) fn item_by_item(
        &mut self,
        values: &[Term],
        span: Span,
        apply: &mut dyn FnMut(&mut Self, &[Term]) -> Term,
    ) -> Term {
        let t = self.t;
        let (given, values): (_, Vec<Term>) = (values, values.iter().map(|&value| self.resolve(value)).collect());
        if let Some(at) = values.iter().position(|&x| *t.head(x) == Head::If && t.sort(x) == Sort::Other) {
            return self.each_alternative(values[at], &mut |this, value| {
                this.item_by_item(&[&values[..at], &[value], &values[at + 1..]].concat(), span, apply)
            });
        }
        let pieces: Vec<_> = values.iter().map(|&value| t.pieces(value)).collect();
        let Some(first) = pieces.iter().position(Option::is_some) else { return apply(self, &values) };
        let shape = |value: Term| t.map_items(t.args(value), &mut |_| Term::NOTHING);
        let fits = |(&value, pieces): (&Term, &Option<_>)| match pieces {
            Some(_) => shape(value) == shape(values[first]),
            None => !self.sharers(value).iter().any(|part| self.samples.contains(part)),
        };
        if !values.iter().zip(&pieces).all(fits) {
            return self.opaque("arithmetic on arrays that are not seen to be equally long", span, &values);
        }
        let mut at = 0;
        let items = t.map_items(t.args(values[first]), &mut |piece| {
            let known = self.trace.obligations.len();
            let row: Vec<Term> =
                values.iter().zip(&pieces).map(|(&x, all)| all.as_ref().map_or(x, |all| all[at].value)).collect();
            at += 1;
            let item = self.item_by_item(&row, span, apply);
            self.trace.obligations[known..].iter_mut().for_each(|x| x.positions.extend(&piece.positions));
            self.resolve(item)
        });
        let result = self.new_sequence(SequenceKind::Array, &items);
        self.match_labels(given, result, span);
        result
    }
}
