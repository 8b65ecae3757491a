//! Resolves the names of a program to slots.
//!
//! Each name that a function mentions gets a slot in its frame. Inner functions are compiled after the body around
//! them, when it is known which names that body assigns.

mod contract;
mod expression;
mod statement;

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use statproof_core::{Declaration, Function, Name, ParamKind, Program, Scopes};

use crate::code::{Capture, Code, Param, Slot, Variable};
use crate::value::Value;

pub(crate) fn compile(program: &Program, source: &str) -> Rc<Code> {
    let mut compiler = Compiler {
        source,
        scoping: program.language.scopes,
        declarations: program.declarations.iter().map(|it| (it.name.as_str(), it)).collect(),
        populations: FxHashMap::default(),
        scopes: vec![Scope::default()],
        expansions: 0,
        levels: Vec::new(),
    };
    let body = compiler.steps(&program.body);
    let top = compiler.close();
    Rc::new(Code { name: "<module>".into(), body: Some(body), levels: compiler.levels, ..top })
}

struct Compiler<'a> {
    source: &'a str,
    scoping: Scopes,
    declarations: FxHashMap<&'a str, &'a Declaration>,
    populations: FxHashMap<Name, Value>,
    /// The top level first, the function at hand last.
    scopes: Vec<Scope>,
    /// How many abbreviations have been written out.
    expansions: usize,
    levels: Vec<(Name, Value)>,
}

#[derive(Default)]
struct Scope {
    variables: Vec<Variable>,
    assigned: Vec<bool>,
    by_name: FxHashMap<Name, Slot>,
    /// The variables of the comprehensions, quantifiers and abbreviations around the place at hand.
    shadows: Vec<(Name, Slot)>,
    masked: bool,
    captures: Vec<Capture>,
    waiting: Vec<Waiting>,
    /// Every slot read so far, in order.
    reads: Vec<Slot>,
    remembered: Vec<(Slot, Slot)>,
}

/// An inner function, with what it sees where it stands.
struct Waiting {
    function: Arc<Function>,
    shadows: Vec<(Name, Slot)>,
    masked: bool,
}

impl Scope {
    fn add(&mut self, name: &Name, assigned: bool) -> Slot {
        self.variables.push(Variable { name: name.clone(), ..Variable::default() });
        self.assigned.push(assigned);
        self.variables.len() - 1
    }

    fn find(&self, name: &Name) -> Option<Slot> {
        let shadow = self.shadows.iter().rev().find(|(shadow, _)| shadow == name);
        shadow.map(|&(_, slot)| slot).or_else(|| self.by_name.get(name).copied())
    }

    fn slot(&mut self, name: &Name) -> Slot {
        self.find(name).unwrap_or_else(|| {
            let slot = self.add(name, false);
            self.by_name.insert(name.clone(), slot);
            slot
        })
    }

    fn assign(&mut self, name: &Name) -> Slot {
        let slot = self.slot(name);
        self.assigned[slot] = true;
        slot
    }

    fn shadow(&mut self, name: &Name) -> Slot {
        let slot = self.add(name, true);
        self.shadows.push((name.clone(), slot));
        slot
    }
}

impl Compiler<'_> {
    fn scope(&mut self) -> &mut Scope {
        self.scopes.last_mut().expect("the top level stays open until the end")
    }

    /// Runs `compile` and then forgets the variables that it made with [`Scope::shadow`].
    fn scoped<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope().shadows.len();
        let compiled = compile(self);
        self.scope().shadows.truncate(outer);
        compiled
    }

    /// Gives the position that the function will have among the children of the code at hand.
    fn defer(&mut self, function: Arc<Function>, masked: bool) -> usize {
        let scope = self.scope();
        scope.waiting.push(Waiting { function, shadows: scope.shadows.clone(), masked });
        scope.waiting.len() - 1
    }

    fn function(&mut self, function: &Function, masked: bool) -> Code {
        let mut scope = Scope { masked, ..Scope::default() };
        for param in &function.params {
            let slot = scope.add(&param.name, true);
            scope.by_name.insert(param.name.clone(), slot);
        }
        self.scopes.push(scope);
        let params: Vec<Param> = (function.params.iter())
            .map(|param| Param {
                name: param.name.clone(),
                kind: param.kind,
                annotation: param.annotation.clone(),
                default: param.default.as_ref().map(|default| self.node(default)),
            })
            .collect();
        let body = function.body.as_ref().map(|body| self.steps(body));
        let contract = function.contract.as_ref().map(|contract| self.contract(contract));
        Code {
            name: function.name.clone(),
            span: function.name_span,
            positional: params.iter().all(|param| param.kind == ParamKind::Either),
            params,
            body,
            contract,
            curried: function.curried,
            ..self.close()
        }
    }

    /// Compiles the inner functions of the scope at hand, and links its names to the scopes around it.
    fn close(&mut self) -> Code {
        let mut children = Vec::new();
        for waiting in std::mem::take(&mut self.scope().waiting) {
            self.scope().shadows = waiting.shadows;
            children.push(Rc::new(self.function(&waiting.function, waiting.masked)));
        }
        let level = self.scopes.len() - 1;
        for slot in 0..if level == 0 { 0 } else { self.scope().variables.len() } {
            let name = self.scope().variables[slot].name.clone();
            let (captured, global) = (self.capture(level, &name), Some(self.scopes[0].slot(&name)));
            self.scope().variables[slot] = Variable { name, captured, global };
        }
        let scope = self.scopes.pop().unwrap_or_default();
        Code { variables: scope.variables, captures: scope.captures, children, ..Code::default() }
    }

    /// Where the function at `level` keeps the variable of this name from the functions around it.
    fn capture(&mut self, level: usize, name: &Name) -> Option<usize> {
        let around = &self.scopes[level.checked_sub(1).filter(|&around| around > 0)?];
        let capture = match around.find(name).filter(|&slot| around.assigned[slot]) {
            Some(slot) => Capture::Local(slot),
            None => Capture::Captured(self.capture(level - 1, name)?),
        };
        let captures = &mut self.scopes[level].captures;
        Some(captures.iter().position(|known| *known == capture).unwrap_or_else(|| {
            captures.push(capture);
            captures.len() - 1
        }))
    }
}
