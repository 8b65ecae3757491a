//! Calls of the program's own functions, and of things that are not understood.

use std::sync::Arc;

use statproof_catalogue::{Bound, bind};
use statproof_core::{
    Argument, Calls, Expr, ExprKind, Function, Name, ParamKind, Scopes, SequenceKind, Span, Stmt, StmtKind,
    written_name,
};
use statproof_logic::term::{Cause, Contents, Head, Term};
use statproof_logic::trace::ObligationKind;

use super::state::{Cell, ExitKind};
use super::{Closure, Evaluator, Given};
use crate::test_names::is_test_name;

/// Calls nested deeper than this are not followed.
const MAX_CALL_DEPTH: usize = 300;
/// How many levels of a recursion are followed although the data decide whether each is the last.
const MAX_LOOKS: usize = 10;

impl Evaluator<'_> {
    pub(super) fn closure(&mut self, function: &Arc<Function>) -> Term {
        let defaults = function.params.iter().map(|param| param.default.as_ref().map(|x| self.eval(x))).collect();
        function.params.iter().flat_map(|param| &param.default).for_each(|default| self.note_passed(default));
        self.closures.push(Closure { function: function.clone(), frame: self.frame, defaults });
        self.t.make(Head::Closure(self.closures.len() as u32 - 1), &[])
    }

    pub(super) fn eval_call(&mut self, callee: &Expr, arguments: &[Argument], span: Span) -> Term {
        match &callee.kind {
            _ if let Some(history) = self.old_history(callee, arguments) => history,
            ExprKind::Word(statproof_core::Word::Old) if let ([argument], true) = (arguments, self.specifying) => {
                self.old(&argument.value)
            }
            ExprKind::Field(whole, name) => {
                let whole = self.eval(whole);
                self.with_arguments(Term::NOTHING, arguments, span, &mut |this, given| {
                    this.require_attribute(whole, name, span);
                    this.call_method(whole, name, given, span)
                })
            }
            // In a formula, a name that is called is no column.
            ExprKind::Var(name) if self.program.language.scopes == Scopes::Environments => {
                let callee = self.variable(name, callee.span);
                self.with_arguments(callee, arguments, span, &mut |this, given| this.call(callee, given, span))
            }
            ExprKind::Declared(name) => self.with_arguments(Term::NOTHING, arguments, span, &mut |this, given| {
                this.declared(name, Some(given), span)
            }),
            _ => {
                let callee = self.eval(callee);
                self.with_arguments(callee, arguments, span, &mut |this, given| this.call(callee, given, span))
            }
        }
    }

    pub(super) fn call_with(&mut self, callee: Term, values: &[Term], span: Span) -> Term {
        self.call(callee, values.iter().map(|&value| value.into()).collect(), span)
    }

    pub(super) fn call(&mut self, callee: Term, arguments: Vec<Given>, span: Span) -> Term {
        match self.t.view(callee) {
            _ if !self.state.is_alive() => Term::NOTHING,
            (Head::Closure(at), _) => self.call_closure(callee, self.closures[*at as usize].clone(), arguments, span),
            (Head::Library(path), _) => self.call_library(path, arguments, span),
            (Head::Word(word), _) => self.word(*word, arguments, span),
            _ if let Some(instance) = self.instantiate(callee, &arguments, span) => instance,
            (Head::Partial, [function, earlier @ ..]) => {
                self.call(*function, earlier.iter().map(|&value| value.into()).chain(arguments).collect(), span)
            }
            (Head::Symbol(_), _) if let Some(result) = self.call_uninterpreted(callee, &values(&arguments)) => result,
            // What `do.call` is given may be a name.
            (Head::Text(name), _) if self.lenient && self.program.language.uses_r_stats() && is_test_name(name) => {
                self.call_library(&format!("r.{name}"), arguments, span)
            }
            (Head::Reference(_), _)
                if self.lenient
                    && let Some(result) = self.object_method(callee, &"__call__".into(), &arguments, span) =>
            {
                result
            }
            (Head::If, _) => {
                self.each_alternative(callee, &mut |this, callee| this.call(callee, arguments.clone(), span))
            }
            _ if self.program.language.uses_r_stats()
                && let Some(name) = self.labels.get(&callee).cloned()
                && let Some(result) = self.r_unlisted_call(&name, &arguments, span) =>
            {
                result
            }
            _ => {
                let why = match self.labels.get(&callee) {
                    Some(name) => format!("`{}`, which is not a function that statproof knows", written_name(name)),
                    None => "a function that statproof does not know".to_owned(),
                };
                let watched = self.watched(&values(&arguments));
                let result =
                    self.unknown_call(Cause::unknown_call(why), &[vec![callee], values(&arguments)].concat(), span);
                if let Some(name) = self.labels.get(&callee).filter(|_| self.lenient).cloned() {
                    self.note_call(&name, result, watched, span);
                }
                result
            }
        }
    }

    fn call_closure(&mut self, callee: Term, closure: Closure, mut arguments: Vec<Given>, span: Span) -> Term {
        let function = &closure.function;
        if function.curried && arguments.len() < function.params.len() {
            return self.t.make(Head::Partial, &[vec![callee], values(&arguments)].concat());
        }
        let later = if function.curried { arguments.split_off(function.params.len()) } else { Vec::new() };
        let given = values(&arguments);
        let bound = match self.bind_parameters(&closure, arguments) {
            Ok(bound) => bound,
            Err(why) => {
                self.gap(span, format!("this call of `{}` is not understood: {why}", written_name(&function.name)));
                // Plain code would take the function for a handler, and call it again.
                let values: Vec<Term> = (!self.lenient).then_some(callee).into_iter().chain(given).collect();
                return self.unknown_call("a call that does not fit its function", &values, span);
            }
        };
        let watched = self.watched(&given);
        let result = self.in_frame(closure.frame, |this| {
            function.params.iter().zip(&bound).for_each(|(param, &value)| this.bind(&param.name, value));
            this.entered(&function.params, &bound, |this| match &function.contract {
                _ if !this.has_receiver(&bound)
                    && let Some(result) = this.call_ordinary(function, &bound, span) =>
                {
                    result
                }
                Some(_) if this.specifying && this.ordinary.reading.contains(&function.span) => {
                    this.opaque("a contract that speaks of its own function", span, &bound)
                }
                Some(contract) => {
                    this.ordinary.reading.push(function.span);
                    let result = this.call_by_contract(function, contract, &bound, span);
                    this.ordinary.reading.pop();
                    result
                }
                None => this.run_if_worth_it(function, &bound, span),
            })
        });
        self.note_call(&function.name, result, watched, span);
        if later.is_empty() { result } else { self.call(result, later, span) }
    }

    fn bind_parameters(&mut self, closure: &Closure, arguments: Vec<Given>) -> Result<Vec<Term>, String> {
        if arguments.iter().any(|it| self.may_have_any_name(it)) {
            return Err("the names of its arguments are not known".to_owned());
        }
        let params = &closure.function.params;
        let signature: Vec<(&str, ParamKind)> = params.iter().map(|x| (x.name.as_str(), x.kind)).collect();
        let bound =
            bind(self.program.language.calls, &signature, arguments.into_iter().map(|x| (x.name, x.value)).collect())?;
        let value = |((param, default), bound): ((&statproof_core::Param, &Option<Term>), Bound<Term>)| match bound {
            Bound::One(value) if self.t.is_single(value) => Ok(value),
            Bound::One(_) => Err("it is not known how many arguments it is given".to_owned()),
            // R minds a missing argument only where it is read.
            Bound::Absent if self.program.language.calls == Calls::Loose && default.is_none() => {
                Ok(self.opaque(format!("`{}`, which is not given", param.name), param.span, &[]))
            }
            Bound::Absent => default.ok_or_else(|| format!("`{}` is not given", param.name)),
            Bound::Many(many) if param.kind == ParamKind::NamedRest => {
                let entry =
                    |(name, value): &(Option<Name>, Term)| [self.t.text(name.as_deref().unwrap_or_default()), *value];
                Ok(self.allocate(self.t.make(Head::Mapping, &many.iter().flat_map(entry).collect::<Vec<_>>())))
            }
            Bound::Many(many) if many.iter().any(|x| x.0.is_some()) => {
                Ok(self.r_list(&many.into_iter().map(|(name, value)| Given { name, value }).collect::<Vec<_>>()))
            }
            Bound::Many(many) => {
                Ok(self.t.sequence(SequenceKind::Tuple, &many.iter().map(|x| x.1).collect::<Vec<_>>()))
            }
        };
        params.iter().zip(&closure.defaults).zip(bound).map(value).collect()
    }

    /// Runs a function's body in the current frame, where its parameters are bound.
    pub(super) fn inline(&mut self, function: &Function, arguments: &[Term], span: Span) -> Term {
        let name = written_name(&function.name);
        let Some(body) = &function.body else {
            return self.unknown_call(Cause::unknown_call(format!("`{name}`, which has no body")), arguments, span);
        };
        // A recursion is followed only while nothing undecided stands between its levels.
        let undecided = |&(at, path): &(Span, usize)| at == function.span && path != self.state.path.len();
        // In an analysis each level may be another look at the data, of which there are few.
        let allowed = match self.lenient {
            // A second look is enough to show the fault.
            true => usize::from(self.state.path.last().is_some_and(|&last| self.t.has(last, Contents::TEST))),
            false if self.samples.is_empty() => 0,
            false => MAX_LOOKS,
        };
        if self.stack.len() > MAX_CALL_DEPTH || self.stack.iter().filter(|call| undecided(call)).count() > allowed {
            self.ordinary.recursive.insert(function.span);
            let why = format!("the recursion of `{name}`");
            self.require_safe(ObligationKind::Termination, self.t.truth(self.opaque(&why, span, &[])), span);
            self.gap(span, format!("{why} is not followed"));
            return self.unknown_call(&why, arguments, span);
        }
        // A recursion can double its calls at each level, so it meets the limit on work sooner.
        self.t.spend(if self.stack.iter().any(|&(at, _)| at == function.span) { 300 } else { 10 });
        self.stack.push((function.span, self.state.path.len()));
        // Folds in contracts call such functions thousands of times; the state need not be set aside for them.
        if let ([first @ .., Stmt { kind: StmtKind::Return(value), .. }], true) =
            (&body[..], self.specifying && function.curried)
        {
            let first_exit = self.exits.len();
            self.block(first);
            let value = self.eval(value);
            self.stack.pop();
            return self.collect_exits(ExitKind::Return, first_exit, value);
        }
        let first_exit = self.exits.len();
        self.at_call(span, |this| {
            // The span of another module's function is no place in this file.
            this.record.inlined.extend(this.site.is_none().then_some(function.span));
            this.block(body)
        });
        self.stack.pop();
        self.collect_exits(ExitKind::Return, first_exit, Term::NOTHING)
    }

    /// Something that is not understood receives these values: it may call them and change them.
    pub(super) fn unknown_call(&mut self, why: impl Into<Cause>, values: &[Term], span: Span) -> Term {
        let why = why.into();
        if self.lenient {
            return self.harmless_call(why, values, span);
        }
        let mut parts: Vec<Term> = values.iter().map(|&value| self.resolve(value)).collect();
        if !self.specifying {
            self.may_fail("what is not understood here", span);
            values.iter().for_each(|&value| self.note_class_change(value, span));
            let reached = [values, &self.members_reached(&parts), &self.changes.callbacks].concat();
            parts.extend(self.call_back(&reached, span));
            self.spoil(&reached, why.clone(), span);
        }
        self.opaque(why, span, &parts)
    }

    /// A value is stored where it can no longer be followed.
    pub(super) fn escape(&mut self, value: Term, span: Span) {
        if self.t.has(value, Contents::REFERENCE) {
            self.spoil(&[value], "a list that is stored where it may be changed", span);
        }
    }

    /// Runs the functions among these values any number of times, on arguments that are not known.
    pub(super) fn call_back(&mut self, values: &[Term], span: Span) -> Vec<Term> {
        let t = self.t;
        let mut functions = Vec::new();
        if self.closures.is_empty() {
            return Vec::new();
        }
        t.walk(&values.iter().map(|&value| self.resolve(value)).collect::<Vec<_>>(), |part| {
            functions.extend(if let Head::Closure(at) = t.head(part) { Some(*at as usize) } else { None });
            matches!(t.head(part), Head::Sequence(_) | Head::Mapping | Head::Partial | Head::If | Head::When)
        });
        let mut results = Vec::new();
        for at in functions {
            let closure = self.closures[at].clone();
            if self.stack.iter().any(|&(active, _)| active == closure.function.span) {
                continue;
            }
            let times = self.opaque("how often a function that is passed on is called", span, &[]);
            let (first_obligation, first_write) = (self.trace.obligations.len(), self.cells.writes.len());
            let first_cell = self.cells.owners.len() as Cell;
            let round = t.make(Head::Position(0), &[times]);
            let items = self.open_loop(round, span, &mut |this| {
                let model = values.iter().find_map(|&all| this.collected_model(this.resolve(all), round));
                let argument = |_| {
                    model.unwrap_or_else(|| this.holder("what a function that is passed on is given", span, values))
                };
                let arguments: Vec<Term> = closure.function.params.iter().map(argument).collect();
                vec![this.in_frame(closure.frame, |this| {
                    closure.function.params.iter().zip(&arguments).for_each(|(param, &x)| this.bind(&param.name, x));
                    this.inline(&closure.function, &arguments, span)
                })]
            });
            let is_claim = |kind: &ObligationKind| matches!(kind, ObligationKind::Claim);
            self.trace.obligations.extract_if(first_obligation.., |x| !is_claim(&x.kind)).for_each(drop);
            results.push(t.tuple(&items));
            let function = t.make(Head::Closure(at as u32), &[]);
            let has_effects = self.cells.writes[first_write..].iter().any(|write| write.cell < first_cell);
            if has_effects && !self.lenient && !self.changes.callbacks.contains(&function) {
                self.changes.callbacks.push(function);
            }
        }
        results
    }
}

pub(super) fn values(arguments: &[Given]) -> Vec<Term> {
    arguments.iter().map(|argument| argument.value).collect()
}
