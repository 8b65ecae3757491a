//! The names of a vector's items, and the texts that are pasted together for names and messages.

use statproof_core::SequenceKind::{Array, List};
use statproof_core::Span;
use statproof_logic::term::{Contents, Head, Term};

use crate::evaluate::calls::values;
use crate::evaluate::{Evaluator, Given};

impl Evaluator<'_> {
    pub(super) fn give_names(&mut self, vector: Term, names: Term) -> Term {
        if matches!(self.t.head(vector), Head::Sequence(_)) {
            let known = self.r.names.entry(vector).or_insert(names);
            *known = if *known == names { names } else { Term::NOTHING };
            self.note_named(vector);
        }
        vector
    }

    pub(super) fn given_names(&self, vector: Term) -> Option<Term> {
        self.kept_names(vector).filter(|&names| names != Term::NOTHING)
    }

    /// `Nothing` where the vector may have names that are not known.
    pub(super) fn kept_names(&self, vector: Term) -> Option<Term> {
        self.r.names.get(&vector).map(|&names| if self.owns_its_names(vector) { names } else { Term::NOTHING })
    }

    /// Whether equal vectors may differ in their names, so that nothing read by name is a function of the term.
    pub(super) fn has_doubtful_names(&self, vector: Term) -> bool {
        !self.lenient && (self.kept_names(vector) == Some(Term::NOTHING) || self.r.renamed.contains(&vector))
    }

    /// The vector, whose names are no longer what they were.
    pub(super) fn renamed(&mut self, vector: Term) -> Term {
        if self.t.pieces(vector).is_none() && !self.is_table(vector) {
            self.r.renamed.insert(vector);
        }
        vector
    }

    /// A result that was computed item by item keeps the names.
    pub(in crate::evaluate) fn named_like(&mut self, source: Term, result: Term) -> Term {
        match self.kept_names(source) {
            Some(names) => {
                self.give_names(result, if self.shape(source) == self.shape(result) { names } else { Term::NOTHING })
            }
            None => result,
        }
    }

    /// Where the names are not known, each is still seen to belong to its item.
    fn names_of(&mut self, value: Term, span: Span) -> Term {
        let t = self.t;
        match t.view(value) {
            (Head::Record { names, .. }, _) => {
                t.sequence(Array, &names.iter().map(|name| t.text(name)).collect::<Vec<_>>())
            }
            _ if let Some(names) = self.given_names(value) => names,
            // A vector that has no names gives `NULL`.
            (Head::Sequence(_), items) if self.lenient => t.sequence(
                Array,
                &t.map_items(items, &mut |item| self.opaque("the name of an item", span, &item.positions)),
            ),
            _ if self.has_doubtful_names(value) => self.opaque("the names of this vector", span, &[value]),
            _ => self.apply("names", &[value]),
        }
    }

    fn with_names(&mut self, vector: Term, names: Term, span: Span) -> Term {
        let t = self.t;
        let names = t.sequence(Array, &self.iterate(names, span));
        if let (Head::Record { .. }, parts) = t.view(vector) {
            return self.give_names(t.sequence(List, parts), names);
        }
        self.renamed(vector);
        let is_known = self.shape(names) == self.shape(vector) && !t.has(names, Contents::OPAQUE);
        self.give_names(vector, if is_known { names } else { Term::NOTHING })
    }

    pub(super) fn naming_function(&mut self, name: &str, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        Some(match (name, &values(arguments)[..]) {
            (".labels", &[list]) if matches!(t.head(list), Head::Record { .. }) => self.names_of(list, span),
            (".labels", &[value])
                if t.pieces(value).is_none_or(|all| all.iter().any(|it| t.as_text(it.value).is_none())) =>
            {
                self.given_names(value).unwrap_or(Term::NOTHING)
            }
            (".labels", &[value]) => self.given_names(value).unwrap_or(value),
            ("names", &[value]) => self.names_of(value, span),
            (".named", &[list, Term::NOTHING]) => list,
            (".named" | "names<-" | "setNames" | "set_names", &[vector, names]) => self.with_names(vector, names, span),
            ("set_names", &[vector]) => self.with_names(vector, vector, span),
            _ => return None,
        })
    }
}
