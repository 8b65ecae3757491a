//! Assignment through `$`, `[` and `[[`.

use statproof_core::SequenceKind::{Array, List};
use statproof_core::{Expr, ExprKind, Indexing, Loop, Pattern, Span, Stmt, StmtKind};
use statproof_logic::term::{Contents, Head, Tabular, Term};

use super::failures::Kind;
use super::indexing::Choice;
use crate::evaluate::{CARRIED, Evaluator};

impl Evaluator<'_> {
    /// The container with one part replaced. It grows where it has no such part.
    pub(in crate::evaluate) fn r_store(
        &mut self,
        style: Option<Indexing>,
        whole: Term,
        index: &[Term],
        value: Term,
        span: Span,
    ) -> Term {
        let t = self.t;
        if *t.head(whole) == Head::If && t.table_of(whole).is_none() {
            return self.each_alternative(whole, &mut |this, whole| this.r_store(style, whole, index, value, span));
        }
        // Storing `NULL` removes a part.
        if self.ordinary.is_unit && self.is_mixed_choice(value) && self.is_of(value, &[Kind::Null]) != Term::FALSE {
            return self.each_alternative(value, &mut |this, value| this.r_store(style, whole, index, value, span));
        }
        let whole = self.stacked_rows(self.as_runs(self.sure_vector(whole, span)), "");
        let whole = match t.view(whole) {
            (Head::Nothing, _) => t.sequence(if style == Some(Indexing::Subset) { Array } else { List }, &[]),
            (Head::Record { .. }, _) if t.has(whole, Contents::TEST) => self.record_as_table(whole).unwrap_or(whole),
            _ => whole,
        };
        let stored = match *index {
            [_] if style == Some(Indexing::Subset)
                && let Some(all) = self.scattered(whole, index, value, true) =>
            {
                Some(all)
            }
            [at] => self.with_part(style, whole, at, value, span),
            [rows, column] if self.may_be_table(whole) && self.is_name(column) => {
                let old = self.column_of(whole, column);
                let new =
                    if *t.head(rows) == Head::Slice { value } else { self.r_store(style, old, &[rows], value, span) };
                Some(self.store_column(whole, column, new, span))
            }
            _ => None,
        };
        let stored = stored.filter(|_| !self.is_coerced_by(whole, value));
        self.may_stop_unless(stored.is_some().into(), "such an assignment", span);
        match stored {
            Some(stored) => {
                let stored = self.with_items_alike(stored, whole);
                self.newly_made(stored)
            }
            None => self.stored("a value that is changed in place here", span, whole, value, index),
        }
    }

    /// Whether storing this value makes texts of numbers, its own or those of the vector.
    fn is_coerced_by(&self, whole: Term, value: Term) -> bool {
        let t = self.t;
        *t.head(whole) == Head::Sequence(Array)
            && self.mixes_texts_and_numbers(t.sequence(Array, &[t.args(whole), &[value]].concat()))
    }

    /// Whether a loop stores into a vector that is empty before it, which R then lengthens.
    pub(in crate::evaluate) fn grows_by_storing(&self, repeat: &Loop) -> bool {
        let is_empty = |whole: &Expr| match &whole.kind {
            ExprKind::Var(name) => {
                self.find(name).is_some_and(|it| it == Term::NOTHING || self.t.items(it) == Some(&[]))
            }
            _ => false,
        };
        let grows = |statement: &Stmt| {
            let StmtKind::Assign(Pattern::Place(place), _) = &statement.kind else { return false };
            matches!(&place.kind, ExprKind::Index(_, whole, _) if is_empty(whole))
        };
        self.has_vectors() && repeat.body.iter().any(grows)
    }

    /// Whether a list that was empty before this loop is stored in, for the first time in a round, at the round's own
    /// number or level. No earlier round has used that.
    fn is_new_in_this_round(&self, whole: Term, at: Term) -> bool {
        let t = self.t;
        let (Some(&round), &[all]) = (self.positions.last(), t.args(whole)) else { return false };
        let (Head::Each, &[_, earlier]) = t.view(all) else { return false };
        let Some((Head::Opaque(origin), [before, outer @ ..])) = t.args(earlier).first().map(|&it| t.view(it)) else {
            return false;
        };
        let is_own_loop = origin.what == CARRIED && outer == self.positions;
        let is_level = matches!(t.view(at), (Head::Index, &[levels, own]) if own == round && t.as_tabular(Tabular::Levels, levels).is_some());
        is_own_loop && t.items(*before) == Some(&[]) && (is_level || at == t.add(round, Term::ONE))
    }

    fn with_part(&mut self, style: Option<Indexing>, whole: Term, at: Term, value: Term, span: Span) -> Option<Term> {
        let t = self.t;
        let own = self.own_names(whole);
        let is_one = style != Some(Indexing::Subset) || !matches!(t.head(value), Head::Sequence(_) | Head::Range);
        let choice = self.choice(at, span);
        // `c()` is `NULL`, which becomes a list.
        let is_list = !self.is_atomic(whole) || t.items(whole) == Some(&[]);
        if matches!(choice, Choice::One(_) | Choice::Name(_)) && (!is_list || style == Some(Indexing::Subset)) {
            // Only an item of a list may be a vector itself.
            let fits = self.has_one_item(value);
            self.may_stop_unless(fits, "storing a vector as one item", span);
        }
        let stored = match (t.view(whole), choice) {
            ((Head::Sequence(kind), items), _)
                if is_one && value != Term::NOTHING && self.is_new_in_this_round(whole, at) =>
            {
                t.sequence(*kind, &[items, &[value]].concat())
            }
            ((Head::Sequence(_), []), Choice::One(at)) if !self.lenient && at != Term::ZERO => return None,
            (_, Choice::Name(name))
                if value == Term::NOTHING
                    && !self.lenient
                    && t.as_text(name).is_some()
                    && !self.is_r_matrix(whole)
                    && let Some(mut columns) = self
                        .listed_columns(whole)
                        .filter(|all| all.len() > 1 && all.iter().all(|it| t.as_text(it.0).is_some())) =>
            {
                let at = columns.iter().position(|column| column.0 == name);
                at.into_iter().for_each(|at| _ = columns.remove(at));
                let table = self.listed_table(&columns);
                self.r.tibbles.extend(self.r.tibbles.contains(&whole).then_some(table));
                return Some(table);
            }
            // Storing `NULL` removes a part. Where the parts are listed, they may be counted.
            _ if value == Term::NOTHING && !self.lenient && !own.is_empty() => return None,
            (_, Choice::Name(name)) if self.may_be_table(whole) => self.store_column(whole, name, value, span),
            ((Head::Record { positional, .. }, parts), Choice::Name(name)) => {
                let (mut names, mut parts, name) = (own, parts.to_vec(), t.as_text(name)?);
                let grows = *positional == parts.len() && !names.iter().any(|own| own == name);
                match names.iter().position(|own| own == name) {
                    Some(at) => parts[at] = value,
                    None => {
                        names.push(name.into());
                        parts.push(value);
                    }
                }
                (value != Term::NOTHING).then_some(())?;
                t.make(Head::Record { names: names.into(), positional: positional + usize::from(grows) }, &parts)
            }
            ((Head::Sequence(kind), _), Choice::Name(name))
                if let (Some(items), Some(name)) = (t.items(whole), t.as_text(name))
                    && own.len() == items.len()
                    && is_one
                    && value != Term::NOTHING =>
            {
                let (mut names, mut items): (Vec<Term>, _) =
                    (own.iter().map(|own| t.text(own)).collect(), items.to_vec());
                match own.iter().position(|own| own == name) {
                    Some(at) => items[at] = value,
                    None => {
                        names.push(t.text(name));
                        items.push(value);
                    }
                }
                return Some(self.give_names(t.sequence(*kind, &items), t.sequence(Array, &names)));
            }
            ((Head::Sequence(kind), items), Choice::One(at)) if is_one && value != Term::NOTHING => {
                match at == t.length(whole) {
                    true => t.sequence(*kind, &[items, &[value]].concat()),
                    false
                        if t.items(whole).is_some_and(|all| !all.is_empty())
                            && t.as_int(at).is_none_or(|at| at < items.len() as i64)
                            || !self.lenient =>
                    {
                        self.with_item(Some(Indexing::FromZero), whole, &[at], value, span)
                    }
                    false => t.sequence(*kind, &[items, &[value]].concat()),
                }
            }
            ((Head::Returned(..), _), Choice::One(at)) if is_one && t.sort(value).is_number() => {
                self.typed_store(Some(Indexing::FromZero), whole, &[at], value, span)?
            }
            // Where nothing is proved, each round of a loop is taken to store under a name of its own.
            ((Head::Sequence(kind), items), Choice::Name(_) | Choice::Unknown) if self.lenient && is_one => {
                t.sequence(*kind, &[items, &[value]].concat())
            }
            // The same for the row that a label picks, in a column whose length is not known.
            ((head, items), Choice::Mask(mask))
                if self.lenient
                    && t.has(value, Contents::TEST)
                    && !t.has(mask, Contents::TEST)
                    && t.pieces(mask).is_none()
                    && t.table_of(mask).is_none() =>
            {
                let alone = t.has(whole, Contents::TEST).then_some(whole);
                let earlier = if matches!(head, Head::Sequence(_)) { items } else { alone.as_slice() };
                t.sequence(Array, &[earlier, &[value]].concat())
            }
            // What is not understood may be a table.
            ((Head::Opaque(_), _), Choice::Mask(_)) if !self.lenient => return None,
            (_, Choice::Mask(mask)) if self.is_item_alone(value) && !self.is_table(whole) => {
                self.item_by_item(&[mask, whole], span, &mut |_, it| t.choose(t.truth(it[0]), value, it[1]))
            }
            _ => return None,
        };
        Some(self.named_like(whole, stored))
    }
}
