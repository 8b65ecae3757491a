//! `x.name`: a member of a library, a part of a result, a column, an attribute or a method.

use std::rc::Rc;

use super::Machine;
use crate::code::Field;
use crate::fault::{Eval, Kind, Stop};
use crate::library::Symbol;
use crate::ops;
use crate::value::Value;

impl Machine<'_> {
    /// Where the field is `called`, a method comes before a column of the same name.
    pub(super) fn field(&mut self, field: &Field, called: bool) -> Eval {
        let base = self.eval(&field.base)?;
        match &base {
            Value::Library(library) => Ok(member(field, library)),
            Value::Outcome(outcome) if !called => {
                let shape = outcome.shape_address();
                let part = match field.part.get() {
                    Some((known, part)) if known == shape => part,
                    _ => match outcome.find(&field.name, self.language.has_vectors()) {
                        Some(part) => part,
                        None => return self.other_field(field, base.clone(), called),
                    },
                };
                field.part.set(Some((shape, part)));
                Ok(outcome.part(part, &field.name))
            }
            _ => self.other_field(field, base, called),
        }
    }

    fn other_field(&mut self, field: &Field, base: Value, called: bool) -> Eval {
        let name = &field.name;
        let has_methods = self.has_lists();
        let known = |prefix| Symbol::listed(&format!("{prefix}.{name}")).filter(|_| has_methods);
        let method = field.method.get_or_init(|| known("method")).clone();
        let bound = |method: Rc<Symbol>| Value::Partial(Rc::new((Value::Library(method), vec![base.clone()])));
        match (&base, &method) {
            (Value::Opaque(_), _) => return Ok(base),
            (Value::Data(data), _) if let Some(value) = data.field(name) => return Ok(value),
            (_, Some(method)) if called => return Ok(bound(method.clone())),
            _ => {}
        }
        if let Some(attribute) = field.attribute.get_or_init(|| known("attribute")) {
            return self.call_value(&Value::Library(attribute.clone()), std::slice::from_ref(&base));
        }
        match (ops::member(&base, name), &base) {
            (Some(value), _) => Ok(value),
            _ if called => Err(Stop::unsupported(format!("the method `{name}`"))),
            (_, Value::Table(table)) => table.column(name).map(Value::Sequence),
            // A bare list stands for a StatWhy dataset.
            (_, Value::Sequence(_)) if self.language.uses_statwhy() && name == "data" => Ok(base),
            (_, Value::Sequence(_)) if self.language.uses_statwhy() && name == "scale" => Ok(Value::Unsettled),
            (_, Value::Hole(_)) if self.language.uses_statwhy() => Err(Stop::expected(Kind::Sample, &base)),
            (_, Value::Hole(_)) => Err(Stop::expected(Kind::Table, &base)),
            (_, Value::Sequence(_) | Value::Nothing) if self.language.has_vectors() => {
                Ok(ops::member_by_prefix(&base, name).unwrap_or(Value::Nothing))
            }
            _ => method.map(bound).ok_or_else(|| Stop::unsupported(format!("`{name}` of {}", base.describe()))),
        }
    }
}

fn member(field: &Field, library: &Rc<Symbol>) -> Value {
    let mut known = field.member.borrow_mut();
    if !known.as_ref().is_some_and(|(owner, _)| Rc::ptr_eq(owner, library) || owner.path == library.path) {
        match Symbol::value(&format!("{}.{}", library.path, field.name)) {
            Value::Library(member) => *known = Some((library.clone(), member)),
            constant => return constant,
        }
    }
    known.as_ref().map_or(Value::Nothing, |(_, member)| Value::Library(member.clone()))
}
