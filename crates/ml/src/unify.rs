//! Types with unknowns in them, and their unification.

use rustc_hash::FxHashMap;
use statproof_core::{Name, Type};

/// A type with more parts than this is left unstated.
const MAX_PARTS: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Ty(usize);

#[derive(Clone)]
enum Entry {
    Open,
    Same(Ty),
    /// A type with no parts of its own, and the parts. A function takes one argument.
    Compound(Type, Vec<Ty>),
}

#[derive(Default)]
pub struct Unifier {
    entries: Vec<Entry>,
    /// Whether there has been a clash, or something whose type is not known.
    pub is_doubtful: bool,
}

impl Unifier {
    fn add(&mut self, entry: Entry) -> Ty {
        self.entries.push(entry);
        Ty(self.entries.len() - 1)
    }

    pub fn fresh(&mut self) -> Ty {
        self.add(Entry::Open)
    }

    pub fn unknown(&mut self) -> Ty {
        self.is_doubtful = true;
        self.fresh()
    }

    pub fn simple(&mut self, of: Type) -> Ty {
        self.compound(of, Vec::new())
    }

    pub fn compound(&mut self, head: Type, parts: Vec<Ty>) -> Ty {
        self.add(Entry::Compound(head, parts))
    }

    /// From the types of the parameters, then of the result.
    pub fn function(&mut self, all: &[Ty]) -> Ty {
        let arrow =
            |result, &taken| self.compound(Type::Function(Vec::new(), Box::new(Type::Unit)), vec![taken, result]);
        all[..all.len() - 1].iter().rfold(all[all.len() - 1], arrow)
    }

    fn root(&self, mut of: Ty) -> Ty {
        while let Entry::Same(other) = self.entries[of.0] {
            of = other;
        }
        of
    }

    pub fn is_open(&self, of: Ty) -> bool {
        matches!(self.entries[self.root(of).0], Entry::Open)
    }

    pub fn is_function(&self, of: Ty) -> bool {
        matches!(self.entries[self.root(of).0], Entry::Compound(Type::Function(..), _))
    }

    pub fn is_sequence(&self, of: Ty) -> bool {
        matches!(self.entries[self.root(of).0], Entry::Compound(Type::Sequence(..), _))
    }

    pub fn default_to_int(&mut self, of: Ty) {
        if self.is_open(of) {
            let root = self.root(of);
            self.entries[root.0] = Entry::Compound(Type::Int, Vec::new());
        }
    }

    /// Linking before descending makes this end on circular types too.
    pub fn unify(&mut self, a: Ty, b: Ty) {
        let mut pending = vec![(a, b)];
        while let Some((a, b)) = pending.pop() {
            let (a, b) = (self.root(a), self.root(b));
            match (self.entries[a.0].clone(), self.entries[b.0].clone()) {
                _ if a == b => {}
                (_, Entry::Open) => self.entries[b.0] = Entry::Same(a),
                (Entry::Open, _) => self.entries[a.0] = Entry::Same(b),
                (Entry::Compound(x, xs), Entry::Compound(y, ys)) if x == y && xs.len() == ys.len() => {
                    self.entries[b.0] = Entry::Same(a);
                    pending.extend(xs.into_iter().zip(ys));
                }
                _ => self.is_doubtful = true,
            }
        }
    }

    pub fn import(&mut self, of: &Type, variables: &mut FxHashMap<Name, Ty>) -> Ty {
        let mut all = |parts: &[Type]| parts.iter().map(|part| self.import(part, variables)).collect::<Vec<_>>();
        let (head, parts) = match of {
            Type::Variable(name) if name == "_" => return self.fresh(),
            Type::Variable(name) => return *variables.entry(name.clone()).or_insert_with(|| self.fresh()),
            Type::Function(takes, gives) => {
                let parts = all(&[takes, std::slice::from_ref(&**gives)].concat());
                return self.function(&parts);
            }
            Type::Sequence(kind, item) => {
                (Type::Sequence(*kind, Box::new(Type::Unit)), all(std::slice::from_ref(item)))
            }
            Type::Tuple(parts) => (Type::Tuple(Vec::new()), all(parts)),
            Type::Named(name, parts) => (Type::Named(name.clone(), Vec::new()), all(parts)),
            _ => (of.clone(), Vec::new()),
        };
        self.compound(head, parts)
    }

    /// The same type with unknowns of its own.
    pub fn copy(&mut self, of: Ty, copies: &mut FxHashMap<Ty, Ty>) -> Ty {
        let of = self.root(of);
        if let Some(&copy) = copies.get(&of) {
            return copy;
        }
        let copy = if copies.len() > MAX_PARTS { self.unknown() } else { self.add(self.entries[of.0].clone()) };
        copies.insert(of, copy);
        if let Entry::Compound(head, parts) = self.entries[copy.0].clone() {
            self.entries[copy.0] =
                Entry::Compound(head, parts.into_iter().map(|part| self.copy(part, copies)).collect());
        }
        copy
    }

    /// The type as an annotation, unless some part of it is not known.
    pub fn stated(&self, of: Ty) -> Option<Type> {
        self.export(of, &mut { MAX_PARTS })
    }

    fn export(&self, of: Ty, budget: &mut usize) -> Option<Type> {
        *budget = budget.checked_sub(1)?;
        let (head, parts) = match &self.entries[self.root(of).0] {
            Entry::Open => return Some(Type::Variable(format!("'t{}", self.root(of).0).into())),
            Entry::Compound(head, parts) => (head, parts),
            _ => return None,
        };
        let mut parts: Vec<Type> = parts.iter().map(|&part| self.export(part, budget)).collect::<Option<_>>()?;
        Some(match head {
            Type::Function(..) => match parts.pop()? {
                Type::Function(more, result) => Type::Function([parts, more].concat(), result),
                result => Type::Function(parts, Box::new(result)),
            },
            Type::Sequence(kind, _) => Type::Sequence(*kind, Box::new(parts.pop()?)),
            Type::Tuple(_) => Type::Tuple(parts),
            Type::Named(name, _) => Type::Named(name.clone(), parts),
            _ => head.clone(),
        })
    }
}
