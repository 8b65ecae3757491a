//! The permutation that sorts a list, and its inverse, as two functions with their axioms.

use statproof_core::Type;

use super::{Key, Script};
use crate::term::{Head, Sorting, Term};

impl Script<'_> {
    /// An order or a rank, where the list is the same for all values of the variables around it.
    pub(super) fn permuted(&mut self, term: Term) -> Option<String> {
        let t = self.t;
        let (sorting, at) = t.as_permuted(term)?;
        let whole = t.tuple(&[sorting.keys, sorting.ties]);
        self.free_variables(whole).is_empty().then_some(())?;
        let [order, rank] = [Head::Order, Head::Rank]
            .map(|head| self.function(Key::Term(t.make(head, t.args(whole))), &[Type::Int], &Type::Int));
        if self.seen.insert(whole) {
            self.assert_sorting(sorting, &order, &rank);
        }
        Some(self.application(if *t.head(term) == Head::Order { &order } else { &rank }, &[at], &[Type::Int]))
    }

    fn assert_sorting(&mut self, sorting: Sorting, order: &str, rank: &str) {
        let t = self.t;
        let [a, b] = [(); 2].map(|()| self.variable(Type::Int));
        let (x, y, length) = (self.name(a), self.name(b), self.name(t.length(sorting.keys)));
        let inside = |at: &str| format!("(and (<= 0 {at}) (< {at} {length}))");
        // Each item that is spoken of has a rank.
        let key = t.item_within(sorting.keys, a);
        let is_read = matches!(t.view(key), (Head::Index, &[list, at]) if at == a && t.args(list).is_empty());
        let read = if is_read { format!(" :pattern ({})", self.name(key)) } else { String::new() };
        for (forth, back, also) in [(order, rank, ""), (rank, order, &read)] {
            let there = format!("({forth} {x})");
            let body =
                format!("(and (= ({back} {there}) {x}) (ite {} {} (= {there} {x})))", inside(&x), inside(&there));
            self.assert_text(&[a], format!("(! {body} :pattern ({there}){also})"));
        }
        let ascends = self.write(t.in_order(sorting, a, b), &Type::Bool);
        let body = format!("(=> (and (<= 0 {x}) (<= {x} {y}) (< {y} {length})) {ascends})");
        self.assert_text(&[a, b], format!("(! {body} :pattern (({order} {x}) ({order} {y})))"));
    }
}
