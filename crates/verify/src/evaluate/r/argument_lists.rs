//! The names of a list that `do.call` spreads out, which decide where its items go.

use statproof_core::SequenceKind::{List, Tuple};
use statproof_core::{Name, is_among};
use statproof_logic::term::{Head, Term};

use crate::evaluate::{Evaluator, Given};

/// These take any number of parts, whose names are mere labels.
const COLLECTORS: &str = "rbind bind_rows cbind bind_cols c list data.frame tibble data.table min max pmin pmax sum prod \
    all any paste paste0 cat";
const OPTIONS_OF_COLLECTORS: &str = "na.rm sep collapse deparse.level recursive use.names row.names check.names .id";

impl Evaluator<'_> {
    /// Whether the name of an argument may change what this function does with it.
    pub(in crate::evaluate) fn heeds_names(&self, callee: Term) -> bool {
        let collects = |path: &str| is_among(COLLECTORS, path.strip_prefix("r.").unwrap_or(path));
        !self.lenient
            && self.has_vectors()
            && !matches!(self.t.head(callee), Head::Library(path) | Head::Text(path) if collects(path))
    }

    /// The name of each item, where all are known and may matter to the callee.
    pub(in crate::evaluate) fn names_as_arguments(&self, callee: Term, list: Term) -> Option<Vec<Name>> {
        let t = self.t;
        let (items, names) = (t.items(list).filter(|_| !self.lenient)?, t.items(self.given_names(list)?)?);
        let names: Vec<Name> = names.iter().map(|&name| t.as_text(name).map(Name::from)).collect::<Option<_>>()?;
        let matter = self.heeds_names(callee) || names.iter().any(|name| is_among(OPTIONS_OF_COLLECTORS, name));
        (matter && names.len() == items.len()).then_some(names)
    }

    /// Many operations keep names that are not followed, so a list has none only if it was made so.
    pub(in crate::evaluate) fn has_no_names(&self, list: Term) -> bool {
        let is_made_so = || self.r.is_unnamed.get(&list) == Some(&true) && self.kept_names(list).is_none();
        matches!(self.t.view(list), (Head::Sequence(Tuple), _) | (Head::Sequence(_) | Head::Nothing, []))
            || is_made_so()
    }

    /// Notes whether the list that a function gave is sure to have no names. Equal lists are one term.
    pub(super) fn note_list_made(&mut self, function: &str, arguments: &[Given], list: Term) {
        if self.lenient || (function != "list" && *self.t.head(list) != Head::Sequence(List)) {
            return;
        }
        let is_bare = |it: &Given| self.has_no_names(it.value) || self.t.as_text(it.value).is_some();
        let is_unnamed = arguments.iter().all(|it| it.name.is_none())
            && (is_among("list unname", function) || function == "c" && arguments.iter().all(is_bare));
        if is_unnamed || arguments.iter().all(|it| it.value != list) {
            *self.r.is_unnamed.entry(list).or_insert(true) &= is_unnamed;
        }
    }
}
