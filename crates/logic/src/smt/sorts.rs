//! Sorts and function symbols, declared on first use. A polymorphic type is declared anew for each instance.

use std::fmt::Write;

use statproof_core::{SequenceKind, Type};

use super::{Key, Script};
use crate::term::{Term, map_variables, undetermined};

/// Nested recursion can give a type endlessly many instances.
const MAX_SORTS: usize = 200;

/// The type with `int` for whatever is still open.
pub(super) fn settled(of: &Type) -> Type {
    map_variables(of, &|name| Some(Type::Variable(name.clone())).filter(|x| *x != undetermined()).unwrap_or(Type::Int))
}

impl Script<'_> {
    /// Whether this is a sequence that is read by position, and not taken apart.
    pub(super) fn is_array(&self, term: Term) -> bool {
        matches!(self.t.type_of(term), Type::Sequence(kind, _) if kind.is_ordered() && kind != SequenceKind::Chain)
    }

    pub(super) fn sort(&mut self, of: &Type) -> String {
        let mut group = Vec::new();
        let name = self.sort_in(&settled(of), &mut group);
        if !group.is_empty() {
            let (names, bodies): (String, String) = group.into_iter().unzip();
            let _ = writeln!(self.text, "(declare-datatypes ({names}) ({bodies}))");
        }
        name
    }

    /// Data types that are new go into `group`, as they may refer to one another.
    fn sort_in(&mut self, of: &Type, group: &mut Vec<(String, String)>) -> String {
        match of {
            Type::Bool => return "Bool".into(),
            Type::Int | Type::Text => return "Int".into(),
            Type::Real => return "Real".into(),
            _ if let Some(name) = self.sorts.get(of) => return name.clone(),
            _ if self.sorts.len() >= MAX_SORTS => {
                self.obstacle = Some("it involves too many types".into());
                return "Int".into();
            }
            _ => {}
        }
        let name = self.fresh("$");
        self.sorts.insert(of.clone(), name.clone());
        let Some(constructors) = self.t.constructors(of) else {
            let _ = writeln!(self.text, "(declare-sort {name} 0)");
            return name;
        };
        let mut body = String::new();
        for (at, (_, parts)) in constructors.iter().enumerate() {
            let part = |(part, of)| format!(" ({name}_{at}_{part} {})", self.sort_in(&settled(of), group));
            body += &format!("({name}_{at}{})", parts.iter().enumerate().map(part).collect::<String>());
        }
        group.push((format!("({name} 0)"), format!("({body})")));
        name
    }

    /// The symbol of a constructor, and the types of its parts. Its selectors add `_0`, `_1` and so on.
    pub(super) fn constructor(&mut self, of: &Type, name: &str) -> Option<(String, Vec<Type>)> {
        let (at, (_, parts)) = self.t.constructors(&settled(of))?.into_iter().enumerate().find(|x| x.1.0 == name)?;
        Some((format!("{}_{at}", self.sort(of)), parts))
    }

    /// An uninterpreted function, applied to arguments that are written at these types.
    pub(super) fn apply(&mut self, key: Key, args: &[Term], types: &[Type], result: &Type) -> String {
        let name = self.function(key, types, result);
        self.application(&name, args, types)
    }

    pub(super) fn application(&mut self, name: &str, args: &[Term], types: &[Type]) -> String {
        let parts: Vec<String> = args.iter().zip(types).map(|(&arg, of)| self.write(arg, of)).collect();
        if parts.is_empty() { name.into() } else { format!("({name} {})", parts.join(" ")) }
    }

    pub(super) fn function(&mut self, key: Key, types: &[Type], result: &Type) -> String {
        let key = (key, types.iter().map(settled).collect(), settled(result));
        if let Some(name) = self.functions.get(&key) {
            return name.clone();
        }
        let (sorts, sort) = (types.iter().map(|of| self.sort(of)).collect::<Vec<_>>().join(" "), self.sort(result));
        let name = self.fresh("f");
        let _ = writeln!(self.text, "(declare-fun {name} ({sorts}) {sort})");
        self.functions.insert(key, name.clone());
        name
    }
}
