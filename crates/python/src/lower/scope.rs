//! Where Python binds a name, said in the core's simpler scopes.

use compact_str::format_compact;
use rustc_hash::FxHashSet;
use statproof_core::{Name, Pattern};

use super::Lowerer;

pub enum Scope {
    Function(FunctionScope),
    /// The core has no class scope, so its names are kept apart as `Class.name`.
    Class {
        name: Name,
        members: Vec<Name>,
        outer: FxHashSet<Name>,
    },
    Comprehension,
}

#[derive(Default)]
pub struct FunctionScope {
    /// Declared `global` or `nonlocal`.
    pub outer: FxHashSet<Name>,
    pub bound: Vec<Name>,
    /// Declared `global` in a function inside this one.
    pub global_inside: Vec<Name>,
    /// Bound from within a comprehension, by `:=`.
    pub hoisted: Vec<Name>,
    pub yields: bool,
}

impl Lowerer<'_> {
    pub(super) fn bind(&mut self, written: &str) -> Pattern {
        match self.scopes.last_mut() {
            Some(Scope::Function(FunctionScope { outer, .. }) | Scope::Class { outer, .. })
                if outer.contains(written) =>
            {
                Pattern::Outer(written.into())
            }
            Some(Scope::Function(function)) => {
                function.bound.push(written.into());
                Pattern::Bind(written.into())
            }
            Some(Scope::Class { name, members, .. }) => {
                members.push(written.into());
                Pattern::Bind(format_compact!("{name}.{written}"))
            }
            Some(Scope::Comprehension) | None => Pattern::Bind(written.into()),
        }
    }

    /// The target of `:=`, which reaches out of comprehensions.
    pub(super) fn bind_named(&mut self, written: &str) -> Pattern {
        if !matches!(self.scopes.last(), Some(Scope::Comprehension)) {
            return self.bind(written);
        }
        if let Some(function) = self.function_scope().filter(|function| !function.outer.contains(written)) {
            function.hoisted.push(written.into());
        }
        Pattern::Outer(written.into())
    }

    pub(super) fn read(&self, written: &str) -> Name {
        match self.scopes.last() {
            Some(Scope::Class { name, members, .. }) if members.iter().any(|member| member == written) => {
                format_compact!("{name}.{written}")
            }
            _ => written.into(),
        }
    }

    /// An attribute's name. Inside a class, Python prefixes a private one with the class's.
    pub(super) fn attribute(&self, written: &str) -> Name {
        let class = self
            .scopes
            .iter()
            .rev()
            .find_map(|scope| if let Scope::Class { name, .. } = scope { name.rsplit('.').next() } else { None });
        match class.filter(|_| written.starts_with("__") && !written.ends_with("__")) {
            Some(class) => format_compact!("_{}{written}", class.trim_start_matches('_')),
            None => written.into(),
        }
    }

    pub(super) fn declare_outer(&mut self, written: &str, is_global: bool) {
        let Some((innermost, around)) = self.scopes.split_last_mut() else { return };
        if let Scope::Function(FunctionScope { outer, .. }) | Scope::Class { outer, .. } = innermost {
            outer.insert(written.into());
        }
        for scope in around.iter_mut().filter(|_| is_global) {
            if let Scope::Function(function) = scope {
                function.global_inside.push(written.into());
            }
        }
    }

    pub(super) fn function_scope(&mut self) -> Option<&mut FunctionScope> {
        self.scopes.iter_mut().rev().find_map(|scope| match scope {
            Scope::Function(function) => Some(function),
            _ => None,
        })
    }
}
