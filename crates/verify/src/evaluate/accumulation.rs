//! What a variable holds after a loop of unknown length, where one round shows it for all.

use statproof_core::SequenceKind;
use statproof_logic::term::{Contents, Fold, Head, Piece, Term};

use super::ordinary::Recurrence;
use super::{CARRIED, Evaluator};

/// A list in a round of a loop that has stored at its own position: `[the items before, position, value]`.
const REPLACED: &str = "with the item of this round";

impl Evaluator<'_> {
    /// An unknown value that is one of these items. If they are p-values, it is at least the least of them.
    pub(super) fn one_of(&self, unknown: Term, items: &[Term]) -> Term {
        let (t, all) = (self.t, self.t.tuple(items));
        let is_p_value = |item: &Piece| {
            t.sort(item.value).is_number() && !t.has(item.value, Contents::OPAQUE) && self.is_scalar(item.value)
        };
        let are_p_values =
            t.has(all, Contents::TEST) && !self.lenient && t.pieces(all).is_some_and(|x| x.iter().all(is_p_value));
        if are_p_values { t.greatest(&[unknown, t.fold(Fold::Least, all)]) } else { unknown }
    }

    /// The value after all rounds, where each round only appends to it, adds to it, or takes a minimum or maximum.
    pub(super) fn accumulated(&self, before: Term, start: Term, position: Term, end: Term) -> Option<Term> {
        let t = self.t;
        if let Some(all) = self
            .mapping_after_rounds(before, start, position, end)
            .or_else(|| self.replaced(before, start, position, end))
        {
            return Some(all);
        }
        if let (Head::Sequence(kind), earlier) = t.view(before) {
            let (Head::Sequence(same), [first, appended @ ..]) = t.view(end) else { return None };
            let all = [earlier, &[t.each(position, appended)]].concat();
            return (kind == same && *first == start).then(|| t.sequence(*kind, &all));
        }
        Recurrence { before, start, end, position }.folded(t)
    }

    /// `list[at] = value`, where an earlier round may have changed the list and `at` counts the rounds.
    pub(super) fn with_own_item(&self, list: Term, at: Term, value: Term) -> Option<Term> {
        let t = self.t;
        let (Head::Sequence(SequenceKind::List), &[earlier]) = t.view(list) else { return None };
        self.carried_list(earlier)?;
        let is_followed = !self.lenient && !self.follows_items() && self.positions.last() == Some(&at);
        is_followed.then(|| t.make(Head::Construct(REPLACED.into()), &[earlier, at, value]))
    }

    /// The unknown value whose items these are, if they stand for a list at the start of a round.
    fn carried_list(&self, items: Term) -> Option<Term> {
        let t = self.t;
        let (Head::Each, &[_, item]) = t.view(items) else { return None };
        let (Head::Index, &[list, _]) = t.view(item) else { return None };
        matches!(t.head(list), Head::Opaque(origin) if origin.what == CARRIED).then_some(list)
    }

    /// The list after all rounds, where each replaces the item at its own position and reads no other.
    fn replaced(&self, before: Term, start: Term, position: Term, end: Term) -> Option<Term> {
        let t = self.t;
        let ((Head::Construct(name), &[earlier, at, value]), Head::Sequence(kind)) = (t.view(end), t.head(before))
        else {
            return None;
        };
        (name == REPLACED && earlier == start && at == position && t.length(before) == t.count(position))
            .then_some(())?;
        let (list, old) = (self.carried_list(start)?, t.item_within(before, position));
        let read = t.make(Head::Index, &[t.sequence(*kind, &[start]), position]);
        let own = [(read, old), (t.make(Head::Index, &[list, position]), old), (t.length(list), t.count(position))];
        let value = t.substitute(value, &own);
        (!t.mentions(value, list)).then(|| t.sequence(*kind, &[t.each(position, &[value])]))
    }
}
