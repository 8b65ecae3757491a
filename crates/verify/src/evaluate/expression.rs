//! Expressions.

use statproof_core::{
    Comprehension, Expr, ExprKind, Generator, Name, Operator, Quantifier, SequenceKind, Span, Type, UnaryOperator,
    written_name,
};
use statproof_logic::term::{Contents, Head, Sort, SymbolKind, Term};

use super::Evaluator;

/// Longer texts are not joined into one.
const MAX_TEXT: usize = 10_000;

impl Evaluator<'_> {
    pub(super) fn eval(&mut self, expr: &Expr) -> Term {
        if self.lenient {
            return self.value_of(expr);
        }
        self.tracing_names(expr, |this| {
            let value = this.tracing_labels(expr, |this| this.value_of(expr));
            this.require_numbers_updated(value);
            this.observed(expr, value)
        })
    }

    fn value_of(&mut self, Expr { span, kind }: &Expr) -> Term {
        let (t, span) = (self.t, *span);
        if !self.state.is_alive() || t.exhausted() {
            return Term::NOTHING;
        }
        t.spend(1);
        match kind {
            ExprKind::Nothing => Term::NOTHING,
            ExprKind::Bool(value) => (*value).into(),
            ExprKind::Int(value) | ExprKind::Real(value) if let Some(count) = self.typed_in_count(value, span) => count,
            ExprKind::Real(value) if !self.specifying && !self.lenient => {
                self.typed_in_number(t.number(value.clone()), span)
            }
            ExprKind::Int(value) | ExprKind::Real(value) => t.number(value.clone()),
            ExprKind::Text(text) => {
                let text = t.text(text);
                self.note_usage(super::UsageKind::Text, text, span);
                text
            }
            ExprKind::Format(parts) => {
                let parts = self.eval_all(parts);
                self.format(&parts)
            }
            ExprKind::Var(name) => self.formula_variable(name, span).unwrap_or_else(|| self.variable(name, span)),
            ExprKind::Library(path) => self.imported(path, span).unwrap_or_else(|| self.library(path)),
            ExprKind::Word(word) => t.make(Head::Word(*word), &[]),
            ExprKind::Declared(name) => self.declared(name, None, span),
            ExprKind::Parameter(name) => t.parameter(name),
            ExprKind::Arbitrary(name, annotation) => t.symbol(name, SymbolKind::Input, annotation.clone()),
            ExprKind::Sequence(kind, places) => {
                let items = self.eval_items(places);
                let items = self.among_typed_in(items, places);
                if *kind == SequenceKind::Set {
                    self.require_members(t.tuple(&items), span);
                }
                self.new_sequence(*kind, &items)
            }
            ExprKind::Mapping(entries) => {
                let mut mapping = t.make(Head::Mapping, &[]);
                for (key, value) in entries {
                    let (key, value) = (key.as_ref().map(|key| self.eval(key)), self.eval(value));
                    mapping = match key {
                        Some(key) => self.with_entry(mapping, key, value, span),
                        None => {
                            self.require_entries(value, span);
                            self.with_entries(mapping, value, span)
                        }
                    };
                }
                self.allocate(mapping)
            }
            ExprKind::Record(fields) => {
                let mut fields: Vec<(Name, Term)> =
                    fields.iter().map(|(name, x)| (name.clone(), self.eval(x))).collect();
                fields.sort();
                let (names, values): (Vec<Name>, Vec<Term>) = fields.into_iter().unzip();
                t.make(Head::Record { names: names.into(), positional: 0 }, &values)
            }
            ExprKind::Construct(name, parts) => t.make(Head::Construct(name.clone()), &self.eval_all(parts)),
            ExprKind::Field(whole, name) => {
                let whole = self.eval(whole);
                self.require_attribute(whole, name, span);
                let value = self.field(whole, name, span);
                self.require_field(value, span);
                self.part_as_p_value(value, span)
            }
            ExprKind::Index(style, whole, index) => {
                let (whole, index) = (self.eval(whole), self.eval_all(index));
                self.require_subscript(whole, &index, span);
                let value = self.index(*style, whole, &index, span);
                self.part_as_p_value(value, span)
            }
            ExprKind::Slice(parts) => t.make(Head::Slice, &self.eval_all(&parts[..])),
            ExprKind::Call(callee, arguments) => self.eval_call(callee, arguments, span),
            ExprKind::Unary(operator, operand) => {
                let operand = self.eval(operand);
                match operator {
                    UnaryOperator::Not => {}
                    UnaryOperator::Negate => self.require_operands(Operator::Subtract, Term::ZERO, operand, span),
                    UnaryOperator::Invert => self.require_operands(Operator::Both, Term::ZERO, operand, span),
                }
                self.unary(*operator, operand, span)
            }
            ExprKind::Binary(operator, left, right) => {
                let (left, right) = (self.operand(left), self.operand(right));
                self.require_operands(*operator, left, right, span);
                self.binary(*operator, left, right, span)
            }
            ExprKind::And(left, right) => self.short_circuit(left, right, true),
            ExprKind::Or(left, right) => self.short_circuit(left, right, false),
            ExprKind::If(condition, then, otherwise) => {
                let condition = self.condition(condition);
                self.branch(condition, &mut |this, holds| this.eval(if holds { then } else { otherwise }))
            }
            ExprKind::Match(value, cases) => {
                let value = self.eval(value);
                let known = self.trace.obligations.len();
                let result = self.run_match(value, cases, span);
                // A match that is seen at once to be exhaustive is listed too.
                if self.ordinary.is_unit
                    && self.stack.len() == 1
                    && !self.specifying
                    && self.trace.obligations[known..].iter().all(|x| x.span != span)
                {
                    self.trace.obligations.push(self.obligation(
                        statproof_logic::trace::ObligationKind::Match,
                        Term::TRUE,
                        span,
                    ));
                }
                result
            }
            ExprKind::Block(body, value) => {
                self.block(body);
                self.eval(value)
            }
            ExprKind::Function(function) => self.closure(function),
            ExprKind::Class(class) => self.class(class, span),
            ExprKind::Comprehension(comprehension) => self.comprehension(comprehension, span),
            ExprKind::Quantified(quantifier, variables, body) => self.quantified(*quantifier, variables, body),
            ExprKind::Opaque(why, parts) => {
                let parts = self.eval_all(parts);
                self.unknown_call(why.as_str(), &parts, span)
            }
            ExprKind::Spread(inner) => {
                let inner = self.eval(inner);
                self.opaque("a `*` in this place", span, &[inner])
            }
            ExprKind::Formula(response, terms) => self.formula(response.as_deref(), terms),
            ExprKind::Within(table, name) => self.within(table, name),
        }
    }

    /// A number beside an operator is a constant, even if a typed-in p-value has the same digits.
    fn operand(&mut self, expr: &Expr) -> Term {
        if let ExprKind::Real(value) = &expr.kind { self.t.number(value.clone()) } else { self.eval(expr) }
    }

    pub(super) fn eval_all(&mut self, exprs: &[Expr]) -> Vec<Term> {
        exprs.iter().map(|expr| self.eval(expr)).collect()
    }

    /// The items of a sequence, with spreads opened.
    fn eval_items(&mut self, exprs: &[Expr]) -> Vec<Term> {
        let mut items = Vec::with_capacity(exprs.len());
        for expr in exprs {
            if let ExprKind::Spread(inner) = &expr.kind {
                let spread = self.eval(inner);
                items.extend(self.iterate(spread, expr.span));
            } else {
                items.push(self.eval(expr));
            }
        }
        items
    }

    pub(super) fn format(&self, parts: &[Term]) -> Term {
        let text: Option<String> =
            parts.iter().map(|&part| self.t.as_text(part).filter(|text| text.len() <= MAX_TEXT)).collect();
        let resolved = || self.t.make(Head::Format, &parts.iter().map(|&part| self.resolve(part)).collect::<Vec<_>>());
        text.map_or_else(resolved, |text| self.t.text(&text))
    }

    /// `and` goes on where the left side is true, `or` where it is false.
    fn short_circuit(&mut self, left: &Expr, right: &Expr, goes_on: bool) -> Term {
        let first = self.eval(left);
        let first = self.logical_operand(first, left.span);
        let holds = self.truth(first);
        if self.specifying && holds != (!goes_on).into() {
            // The path shows a recursion that what it does next is not decided.
            let depth = self.state.path.len();
            let is_noted = self.stack.len() > 1
                && holds != goes_on.into()
                && !self.t.has(holds, Contents::STATEMENT | Contents::POPULATION);
            self.state.path.extend(is_noted.then(|| if goes_on { holds } else { self.t.not(holds) }));
            let second = self.eval(right);
            if is_noted {
                self.state.path.remove(depth);
            }
            let both = [holds, self.truth(second)];
            return if goes_on { self.t.and(&both) } else { self.t.or(&both) };
        }
        let stopped = if self.t.sort(first) == Sort::Bool { (!goes_on).into() } else { first };
        self.branch(holds, &mut |this, holds| {
            if holds != goes_on {
                return stopped;
            }
            let second = this.eval(right);
            this.logical_operand(second, right.span)
        })
    }

    fn comprehension(&mut self, comprehension: &Comprehension, span: Span) -> Term {
        let generate = |this: &mut Self| {
            this.in_frame(this.frame, |this| this.generate(comprehension, &comprehension.generators, span))
        };
        let items =
            if comprehension.kind == SequenceKind::Stream { self.lazily(span, generate) } else { generate(self) };
        if comprehension.key.is_none() {
            if comprehension.kind == SequenceKind::Set {
                self.require_members(self.t.tuple(&items), span);
            }
            let list = self.new_sequence(comprehension.kind, &items);
            self.note_rows(comprehension, list);
            return list;
        }
        let pairs = self.t.sequence(SequenceKind::List, &items);
        if let Some(by_index) = self.by_index(pairs) {
            return self.allocate(by_index);
        }
        let mapping = self.with_entries(self.t.make(Head::Mapping, &[]), pairs, span);
        self.allocate(mapping)
    }

    fn generate(&mut self, comprehension: &Comprehension, generators: &[Generator], span: Span) -> Vec<Term> {
        let Some((generator, inner)) = generators.split_first() else {
            let (key, item) = (comprehension.key.as_ref().map(|key| self.eval(key)), self.eval(&comprehension.item));
            return vec![key.map_or(item, |key| self.t.tuple(&[key, item]))];
        };
        let over = self.eval(&generator.over);
        self.require_items(over, span);
        self.with_items_of(over, span, |this, items| {
            this.expect_changes(items, &generator.pattern, &[]);
            this.flat_map(items, span, &mut |this, item| {
                this.assign(&generator.pattern, item, span);
                this.filtered(&generator.filters, &mut |this| this.generate(comprehension, inner, span))
            })
        })
    }

    fn filtered(&mut self, filters: &[Expr], then: &mut dyn FnMut(&mut Self) -> Vec<Term>) -> Vec<Term> {
        let Some((filter, later)) = filters.split_first() else { return then(self) };
        let passes = self.condition(filter);
        self.items_where(passes, &mut |this| this.filtered(later, then))
    }

    /// Variables are named by their depth, so that two ways of writing one formula give one term.
    fn quantified(&mut self, quantifier: Quantifier, variables: &[(Name, Option<Type>)], body: &Expr) -> Term {
        let t = self.t;
        let Some(((name, annotation), later)) = variables.split_first() else {
            let value = self.eval(body);
            return self.truth(value);
        };
        let variable = t.symbol(
            &format!("{}#{}", written_name(name), t.serial()),
            SymbolKind::Bound,
            annotation.as_ref().map(|of| self.instantiated(of)),
        );
        let body = self.in_frame(self.frame, |this| {
            this.bind(name, variable);
            this.quantified(quantifier, later, body)
        });
        t.quantified(quantifier, variable, body)
    }
}
