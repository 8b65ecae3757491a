//! The types of patterns, constructors and fields.

use rustc_hash::FxHashMap;
use statproof_core::{Name, Pattern, SequenceKind, Type};

use super::Inference;
use crate::unify::Ty;

impl Inference<'_> {
    pub(super) fn pattern(&mut self, pattern: &Pattern, of: Ty, is_update: bool) {
        match pattern {
            Pattern::Bind(name) if !is_update => _ = self.names.insert(name.clone(), (of, false)),
            Pattern::Bind(name) | Pattern::Outer(name) if let Some(&(known, _)) = self.names.get(name) => {
                self.types.unify(known, of)
            }
            Pattern::Place(expr) | Pattern::Equal(expr) => self.expect(expr, of),
            Pattern::Any(all) | Pattern::All(all) => all.iter().for_each(|inner| self.pattern(inner, of, false)),
            Pattern::Cons(first, rest) => {
                let item = self.item_of(SequenceKind::Chain, of);
                self.pattern(first, item, false);
                self.pattern(rest, of, false);
            }
            // The core writes `[a; b]` and `(a, b)` alike, and no tuple has fewer than two parts.
            Pattern::Sequence(parts) if parts.len() < 2 || self.types.is_sequence(of) => {
                let item = self.item_of(SequenceKind::Chain, of);
                parts.iter().for_each(|part| self.pattern(part, item, false));
            }
            Pattern::Sequence(parts) => {
                let types: Vec<Ty> = parts.iter().map(|_| self.types.fresh()).collect();
                let tuple = self.types.compound(Type::Tuple(Vec::new()), types.clone());
                self.types.unify(of, tuple);
                parts.iter().zip(types).for_each(|(part, of)| self.pattern(part, of, false));
            }
            Pattern::Construct(name, parts) => {
                let types = self.constructor(|x| x.name == *name, of);
                for (at, part) in parts.iter().enumerate() {
                    let of = types.get(at).map_or_else(|| self.types.unknown(), |field| field.1);
                    self.pattern(part, of, false);
                }
            }
            Pattern::Record(fields) => fields.iter().for_each(|(name, part)| {
                let field = self.field(name, of);
                self.pattern(part, field, false);
            }),
            _ => {}
        }
    }

    pub(super) fn item_of(&mut self, kind: SequenceKind, whole: Ty) -> Ty {
        let item = self.types.fresh();
        let sequence = self.types.compound(Type::Sequence(kind, Box::new(Type::Unit)), vec![item]);
        self.types.unify(whole, sequence);
        item
    }

    /// The fields of the last declared constructor that is `wanted`, where it makes a `whole`.
    pub(super) fn constructor(
        &mut self,
        wanted: impl Fn(&statproof_core::Constructor) -> bool,
        whole: Ty,
    ) -> Vec<(Option<Name>, Ty)> {
        let found = self.data_types.iter().rev().find_map(|of| Some((of, of.constructors.iter().find(|x| wanted(x))?)));
        let mut variables = FxHashMap::default();
        let own = match found {
            Some((of, _)) => {
                let arguments = of.variables.iter().cloned().map(Type::Variable).collect();
                self.types.import(&Type::Named(of.name.clone(), arguments), &mut variables)
            }
            None => self.types.unknown(),
        };
        self.types.unify(whole, own);
        let fields = found.iter().flat_map(|(_, constructor)| &constructor.fields);
        fields.map(|(name, of)| (name.clone(), self.types.import(of, &mut variables))).collect()
    }

    pub(super) fn field(&mut self, name: &Name, whole: Ty) -> Ty {
        let is_it = |field: &Option<Name>| field.as_ref() == Some(name);
        let fields = self.constructor(|record| record.fields.iter().any(|field| is_it(&field.0)), whole);
        fields.into_iter().find(|field| is_it(&field.0)).map_or_else(|| self.types.unknown(), |field| field.1)
    }
}
