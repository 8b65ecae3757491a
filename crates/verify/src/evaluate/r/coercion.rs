//! A vector or a matrix that holds a text turns its results into texts, which compare by their letters: `"0.5" < 1e-4`.

use statproof_core::SequenceKind::Array;
use statproof_logic::term::{Contents, Head, Term};

use crate::evaluate::Evaluator;

impl Evaluator<'_> {
    /// A vector that is made from an earlier one, which may have held a text.
    pub(super) fn with_items_alike(&mut self, vector: Term, earlier: Term) -> Term {
        let has_results = self.t.has(vector, Contents::TEST) && *self.t.head(vector) == Head::Sequence(Array);
        if has_results && (self.has_text(vector) || self.has_text(earlier)) { self.as_texts(vector) } else { vector }
    }

    /// A table as a matrix.
    pub(super) fn with_cells_alike(&mut self, table: Term) -> Term {
        let Some(mut columns) = self.listed_columns(table).filter(|all| all.iter().any(|it| self.has_text(it.1)))
        else {
            return table;
        };
        columns.iter_mut().for_each(|column| column.1 = self.as_texts(column.1));
        self.listed_table(&columns)
    }

    /// The numbers that have become these texts.
    pub(super) fn read_back(&mut self, texts: Term) -> Term {
        let t = self.t;
        if self.lenient || !t.has(texts, Contents::TEST) {
            return texts;
        }
        self.with_each(texts, &|item| match t.view(item) {
            (Head::Format, &[number]) if t.sort(number).is_number() => number,
            _ => item,
        })
    }

    fn has_text(&self, vector: Term) -> bool {
        let (t, mut found) = (self.t, false);
        if self.lenient || *t.head(vector) != Head::Sequence(Array) {
            return false;
        }
        t.walk(&[vector], |item| {
            let is_level = matches!(t.view(item), (Head::Index, &[all, _]) if matches!(t.head(all), Head::Table(_)));
            found |= matches!(t.head(item), Head::Text(_) | Head::Format) || is_level && !t.has(item, Contents::TEST);
            matches!(t.head(item), Head::Sequence(Array) | Head::Each | Head::When | Head::If)
        });
        found
    }

    fn as_texts(&mut self, vector: Term) -> Term {
        let t = self.t;
        let is_result = |item: Term| t.sort(item).is_number() && t.has(item, Contents::TEST);
        self.with_each(vector, &|item| if is_result(item) { t.make(Head::Format, &[item]) } else { item })
    }

    fn with_each(&mut self, vector: Term, change: &dyn Fn(Term) -> Term) -> Term {
        let t = self.t;
        match t.view(vector) {
            (Head::Sequence(Array), items) => {
                let changed = t.sequence(Array, &t.map_items(items, &mut |item| self.with_each(item.value, change)));
                if changed == vector { vector } else { self.named_like(vector, changed) }
            }
            (Head::If, &[condition, a, b]) if !t.sort(vector).is_number() && !t.exhausted() => {
                t.choose(condition, self.with_each(a, change), self.with_each(b, change))
            }
            _ => change(vector),
        }
    }
}
