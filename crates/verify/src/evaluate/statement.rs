//! Statements.

use statproof_core::{Expr, Operator, Pattern, SequenceKind, Span, Stmt, StmtKind, Type};
use statproof_logic::term::{Head, Term};
use statproof_logic::trace::ObligationKind;

use super::patterns::Place;
use super::state::ExitKind;
use super::{Evaluator, UsageKind};

const CHANGED_IN_PLACE: &str = "an array that was changed in place";

impl Evaluator<'_> {
    pub(super) fn block(&mut self, body: &[Stmt]) {
        for statement in body {
            if !self.state.is_alive() || self.t.exhausted() {
                return;
            }
            self.t.spend(2);
            self.with_own_operands(statement, |this| this.statement(statement));
        }
    }

    fn statement(&mut self, Stmt { span, kind }: &Stmt) {
        let span = *span;
        match kind {
            StmtKind::Expr(expr) | StmtKind::Show(expr) if self.is_idle(expr) => {}
            StmtKind::Expr(expr) => _ = self.eval(expr),
            StmtKind::Show(expr) => {
                let value = self.eval(expr);
                self.note_usage(UsageKind::Output, self.resolve(value), span);
            }
            StmtKind::Assign(pattern, expr) => {
                let value = self.eval(expr);
                self.note_float(pattern, None, expr);
                self.assign(pattern, value, span);
            }
            StmtKind::Update(target, operator, expr) => {
                self.update_in_place(target, *operator, expr, span);
                self.note_float(target, Some(*operator), expr);
            }
            StmtKind::Open(library) => self.open(library, span),
            StmtKind::If(condition, then, otherwise) => {
                let condition = self.condition(condition);
                self.branch(condition, &mut |this, holds| {
                    this.block(if holds { then } else { otherwise });
                    Term::NOTHING
                });
            }
            StmtKind::Loop(repeat) => self.run_loop(repeat, span),
            StmtKind::Break => self.leave(ExitKind::Break, Term::NOTHING),
            StmtKind::Continue => self.leave(ExitKind::Continue, Term::NOTHING),
            StmtKind::Return(expr) => {
                let value = self.eval(expr);
                self.note_passed(expr);
                self.leave(ExitKind::Return, value);
            }
            StmtKind::Raise(error) => {
                if self.ordinary.is_unit {
                    self.require_safe(ObligationKind::Raise, Term::FALSE, span);
                }
                self.eval_all(error.as_slice());
                self.stop();
            }
            StmtKind::Try(attempt) => self.run_try(attempt, span),
            StmtKind::Assert(expr) => {
                let holds = self.condition(expr);
                // In an analysis an assertion checks the data, and stopping is what it is for.
                if self.samples.is_empty() {
                    self.require_safe(ObligationKind::Assertion, holds, expr.span);
                }
                self.narrow(holds);
            }
            StmtKind::Assume(clause) => self.assume(clause),
            StmtKind::Claim(clause) => {
                let goal = self.specify(&clause.expr);
                self.trace.obligations.push(self.obligation(ObligationKind::Claim, goal, clause.expr.span));
            }
            StmtKind::Role(role, body) => {
                let outer = self.role.replace(*role);
                self.block(body);
                self.role = outer;
            }
            StmtKind::Driver(_) => {}
            StmtKind::NotAnalysed { why, names } => {
                let values: Vec<Term> = names.iter().filter_map(|name| self.find(name)).collect();
                self.gap(span, why);
                let runs_test = |&value: &Term| match self.t.head(value) {
                    Head::Library(path) => crate::test_names::is_test_name(path),
                    head => matches!(head, Head::Closure(_)),
                };
                if names.iter().any(|name| crate::test_names::is_test_name(name)) || values.iter().any(runs_test) {
                    self.record.unread_tests.push(span);
                }
                self.spoil(&values, "code that was not analysed", span);
                for name in names {
                    let old =
                        self.find(name).filter(|&old| !matches!(self.t.head(old), Head::Library(_) | Head::Closure(_)));
                    if let Some(old) = old {
                        self.bind(name, self.opaque("code that was not analysed", span, &[old]));
                    }
                }
            }
        }
    }

    /// Evaluates an expression that decides what runs next.
    pub(super) fn condition(&mut self, expr: &Expr) -> Term {
        let value = self.eval(expr);
        self.require_one_truth(value, expr.span);
        let condition = self.truth(value);
        self.note_usage(UsageKind::Condition, condition, expr.span);
        condition
    }

    pub(super) fn truth(&self, value: Term) -> Term {
        let value = self.resolve(value);
        // In R a vector of one is its item.
        self.t.truth(if let Some(&[only]) = self.t.items(value).filter(|_| self.has_vectors()) { only } else { value })
    }

    /// `target op= value`: a list or an array changes, and anything else is rebound.
    fn update_in_place(&mut self, target: &Pattern, operator: Operator, expr: &Expr, span: Span) {
        let place = self.place(target, span);
        let old = self.read_place(&place, span);
        let operand = self.eval(expr);
        let old = if self.ordinary.is_unit { self.on_this_path(old) } else { old };
        self.require_update(operator, old, operand, span);
        let content = self.load(old);
        let is_view =
            |sample: &Term| *sample != content && self.t.args(*sample).contains(&content) && !self.is_scalar(content);
        let views = self.samples.iter().copied().filter(is_view).collect();
        self.forget(&views, CHANGED_IN_PLACE, span);
        let in_place = self.update(old, span, &mut |this, content| {
            if operator == Operator::Add && *this.t.head(this.as_runs(content)) == Head::Sequence(SequenceKind::List) {
                return this.extended(content, operand, span);
            }
            let result = this.binary(operator, content, operand, span);
            this.load(result)
        });
        if !in_place {
            self.require_objects(&[old], span);
            let new = self.binary(operator, old, operand, span);
            if !self.is_scalar(old) && !self.is_scalar(operand) && self.program.language.shares_mutation() {
                self.note_change(old, span);
            }
            // What takes a list's items is a list itself.
            let is_extended = !self.lenient
                && self.program.language.shares_mutation()
                && *self.t.head(self.load(operand)) == Head::Sequence(SequenceKind::List);
            if is_extended || self.sharers(old).iter().any(|&part| self.is_array_input(part)) && !self.is_item(old) {
                self.spoil(&[old], CHANGED_IN_PLACE, span);
            } else if self.is_computed_array(old) {
                match target {
                    // The store below gives the container its new part, and leaves its other parts as they were.
                    Pattern::Place(_) => self.forget(&[old].into_iter().collect(), CHANGED_IN_PLACE, span),
                    _ => self.spoil(&[old], CHANGED_IN_PLACE, span),
                }
            }
            self.write_place(&place, new, span);
            self.take_for_a_number(old, span);
        } else if let (Place::Item(within, ..) | Place::Field(within, _), true) = (&place, self.checks_classes()) {
            // The changed object is stored back all the same.
            let whole = self.read_place(within, span);
            self.require_store(whole, if let Place::Item(_, _, index) = &place { Some(index) } else { None }, span);
        }
    }

    /// Whether this may be an array that is taken from a table or computed from samples, which other names can share.
    fn is_computed_array(&self, value: Term) -> bool {
        let mut is_data = self.t.has(value, statproof_logic::term::Contents::TABLE);
        self.t.walk(&[value], |part| {
            is_data |= self.samples.contains(&part);
            !self.is_item(part)
        });
        is_data && !self.lenient && self.program.language.shares_mutation() && !self.is_scalar(value)
    }

    fn is_array_input(&self, value: Term) -> bool {
        let is_sequence = |annotation: &Option<Type>| matches!(annotation, Some(Type::Sequence(..) | Type::Named(..)));
        self.samples.contains(&value)
            || matches!(self.t.head(value), Head::Symbol(symbol) if is_sequence(&symbol.annotation))
    }

    /// Whether this is one observation of a sample, and so a number.
    fn is_item(&self, value: Term) -> bool {
        matches!(self.t.view(value), (Head::Index, &[whole, at]) if self.samples.contains(&whole) && self.t.sort(at).is_number())
    }
}
