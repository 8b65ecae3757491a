//! In plain code, what an unknown function gives is a p-value if the program calls it one.

use statproof_catalogue::{PERHAPS_BY_HAND, Tail, UNLISTED_ADJUSTED, UNLISTED_CHECK, UNLISTED_TEST, last_name};
use statproof_core::{Span, is_among};
use statproof_logic::term::{Contents, Head, Tabular, Term};

use super::Evaluator;
use crate::plain::{Foreign, PName, foreign_kind, p_name};

/// How many names and positions may lie between a call and the p-value.
const MAX_STEPS: usize = 5;

impl Evaluator<'_> {
    /// A part that has just been taken out of a value, as a p-value if its own name says so.
    pub(super) fn part_as_p_value(&mut self, part: Term, span: Span) -> Term {
        let t = self.t;
        let name = match t.view(part) {
            _ if !self.lenient => None,
            (Head::Field(name), _) => Some(name.as_str()),
            (Head::Index | Head::Table(Tabular::Column), [_, .., key]) => t.as_text(*key),
            _ => None,
        };
        name.and_then(p_name).and_then(|kind| self.foreign_p_value(part, kind, span)).unwrap_or(part)
    }

    /// The result of a function whose own name says that it gives a p-value.
    pub(super) fn result_as_p_value(&mut self, result: Term, span: Span) -> Option<Term> {
        let Head::Opaque(origin) = self.t.head(result) else { return None };
        let kind = p_name(last_name(origin.function()?)).filter(|&kind| kind == PName::Explicit)?;
        self.foreign_p_value(result, kind, span)
    }

    /// The p-value of a test that stands for the call that this value is taken from.
    pub(super) fn foreign_p_value(&mut self, value: Term, kind: PName, span: Span) -> Option<Term> {
        let t = self.t;
        let whole = |&part: &Term| match t.view(part) {
            (Head::Field(_) | Head::Index | Head::Table(Tabular::Column), &[whole, ..]) => Some(whole),
            (Head::Apply(view), &[whole]) if is_among("iloc loc values", view) || view == super::COUNTED_FROM_ONE => {
                Some(whole)
            }
            _ => None,
        };
        let call = std::iter::successors(Some(value), whole).take(MAX_STEPS).last()?;
        let (Head::Opaque(origin), given) = t.view(call) else { return None };
        let is_data = |&it: &Term| t.has(it, Contents::TABLE | Contents::OBSERVED) && !t.args(it).is_empty();
        (origin.is_unknown_call && !t.has(call, Contents::TEST) && given.iter().any(is_data)).then_some(())?;
        let name = last_name(origin.function()?);
        let entry = match (foreign_kind(name)?, kind) {
            (Foreign::Check, _) => &UNLISTED_CHECK,
            (Foreign::Adjusted, _) => &UNLISTED_ADJUSTED,
            (Foreign::Test, PName::Explicit) => &UNLISTED_TEST,
            (Foreign::Test, PName::Letter) => &PERHAPS_BY_HAND,
        };
        Some(t.p_value(self.unlisted_test(entry, call, Tail::Both, name, span), Tail::Both, 0))
    }
}
