//! Dictionaries whose keys are not known. One that has been changed is read through its changes.

use statproof_core::{Quantifier, SequenceKind, Span, Type};
use statproof_logic::term::{
    Contents, Fold, Head, Signature, SymbolKind, Term, entry_types, join, undetermined, untyped,
};
use statproof_logic::trace::{Basis, ObligationKind};

use super::units::is_immutable;
use crate::evaluate::Evaluator;

impl Evaluator<'_> {
    /// The types of the keys and the values, if neither can be changed in place.
    fn dictionary(&self, content: Term) -> Option<[Type; 2]> {
        let is_plain = |of: &Type| is_immutable(of) && *of != untyped();
        self.ordinary.is_unit.then(|| entry_types(&self.t.type_of(content)))?.filter(|types| types.iter().all(is_plain))
    }

    fn is_open_dictionary(&self, content: Term) -> bool {
        *self.t.head(content) != Head::Mapping && self.dictionary(content).is_some()
    }

    /// Whether a value is of the type of the keys, so that it is equal to one only as that type's values are.
    fn may_be_key(&self, content: Term, key: Term) -> bool {
        let given = self.t.type_of(key);
        self.dictionary(content)
            .is_some_and(|[of, _]| (of == undetermined() || join(&of, &given) == Some(of)) && is_immutable(&given))
    }

    /// An unknown function of a dictionary and perhaps a key.
    fn of_dictionary(&self, name: &str, args: &[Term], returns: Type) -> Term {
        let of = self.t.type_of(args[0]);
        let key = entry_types(&of).map(|[key, _]| key).or_else(|| Some(self.t.type_of(*args.get(1)?)));
        let parameters = [of].into_iter().chain(key).take(args.len()).collect();
        self.t.make(Head::Call(Box::new(Signature { name: name.into(), id: u32::MAX, parameters, returns })), args)
    }

    /// Whether it has the key, and its value there if so.
    fn lookup(&self, content: Term, key: Term) -> (Term, Term) {
        let t = self.t;
        let over =
            |(has, value): (Term, Term), (condition, (is_there, there)): (Term, (Term, Term))| match (has, is_there) {
                (Term::FALSE, _) => (t.and(&[condition, is_there]), there),
                (_, Term::FALSE) => (t.and(&[t.not(condition), has]), value),
                _ => (t.choose_truth(condition, is_there, has), t.choose(condition, there, value)),
            };
        t.spend(10);
        match t.view(content) {
            _ if t.exhausted() => (Term::FALSE, Term::NOTHING),
            (Head::If, &[condition, a, b]) => over(self.lookup(b, key), (condition, self.lookup(a, key))),
            (Head::Stored, &[earlier, at, value]) => {
                over(self.lookup(earlier, key), (t.equal(key, at), (Term::TRUE, value)))
            }
            (Head::Mapping, entries) => match self.entry(entries, key, Term::NOTHING) {
                (Term::FALSE, _) => (Term::FALSE, self.of_dictionary("get", &[content, key], Type::Int)),
                found => found,
            },
            _ => {
                let of = self
                    .dictionary(content)
                    .map_or_else(untyped, |[_, of]| if of == undetermined() { Type::Int } else { of });
                (self.of_dictionary("in", &[content, key], Type::Bool), self.of_dictionary("get", &[content, key], of))
            }
        }
    }

    fn size_of(&self, content: Term) -> Term {
        let t = self.t;
        t.on_branches(content, &|content| match t.view(content) {
            (Head::Stored, &[earlier, key, _]) => {
                t.add(self.size_of(earlier), t.choose(self.lookup(earlier, key).0, Term::ZERO, Term::ONE))
            }
            _ => t.length(content),
        })
    }

    /// A list that holds each key once.
    pub(in crate::evaluate) fn keys_of_dictionary(&mut self, content: Term, span: Span) -> Option<Term> {
        let t = self.t;
        let [of, _] = self.dictionary(content).filter(|_| *t.head(content) != Head::Mapping)?;
        let of = if of == undetermined() { Type::Int } else { of };
        // Equal dictionaries may list their keys in different orders.
        self.ordinary.is_tainted |= !self.specifying;
        let keys =
            self.arbitrary("the keys", Type::Sequence(SequenceKind::List, Box::new(of.clone())), span, &[content]);
        let place = |key| self.of_dictionary("place", &[keys, key], Type::Int);
        let is_key = |at| t.and(&[self.lookup(content, t.item(keys, at)).0, t.equal(place(t.item(keys, at)), at)]);
        let key = t.symbol(&format!("key#{}", t.serial()), SymbolKind::Bound, Some(of));
        let is_listed = t.and(&[t.is_in_range(place(key), t.length(keys)), t.equal(t.item(keys, place(key)), key)]);
        let all = t.quantified(Quantifier::ForAll, key, t.implies(self.lookup(content, key).0, is_listed));
        let each = t.fold(Fold::All, t.listing(SequenceKind::Tuple, t.length(keys), is_key));
        self.add_fact(t.and(&[all, each, t.equal(t.length(keys), self.size_of(content))]), span, Basis::Derived);
        Some(keys)
    }

    pub(super) fn has_key(&self, content: Term, key: Term) -> Option<Term> {
        (self.is_open_dictionary(content) && self.may_be_key(content, key)).then(|| self.lookup(content, key).0)
    }

    pub(super) fn value_at(&mut self, content: Term, key: Term, span: Span) -> Option<Term> {
        self.require_safe(ObligationKind::Index, self.has_key(content, key)?, span);
        Some(self.lookup(content, key).1)
    }

    pub(super) fn with_key(&self, content: Term, key: Term, value: Term) -> Option<Term> {
        let t = self.t;
        let is_listed = *t.head(content) == Head::Mapping && !t.has(key, Contents::VARIABLE);
        let stored = t.make(Head::Stored, &[content, key, value]);
        (!is_listed && self.may_be_key(content, key) && self.dictionary(stored).is_some()).then_some(stored)
    }

    pub(super) fn dictionary_call(&mut self, path: &str, args: &[Term], span: Span) -> Option<Term> {
        let t = self.t;
        let content = Some(self.load(args[0])).filter(|&content| self.is_open_dictionary(content))?;
        match (path, &args[1..]) {
            ("builtins.len", []) => {
                self.keys_of_dictionary(content, span);
                Some(self.size_of(content))
            }
            ("method.get", [key, default @ ..]) if default.len() < 2 => Some(t.choose(
                self.has_key(content, *key)?,
                self.lookup(content, *key).1,
                default.first().copied().unwrap_or(Term::NOTHING),
            )),
            // A view follows later changes, as a generator does.
            ("method.keys" | "method.values" | "method.items", []) => {
                let keys = self.keys_of_dictionary(content, span)?;
                let item = |at| match (path, t.item(keys, at)) {
                    ("method.keys", key) => key,
                    ("method.values", key) => self.lookup(content, key).1,
                    (_, key) => t.tuple(&[key, self.lookup(content, key).1]),
                };
                Some(self.allocate(t.listing(SequenceKind::Stream, t.length(keys), item)))
            }
            _ => None,
        }
    }
}
