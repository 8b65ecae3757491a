//! Calls functions.

use std::rc::Rc;

use smallvec::SmallVec;
use statproof_catalogue::{Bound, bind};
use statproof_core::{Calls, Name, ParamKind, SPREAD_BY_NAME, Scopes, SequenceKind, Span, written_name};

use super::{Checks, MAX_CALL_DEPTH, Machine};
use crate::code::{Action, Call, Closure, Code, Node, Op};
use crate::fault::{Cause, Eval, Kind, Stop};
use crate::library::{Iteration, Site};
use crate::value::{Items, Sequence, Value};

type Arguments = SmallVec<[Value; 4]>;

impl Machine<'_> {
    pub(super) fn call_node(&mut self, call: &Call, span: Span) -> Eval {
        let is_consumed = std::mem::take(&mut self.is_consumed);
        let callee = match &call.callee.op {
            Op::Field(field) => self.field(field, true).map_err(|stop| stop.at(call.callee.span))?,
            _ => self.eval(&call.callee)?,
        };
        let callee = if callee.is_callable() { callee } else { self.function_named(&call.callee, callee)? };
        let Value::Library(symbol) = &callee else { return self.call_on_arguments(&callee, call, span, false) };
        match symbol.iteration {
            None => self.call_on_arguments(&callee, call, span, true),
            Some(search @ (Iteration::Any | Iteration::All)) => {
                match self.search(&callee, search == Iteration::All, call, span)? {
                    Some(found) => Ok(found),
                    None => self.call_on_arguments(&callee, call, span, true),
                }
            }
            Some(iteration) => {
                self.note_iterator(is_consumed);
                // Of several iterators, only the shortest is gone through to its end.
                let consumes = match iteration {
                    Iteration::Zip => call.arguments.len() == 1,
                    Iteration::Map => call.arguments.len() == 2,
                    _ => true,
                };
                Ok(match self.call_on_arguments(&callee, call, span, consumes)? {
                    Value::Sequence(items) => Value::sequence(SequenceKind::Stream, items.values()),
                    other => other,
                })
            }
        }
    }

    #[inline]
    fn call_on_arguments(&mut self, callee: &Value, call: &Call, span: Span, consumes: bool) -> Eval {
        if call.spreads {
            let (names, values): (Vec<_>, Vec<_>) = self.spread_arguments(call)?.into_iter().unzip();
            return self.apply(callee, &values, &names, Site { span, call: None });
        }
        let mut arguments = Arguments::new();
        for argument in &call.arguments {
            arguments.push(if consumes { self.eval_consumed(argument) } else { self.eval(argument) }?);
        }
        self.apply(callee, &arguments, &call.names, Site { span, call: Some(call) })
    }

    /// The name of the variable that this is, if the program wrote it.
    pub fn variable_name(&self, node: &Node) -> Option<&str> {
        let Op::Variable(slot) = node.op else { return None };
        Some(self.closure.code.variables[slot].name.as_str()).filter(|name| !name.contains('#'))
    }

    /// R passes over variables that are no functions when it looks for one.
    fn function_named(&mut self, callee: &Node, found: Value) -> Eval {
        match callee.op {
            Op::Variable(slot) if self.language.scopes == Scopes::Environments && !matches!(found, Value::Hole(_)) => {
                let global = self.closure.code.variables[slot].global.unwrap_or(slot);
                if self.stack[global].is_callable() { Ok(self.stack[global].clone()) } else { self.library(global) }
            }
            _ => Ok(found),
        }
    }

    fn spread_arguments(&mut self, call: &Call) -> Eval<Vec<(Option<Name>, Value)>> {
        let mut arguments = Vec::new();
        for (at, node) in call.arguments.iter().enumerate() {
            let Op::Spread(inner) = &node.op else {
                arguments.push((call.names.get(at).cloned().flatten(), self.eval(node)?));
                continue;
            };
            let spread = self.eval_consumed(inner)?;
            let is_by_name = call.names.get(at).is_some_and(|name| name.as_deref() == Some(SPREAD_BY_NAME));
            match is_by_name || self.language.calls == Calls::Loose {
                true => arguments.extend(self.spread(&spread)?),
                false => arguments.extend(self.iterate(&spread)?.into_iter().map(|item| (None, item))),
            }
        }
        Ok(arguments)
    }

    /// The arguments that a sequence or a mapping stands for.
    pub fn spread(&mut self, value: &Value) -> Eval<Vec<(Option<Name>, Value)>> {
        let name = |label: &Value| label.as_text().filter(|name| !name.is_empty()).map(Name::from);
        Ok(match value {
            Value::Mapping(entries) => entries.borrow().iter().map(|(key, value)| (name(key), value.clone())).collect(),
            Value::Sequence(items) if let (Some(labels), Calls::Loose) = (items.labels(), self.language.calls) => {
                labels.iter().map(name).zip(items.values()).collect()
            }
            _ => self.iterate(value)?.into_iter().map(|item| (None, item)).collect(),
        })
    }

    pub fn call_value(&mut self, callee: &Value, arguments: &[Value]) -> Eval {
        self.apply(callee, arguments, &[], Site { span: Span::default(), call: None })
    }

    /// `names` has an entry for each argument, or is empty.
    #[inline]
    pub fn apply(&mut self, callee: &Value, arguments: &[Value], names: &[Option<Name>], site: Site) -> Eval {
        match callee {
            Value::Library(symbol) => self.call_library(symbol, arguments, names, site),
            Value::Function(closure) => self.call_function(closure, arguments, names),
            Value::Partial(partial) => {
                let all: Arguments = partial.1.iter().chain(arguments).cloned().collect();
                let unnamed = std::iter::repeat_n(None, if names.is_empty() { 0 } else { partial.1.len() });
                self.apply(&partial.0, &all, &unnamed.chain(names.iter().cloned()).collect::<Vec<_>>(), site)
            }
            Value::Opaque(_) => Ok(callee.clone()),
            _ => Err(Stop::expected(Kind::Function, callee)),
        }
    }

    pub fn call_function(&mut self, closure: &Rc<Closure>, arguments: &[Value], names: &[Option<Name>]) -> Eval {
        let code = &closure.code;
        let wanted = code.params.len();
        if code.curried && names.is_empty() && arguments.len() < wanted {
            return Ok(Value::Partial(Rc::new((Value::Function(closure.clone()), arguments.to_vec()))));
        }
        if code.curried && names.is_empty() && arguments.len() > wanted {
            let result = self.call_function(closure, &arguments[..wanted], names)?;
            return if wanted == 0 && !result.is_callable() {
                Ok(result)
            } else {
                self.call_value(&result, &arguments[wanted..])
            };
        }
        if code.positional && names.is_empty() && arguments.len() == wanted {
            self.call_with_parameters(closure, arguments)
        } else {
            self.call_with_parameters(closure, &self.bind_arguments(code, arguments, names)?)
        }
    }

    /// `values` has one for each parameter, which is `Unset` where it takes its default.
    #[inline]
    pub fn call_with_parameters(&mut self, closure: &Rc<Closure>, values: &[Value]) -> Eval {
        self.spend(1)?;
        if self.depth >= MAX_CALL_DEPTH {
            return Err(Stop::new(Cause::Limit, format!("calls are nested more than {MAX_CALL_DEPTH} deep")));
        }
        let (code, base) = (&closure.code, self.stack.len());
        self.stack.extend_from_slice(values);
        self.stack.resize_with(base + code.variables.len(), || Value::Unset);
        let caller = (std::mem::replace(&mut self.base, base), std::mem::replace(&mut self.closure, closure.clone()));
        self.depth += 1;
        let result = self.enter(code);
        self.depth -= 1;
        (self.base, self.closure) = caller;
        self.stack.truncate(base);
        result
    }

    fn bind_arguments(&self, code: &Code, arguments: &[Value], names: &[Option<Name>]) -> Eval<Vec<Value>> {
        let params: Vec<_> = code.params.iter().map(|param| (written_name(&param.name), param.kind)).collect();
        let named = arguments.iter().enumerate().map(|(at, value)| (names.get(at).cloned().flatten(), value.clone()));
        let refuse =
            |why| Stop::raise("TypeError", format!("`{}` cannot be called so: {why}", written_name(&code.name)));
        let bound = bind(self.language.calls, &params, named.collect()).map_err(refuse)?;
        let value = |(bound, param): (Bound<Value>, &crate::code::Param)| match bound {
            Bound::One(value) => Ok(value),
            Bound::Absent if param.default.is_some() || self.language.calls == Calls::Loose => Ok(Value::Unset),
            Bound::Absent => Err(refuse(format!("`{}` is not given", written_name(&param.name)))),
            Bound::Many(rest) => {
                let (names, values): (Vec<_>, Vec<_>) =
                    rest.into_iter().map(|(name, value)| (Value::text(name.unwrap_or_default()), value)).unzip();
                Ok(match (param.kind, self.language.calls) {
                    (ParamKind::NamedRest, _) => Value::mapping(names.into_iter().zip(values).collect()),
                    (_, Calls::Loose) => {
                        Sequence::new(SequenceKind::List, Items::Values(values)).labelled(Some(names.into())).into()
                    }
                    _ => Value::tuple(values),
                })
            }
        };
        bound.into_iter().zip(&code.params).map(value).collect()
    }

    #[inline]
    fn enter(&mut self, code: &Code) -> Eval {
        for (slot, param) in code.params.iter().enumerate() {
            if let (Some(default), Value::Unset) = (&param.default, &self.stack[self.base + slot]) {
                self.stack[self.base + slot] = self.eval(default)?;
            }
        }
        let checked = match self.checks {
            Checks::None => false,
            Checks::Conclusions | Checks::Survey => self.depth == self.unit_depth,
            // What a clause calls is mathematics; checking it too could go round in circles.
            Checks::All => self.clause.is_none(),
        };
        match &code.contract {
            Some(contract) if checked => self.run_under_contract(code, contract),
            _ => self.run_body(code),
        }
    }

    #[inline]
    pub(super) fn run_body(&mut self, code: &Code) -> Eval {
        let Some(body) = &code.body else {
            return Err(Stop::unsupported(format!("`{}`, which has no body", written_name(&code.name))));
        };
        for step in body {
            if let Action::Return(node) = &step.action {
                return match self.eval(node) {
                    Err(Stop::Return) => Ok(std::mem::take(&mut self.returned)),
                    other => other,
                };
            }
            match self.run_step(step) {
                Err(Stop::Return) => return Ok(std::mem::take(&mut self.returned)),
                other => other?,
            }
        }
        Ok(Value::Nothing)
    }
}
