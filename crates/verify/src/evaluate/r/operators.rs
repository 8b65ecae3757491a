//! Operators, with R's coercions and its floating point.

use statproof_core::SequenceKind::{Array, List};
use statproof_core::{Contract, Function, Number, Operator, Span};
use statproof_logic::term::{Contents, Head, Sort, Tabular, Term};

use super::failures::Kind;
use crate::evaluate::{Evaluator, Gap};

impl Evaluator<'_> {
    /// An operand of arithmetic, which works item by item on ranges and lists too.
    pub(in crate::evaluate) fn r_operand(&mut self, value: Term, span: Span) -> Term {
        let value = self.as_runs(value);
        match self.t.view(value) {
            (Head::Sequence(_), &[only]) if self.t.is_single(only) => only,
            (Head::Range | Head::Sequence(List), _) => self.t.sequence(Array, &self.iterate(value, span)),
            (Head::Symbol(_), _) if let Some(items) = self.given_p_values(value) => items,
            _ => value,
        }
    }

    /// Every operator works item by item.
    pub(in crate::evaluate) fn r_binary(&mut self, operator: Operator, a: Term, b: Term, span: Span) -> Option<Term> {
        self.has_vectors().then_some(())?;
        let t = self.t;
        if let Some(raw) = (t.as_text(b) == Some("ns")).then(|| self.starred_p_values(a)).flatten() {
            let by_level = if operator == Operator::Equal { Operator::Greater } else { Operator::LessEqual };
            return self.r_binary(by_level, raw, t.number(Number::ratio(1, 20)), span);
        }
        if let Some(at) = [a, b].iter().position(|&side| self.is_mixed_choice(side)) {
            let &[condition, yes, no] = t.args([a, b][at]) else { unreachable!("a choice has three parts") };
            return Some(self.branch(condition, &mut |this, holds| {
                let mut sides = [a, b];
                sides[at] = if holds { yes } else { no };
                this.binary(operator, sides[0], sides[1], span)
            }));
        }
        [a, b].into_iter().for_each(|side| self.require_r_operand(operator, side, span));
        if !self.lenient && [a, b].contains(&Term::NOTHING) {
            return Some(t.sequence(Array, &[]));
        }
        let (x, y) = (self.r_operand(a, span), self.r_operand(b, span));
        let [x, y] = [(x, y), (y, x)].map(|(own, other)| self.recycled(own, other));
        let is_open = |value: Term| t.pieces(value).is_some() && t.items(value).is_none();
        let are_alike =
            self.follows_items() && is_open(x) && is_open(y) && self.follows(t.equal(t.length(x), t.length(y)));
        let [x, y] =
            [x, y].map(|it| if are_alike { t.listing(Array, t.length(x), |at| t.item_within(it, at)) } else { it });
        let result = self.item_by_item(&[x, y], span, &mut |this, it| match operator {
            Operator::Both => t.and(&[t.truth(it[0]), t.truth(it[1])]),
            Operator::Either => t.or(&[t.truth(it[0]), t.truth(it[1])]),
            _ => this.r_arithmetic(operator, it[0], it[1], span),
        });
        Some(self.named_like(if self.r.names.contains_key(&a) { a } else { b }, result))
    }

    /// Whether a value is a choice that may be `NULL` or `NA`, or either a vector or a single value.
    pub(in crate::evaluate) fn is_mixed_choice(&self, value: Term) -> bool {
        let t = self.t;
        let mut is_mixed = false;
        if self.has_vectors() && !self.lenient && *t.head(value) == Head::If && t.table_of(value).is_none() {
            t.walk(&[value], |part| {
                is_mixed |= matches!(self.r_kind(part), Kind::Null | Kind::Missing)
                    || self.ordinary.is_unit && *t.head(part) != Head::If && self.has_one_item(part) != Term::TRUE;
                *t.head(part) == Head::If
            });
        }
        is_mixed
    }

    /// The raw p-values from which rstatix and ggpubr make this column of stars.
    fn starred_p_values(&mut self, stars: Term) -> Option<Term> {
        let t = self.t;
        let (table, name) = match t.view(stars) {
            (Head::Field(name), &[table]) => (table, name.as_str()),
            _ => t.as_tabular(Tabular::Column, stars).and_then(|column| Some((column[0], t.as_text(column[1])?)))?,
        };
        let is_starred = self.lenient && name == "p.signif" && self.own_names(table).iter().any(|own| own == "p");
        is_starred.then(|| self.r_field(table, "p"))
    }

    /// A listed vector, repeated to the length of a longer one that it divides.
    fn recycled(&self, own: Term, other: Term) -> Term {
        match (self.t.items(own), self.t.items(other)) {
            (Some(own @ [_, ..]), Some(other)) if other.len() > own.len() && other.len() % own.len() == 0 => {
                self.t.sequence(Array, &own.repeat(other.len() / own.len()))
            }
            _ => own,
        }
    }

    fn r_arithmetic(&mut self, operator: Operator, a: Term, b: Term, span: Span) -> Term {
        let t = self.t;
        if self.lenient {
            let is_shares = matches!(t.head(a), Head::Apply(name) if name.starts_with("prop"));
            return if is_shares && operator == Operator::Multiply { a } else { self.scalar(operator, a, b, span) };
        }
        if let Some(at) = [a, b].iter().position(|&side| self.is_mixed_choice(side)) {
            return self.each_alternative([a, b][at], &mut |this, side| {
                let [a, b] = if at == 0 { [side, b] } else { [a, side] };
                this.r_arithmetic(operator, a, b, span)
            });
        }
        for side in [a, b] {
            self.note_single(side);
            self.note_operand(side);
        }
        if let Some(missing) = [a, b].into_iter().find(|&side| self.r_kind(side) == Kind::Missing) {
            let is_passed_on = operator != Operator::Power && self.is_scalar(a) && self.is_scalar(b);
            return if is_passed_on || self.ordinary.is_unit { missing } else { self.opaque("`NA`", span, &[a, b]) };
        }
        if matches!(operator, Operator::Equal | Operator::NotEqual) {
            [(a, b), (b, a)].into_iter().for_each(|(labels, level)| self.note_levels(labels, level, span));
            let is_mixed = |text: Term, other: Term| {
                t.as_text(text).is_some_and(|it| spelled_level(it).is_some())
                    && (t.sort(other).is_number() || t.sort(other) == Sort::Bool)
            };
            if is_mixed(a, b) || is_mixed(b, a) {
                return t.truth(self.opaque("a number that is compared with a text", span, &[a, b]));
            }
        }
        let exact = self.scalar(operator, a, b, span);
        let is_order =
            matches!(operator, Operator::Less | Operator::LessEqual | Operator::Greater | Operator::GreaterEqual);
        if is_order && self.ordinary.is_unit && [a, b].iter().any(|&side| t.as_text(side).is_some()) {
            // The locale decides the order of texts.
            return t.truth(exact);
        }
        self.record.may_overflow |= self.may_overflow(operator, [a, b], exact);
        if self.is_rounded_otherwise(operator, a, b, exact) {
            return self.opaque("a result that floating point rounds to another one", span, &[]);
        }
        exact
    }

    /// Whether the operands may be integers, whose sum or product R makes `NA` beyond 32 bits.
    fn may_overflow(&self, operator: Operator, operands: [Term; 2], exact: Term) -> bool {
        let t = self.t;
        matches!(operator, Operator::Add | Operator::Subtract | Operator::Multiply)
            && !self.specifying
            && operands.into_iter().all(|it| t.sort(it) == Sort::Int)
            && t.as_number(exact).is_none_or(|it| it.to_f64().abs() > f64::from(i32::MAX))
    }

    /// Whether R's arithmetic on two constants misses a whole number, or a tie, that exact arithmetic has.
    fn is_rounded_otherwise(&mut self, operator: Operator, a: Term, b: Term, exact: Term) -> bool {
        let t = self.t;
        let float = |x: Term| self.r.drifted.get(&x).copied().or_else(|| Some(t.as_number(x)?.to_f64()));
        let (Some(x), Some(y), false) = (float(a), float(b), self.specifying) else { return false };
        let computed = match operator {
            Operator::Add => x + y,
            Operator::Subtract => x - y,
            Operator::Multiply => x * y,
            Operator::Divide => x / y,
            Operator::Power => x.powf(y),
            Operator::Quotient(_) | Operator::Remainder(_) => return t.as_int(a).and(t.as_int(b)).is_none(),
            _ => return a == b && self.r.drifted.contains_key(&a),
        };
        let Some(number) = t.as_number(exact).filter(|number| number.to_f64() != computed) else { return false };
        if !number.is_integer() {
            self.r.drifted.insert(exact, computed);
        }
        number.is_integer()
    }

    /// R compares a number with a text as texts, so `1`, `"1"` and `TRUE` may pick the same rows.
    pub(super) fn note_levels(&mut self, labels: Term, levels: Term, span: Span) {
        let t = self.t;
        if self.lenient || !t.has(labels, Contents::VARIABLE) || t.sort(labels).is_number() {
            return;
        }
        for &level in t.items(levels).unwrap_or(&[levels]) {
            let spelled = match t.head(level) {
                Head::Text(text) => spelled_level(text),
                Head::Number(number) => Some(number.to_f64()),
                Head::Bool(truth) => Some(f64::from(*truth)),
                _ => None,
            };
            let Some(spelled) = spelled else { continue };
            let column = t.table_of(labels).map(|_| t.placement(labels).values);
            let seen = self.r.levels.entry(spelled.to_string()).or_default();
            let may_be_same = |other: Option<Term>| other.zip(column).is_none_or(|(x, y)| x == y);
            let is_respelled = seen.iter().any(|&(other, earlier)| earlier != level && may_be_same(other));
            seen.extend((!seen.contains(&(column, level))).then_some((column, level)));
            if is_respelled {
                let why = format!("the level {spelled} is written in two ways, as a number, a text or a truth value");
                self.file_gaps.push(Gap { span, why });
            }
        }
    }

    pub(super) fn unknown_leaves(&self, value: Term) -> Vec<Term> {
        let mut leaves = self.t.itemwise_leaves(value);
        leaves.retain(|&leaf| matches!(self.t.head(leaf), Head::Symbol(_) | Head::Returned(..)));
        leaves
    }

    /// A clause is one truth value, so what it computes with or takes for a p-value is a vector of one.
    pub(in crate::evaluate) fn note_single(&mut self, value: Term) {
        if self.specifying && self.has_vectors() {
            self.r.singles.extend(self.unknown_leaves(value));
        }
    }

    /// Reads the postconditions ahead of the body, for the parameters that they take to be single values.
    pub(in crate::evaluate) fn note_singles_of(&mut self, function: &Function, contract: &Contract) {
        if self.has_vectors() {
            let (mark, state, samples) = (self.mark(), self.state.clone(), self.samples.clone());
            self.postconditions(contract, self.opaque("the result", function.name_span, &[]), function.name_span);
            self.rewind(mark, &state);
            self.samples = samples;
        }
    }

    /// Whether a value is sure to add one item to a vector. A parameter may be a vector itself.
    pub(super) fn is_one_item(&self, value: Term) -> bool {
        let t = self.t;
        let is_single = |leaf: &Term| {
            let is_stated = || self.follows(t.equal(t.length(*leaf), Term::ONE));
            t.sort(*leaf) != Sort::Unknown && !self.ordinary.is_unit
                || self.r.singles.contains(leaf) && !self.r.several.contains(leaf)
                || is_stated()
        };
        self.is_item_alone(value) && (self.lenient || self.unknown_leaves(value).iter().all(is_single))
    }
}

/// The number or truth value that R would write as this text.
fn spelled_level(text: &str) -> Option<f64> {
    match text {
        "TRUE" => Some(1.0),
        "FALSE" => Some(0.0),
        _ => text.parse().ok().filter(|number: &f64| number.is_finite()),
    }
}
