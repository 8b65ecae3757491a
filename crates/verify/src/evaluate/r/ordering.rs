//! Positions, sorting and sets of values.

use statproof_catalogue::Operation;
use statproof_core::SequenceKind::Array;
use statproof_core::Span;
use statproof_logic::term::{Contents, Fold, Head, Sort, Tabular, Term};

use super::indexing::{ORDER, WHICH};
use crate::evaluate::calls::values;
use crate::evaluate::tables::{AS_SEEN, SORTED};
use crate::evaluate::{Evaluator, Given};

impl Evaluator<'_> {
    pub(super) fn ordering_function(&mut self, name: &str, arguments: &[Given], span: Span) -> Option<Term> {
        let (t, given) = (self.t, values(arguments));
        Some(match (name, &given[..]) {
            ("which", &[mask]) => self.apply(WHICH, &[mask]),
            ("which.min" | "which.max", &[items]) => {
                let operation = if name == "which.min" { Operation::ArgLeast } else { Operation::ArgGreatest };
                let at = self.operate(operation, &format!("r.{name}"), &[items], span);
                if t.sort(at) == Sort::Int { t.add(at, Term::ONE) } else { at }
            }
            ("order", _) if !self.lenient && arguments.iter().flat_map(|it| &it.name).any(|it| it != "decreasing") => {
                return None;
            }
            ("order", [_, ..]) => {
                let keys: Vec<Term> = arguments.iter().filter(|it| it.name.is_none()).map(|it| it.value).collect();
                let decreasing =
                    arguments.iter().find(|it| it.name.is_some()).map_or(Term::FALSE, |it| t.truth(it.value));
                self.apply(ORDER, &[t.tuple(&keys), t.not(decreasing)])
            }
            ("sort", &[levels]) if let Some(of) = t.as_tabular(Tabular::Levels, levels) => self.levels(of[0], SORTED),
            ("sort" | "rev", &[items])
                if self
                    .numbers(items)
                    .is_some_and(|all| all.iter().all(|&it| !matches!(t.head(it), Head::Library(_)))) =>
            {
                let (operation, args) = if name == "rev" {
                    (Operation::Reversed, &given[..])
                } else {
                    (Operation::Sorted, &[items, Term::NOTHING, Term::FALSE][..])
                };
                let result = self.operate(operation, &format!("r.{name}"), args, span);
                let result = t.items(result).map_or(result, |items| t.sequence(Array, items));
                if self.r.names.contains_key(&items) { self.give_names(result, Term::NOTHING) } else { result }
            }
            ("sort", &[items]) if t.has(items, Contents::TEST) => self.sorted_rows(items, &[items], Term::TRUE),
            _ => return None,
        })
    }

    pub(super) fn set_function(&mut self, name: &str, arguments: &[Given], span: Span) -> Option<Term> {
        let (t, given) = (self.t, values(arguments));
        Some(match (name, &given[..]) {
            ("unique", &[labels]) if !self.is_table(labels) => {
                self.withdraw_level_bound(labels);
                self.distinct_values(labels, AS_SEEN, span)
            }
            ("setdiff", &[all, left_out]) => {
                let is_distinct = self.lenient || t.as_tabular(Tabular::Levels, all).is_some();
                let items = self.iterate(if is_distinct { all } else { self.levels(all, AS_SEEN) }, span);
                let left_out = self.concatenated(&[left_out], span);
                let is_kept = |item: Term| {
                    t.not(t.fold(Fold::Any, t.tuple(&t.map_items(&left_out, &mut |it| t.equal(item, it.value)))))
                };
                t.rebuild(
                    &Head::Sequence(Array),
                    &t.map_items(&items, &mut |item| t.make(Head::When, &[is_kept(item.value), item.value])),
                )
            }
            // Values that were picked from a column, as its outliers are, mark rows by their values.
            ("%in%", &[items, among])
                if self.lenient
                    && t.as_tabular(Tabular::Column, among).is_some_and(|it| t.as_text(it[1]) == Some("out")) =>
            {
                t.less(Term::ZERO, t.subtract(items, self.apply("a fence", &[among])))
            }
            ("%in%" | "is.element", &[items, among]) => {
                let items = if *t.head(items) == Head::Range { self.r_operand(items, span) } else { items };
                let among = if self.is_item_alone(among) { t.sequence(Array, &[among]) } else { among };
                let both =
                    t.sequence(Array, &[t.items(items).unwrap_or(&[items]), t.items(among).unwrap_or(&[])].concat());
                if self.mixes_texts_and_numbers(both) {
                    return Some(self.opaque("a number that is compared with a text", span, &[both]));
                }
                match self.ordinary.is_unit {
                    true => self.item_by_item(&[items], span, &mut |this, item| this.is_in(item[0], among, span)),
                    false => self.is_in(items, among, span),
                }
            }
            _ => return None,
        })
    }
}
