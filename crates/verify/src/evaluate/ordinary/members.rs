//! Which attributes and items Python's own values have, and which of them can be replaced.

use statproof_core::{SequenceKind, Span, Type, is_among};
use statproof_logic::term::{Head, Term};

use super::kinds::Kind;
use crate::evaluate::Evaluator;

const OF_LISTS: &str = "append clear copy count extend index insert pop remove reverse sort";
const OF_MAPPINGS: &str = "clear copy fromkeys get items keys pop popitem setdefault update values";
const OF_SETS: &str = "add clear copy difference difference_update discard intersection intersection_update isdisjoint \
    issubset issuperset pop remove symmetric_difference symmetric_difference_update union update";
const OF_TEXTS: &str = "capitalize casefold center count encode endswith expandtabs find format format_map index \
    isalnum isalpha isascii isdecimal isdigit isidentifier islower isnumeric isprintable isspace istitle isupper join \
    ljust lower lstrip maketrans partition removeprefix removesuffix replace rfind rindex rjust rpartition rsplit \
    rstrip split splitlines startswith strip swapcase title translate upper zfill";
const OF_ARRAYS: &str = "T all any argmax argmin argsort astype clip copy cumprod cumsum dot dtype fill flatten item max \
    mean min ndim nonzero prod ravel reshape resize round shape size sort std sum tolist transpose var";

impl Evaluator<'_> {
    /// `None` where that is not known.
    fn has_attribute(&self, value: Term, name: &str) -> Option<bool> {
        let (t, content) = (self.t, self.load(value));
        let if_so = |has: bool| has.then_some(true);
        let names = match self.kind(value) {
            // Only arguments are taken to be what their use needs.
            Kind::Unknown => return if_so(!matches!(t.head(content), Head::Call(_) | Head::Returned(..))),
            // What the program's own classes lack is seen where they are read.
            _ if matches!(t.head(content), Head::Record { .. }) => return Some(true),
            Kind::Instance => return if_so(t.field_names(&t.type_of(content))?.iter().any(|field| field == name)),
            Kind::Items(SequenceKind::List | SequenceKind::Tuple) | Kind::Text if name == "__getitem__" => {
                return Some(true);
            }
            // `del` is lowered to this method.
            Kind::Items(SequenceKind::List) | Kind::Mapping if name == "__delitem__" => return Some(true),
            _ if name.starts_with('_') => return None,
            Kind::Items(SequenceKind::List) => OF_LISTS,
            Kind::Items(SequenceKind::Tuple) => "count index",
            Kind::Items(SequenceKind::Set) => OF_SETS,
            Kind::Range => "count index start step stop",
            Kind::Text => OF_TEXTS,
            Kind::Nothing => "",
            // These stand for several classes, of which some have more.
            Kind::Mapping => return if_so(is_among(OF_MAPPINGS, name)),
            Kind::Items(SequenceKind::Array) => return if_so(is_among(OF_ARRAYS, name)),
            Kind::Foreign => {
                let is = |class| matches!(t.type_of(content), Type::Named(of, _) if of.ends_with(class));
                let is_array = is("ndarray") || is("NDArray");
                return if_so(is_array && is_among(OF_ARRAYS, name) || is("Series") || is("DataFrame"));
            }
            Kind::Whole | Kind::Float | Kind::Function | Kind::View | Kind::Items(_) => return None,
        };
        Some(is_among(names, name))
    }

    /// The catalogue knows a method by its name alone, whatever it is called on.
    pub(in crate::evaluate) fn require_attribute(&mut self, whole: Term, name: &str, span: Span) {
        if self.checks_classes() {
            let unknown = format!("a value of this type is not known to have `{name}`");
            self.require_fit([whole, Term::ZERO], span, &unknown, &|this, whole, _| this.has_attribute(whole, name));
        }
    }

    pub(in crate::evaluate) fn require_subscript(&mut self, whole: Term, index: &[Term], span: Span) {
        use SequenceKind::{Array, List, Tuple};
        if !self.checks_classes() {
            return;
        }
        let t = self.t;
        let at = if let &[at] = index { at } else { t.tuple(index) };
        let is_slice = *t.head(at) == Head::Slice;
        for &at in if is_slice { t.args(at) } else { std::slice::from_ref(&at) } {
            self.require_kinds([whole, at], span, &|whole, at| match (whole, at) {
                (Kind::Items(List | Tuple) | Kind::Text | Kind::Range, _) => match at {
                    // A float may be an `int`, and is doubted where it is used.
                    Kind::Whole | Kind::Float | Kind::Unknown => Some(true),
                    Kind::Nothing => Some(is_slice),
                    Kind::Foreign | Kind::Items(Array) => None,
                    _ => Some(false),
                },
                (Kind::Mapping, _) => (!is_slice && at.is_hashable()).then_some(true),
                (Kind::Items(Array) | Kind::Foreign | Kind::Unknown, _) => Some(true),
                (Kind::Instance, _) => None,
                _ => Some(false),
            });
        }
    }

    /// That an item can be replaced, or with no index an attribute.
    pub(in crate::evaluate) fn require_store(&mut self, whole: Term, index: Option<&[Term]>, span: Span) {
        if index.is_none() && self.classes.has_frozen {
            self.may_fail("a store into what may be a frozen dataclass", span);
        }
        if !self.checks_classes() {
            return;
        }
        self.require_kinds([whole, Term::ZERO], span, &|kind, _| match kind {
            Kind::Foreign | Kind::Unknown => Some(true),
            Kind::Instance => Some(index.is_none()),
            Kind::Items(SequenceKind::List | SequenceKind::Array) | Kind::Mapping if index.is_some() => Some(true),
            Kind::Function | Kind::Items(SequenceKind::Array) | Kind::Mapping => None,
            _ => Some(false),
        });
        index.into_iter().for_each(|index| self.require_subscript(whole, index, span));
    }
}
