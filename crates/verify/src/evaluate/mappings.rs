//! The keys, values and items of a mapping, which follow its later changes.

use statproof_catalogue::Operation;
use statproof_logic::term::{Head, Tabular, Term};

use super::Evaluator;

/// The content of an object that shows a mapping: `[mapping, 0 for keys or 1 for values; neither for items]`.
const VIEW: &str = "view of a mapping";

impl Evaluator<'_> {
    /// `None` where the entries are not known.
    pub(super) fn view_of(&mut self, operation: Operation, mapping: Term) -> Option<Term> {
        let t = self.t;
        let part = [Operation::Keys, Operation::Values].iter().position(|&listed| listed == operation);
        let now = self.parts_of_entries(self.load(mapping), part)?;
        if self.lenient || !matches!(t.head(mapping), Head::Reference(_)) || self.specifying {
            return Some(now);
        }
        let part = part.map_or(Term::NOTHING, |part| t.int(part as i64));
        Some(self.allocate(t.make(Head::Construct(VIEW.into()), &[mapping, part])))
    }

    /// The key and value of each entry, as the items of a sequence.
    pub(super) fn entries(&self, mapping: Term) -> Option<Vec<Term>> {
        match self.t.view(mapping) {
            (Head::Mapping, entries) => Some(entries.chunks(2).map(|entry| self.t.tuple(entry)).collect()),
            (Head::Table(Tabular::ByLevel), entries) => Some(entries.to_vec()),
            _ => None,
        }
    }

    fn parts_of_entries(&self, mapping: Term, part: Option<usize>) -> Option<Term> {
        let t = self.t;
        let entries = self.entries(mapping)?;
        Some(t.tuple(&t.map_items(&entries, &mut |entry| part.map_or(entry.value, |at| t.args(entry.value)[at]))))
    }

    /// The content of the mapping that an object shows.
    pub(super) fn shown_by(&self, object: Term) -> Option<Term> {
        let &Head::Reference(cell) = self.t.head(object) else { return None };
        let (Head::Construct(name), &[mapping, _]) = self.t.view(self.state.get(cell)?) else { return None };
        (name == VIEW).then(|| self.load(mapping))
    }

    /// What an object with this content holds now.
    pub(super) fn seen_through(&self, content: Term) -> Term {
        let t = self.t;
        match t.view(content) {
            (Head::Construct(name), &[mapping, part]) if name == VIEW => t.on_branches(self.load(mapping), &|now| {
                let listed = self.parts_of_entries(now, t.as_int(part).map(|at| at as usize));
                listed.unwrap_or_else(|| self.apply(VIEW, &[now, part]))
            }),
            _ => content,
        }
    }
}
