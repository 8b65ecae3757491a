//! `$`, `[` and `[[`.

use statproof_core::SequenceKind::{Array, List};
use statproof_core::{Indexing, Name, Span, Type};
use statproof_logic::term::{Contents, Fold, Head, Rows, Sort, Tabular, Term};

use super::frames::SIDE_BY_SIDE;
use crate::evaluate::{Evaluator, ObligationKind, UsageKind};

/// `[mask]`: the positions where it holds.
pub(super) const WHICH: &str = "which";
/// `[keys, whether ascending]`: the positions in sorted order.
pub(super) const ORDER: &str = "order";

/// What one position of an index takes.
pub(super) enum Choice {
    All,
    /// Counted from 0.
    One(Term),
    Name(Term),
    Mask(Term),
    Sorted(Term, Term),
    /// A slice, or a list of positions, counted from 0.
    Several(Term),
    Names(Term),
    /// Constant positions, counted from 0.
    Without(Vec<i64>),
    Unknown,
}

impl Evaluator<'_> {
    pub(super) fn choice(&mut self, at: Term, span: Span) -> Choice {
        let t = self.t;
        let from_zero = |at: Term| t.subtract(at, Term::ONE);
        let slice = |start: Term, stop: Term, step: Term| {
            let unless = |bound: Term, idle: Term| if bound == idle { Term::NOTHING } else { bound };
            Choice::Several(t.make(Head::Slice, &[unless(start, Term::ZERO), stop, unless(step, Term::ONE)]))
        };
        match t.view(at) {
            (Head::Slice, _) => Choice::All,
            (Head::Apply(name), &[mask]) if name == WHICH => Choice::Mask(mask),
            (Head::Apply(name), &[keys, ascending]) if name == ORDER => Choice::Sorted(keys, ascending),
            (Head::Sum(_), &[which])
                if at == t.negate(which)
                    && let Choice::Mask(mask) = self.choice(which, span) =>
            {
                // Where none is to be left out, there is no position, and so no item is taken.
                let has_any =
                    if self.lenient || t.pieces(mask).is_none() { Term::TRUE } else { t.fold(Fold::Any, mask) };
                Choice::Mask(
                    self.item_by_item(&[mask], span, &mut |_, flag| t.and(&[has_any, t.not(t.truth(flag[0]))])),
                )
            }
            (Head::Number(_), _) => match t.as_int(at) {
                Some(-1) => slice(Term::ONE, Term::NOTHING, Term::ONE),
                Some(left_out @ ..=-1) => Choice::Without(vec![-left_out - 1]),
                Some(1..) => Choice::One(from_zero(at)),
                _ => Choice::Unknown,
            },
            (Head::Range, &[start, stop, step])
                if t.as_int(step) > Some(0) && t.as_int(start).is_none_or(|it| it > 0) =>
            {
                slice(from_zero(start), from_zero(stop), step)
            }
            _ if self.is_mask(at) || t.table_of(self.mask(at)).is_some() && self.mask(at) != t.truth(at) => {
                Choice::Mask(at)
            }
            _ if self.is_name(at) => Choice::Name(at),
            (Head::Sequence(_), _) if let Some(items) = t.items(at) => {
                let numbers: Option<Vec<i64>> = items.iter().map(|&item| t.as_int(item)).collect();
                match numbers {
                    Some(numbers) if numbers.iter().all(|&it| it > 0) => {
                        Choice::Several(t.sequence(List, &items.iter().map(|&it| from_zero(it)).collect::<Vec<_>>()))
                    }
                    Some(numbers) if (1..).zip(&numbers).all(|(at, it)| *it == -at) => {
                        slice(t.int(numbers.len() as i64), Term::NOTHING, Term::ONE)
                    }
                    Some(numbers) if numbers.iter().all(|&it| it < 0) => {
                        Choice::Without(numbers.iter().map(|it| -it - 1).collect())
                    }
                    None if items.iter().all(|&item| self.is_name(item)) => Choice::Names(at),
                    _ => Choice::Unknown,
                }
            }
            // A negative position would leave an item out.
            _ if t.sort(at) == Sort::Int && t.linear(at).addends.iter().any(|addend| addend.1.is_positive()) => {
                Choice::One(from_zero(at))
            }
            _ => Choice::Unknown,
        }
    }

    /// `whole$name`, where a name may be cut short.
    pub(in crate::evaluate) fn r_field(&mut self, whole: Term, name: &str) -> Term {
        self.each_alternative(whole, &mut |this, whole| {
            let (t, whole) = (this.t, this.stacked_rows(whole, ""));
            let names = this.own_names(whole);
            let mut longer = names.iter().filter(|own| own.starts_with(name));
            let name = match (longer.next(), longer.next()) {
                (Some(only), None) => only,
                _ => name,
            };
            this.member(whole, t.text(name))
        })
    }

    pub(super) fn own_names(&self, whole: Term) -> Vec<Name> {
        let t = self.t;
        let texts =
            |names: Term| t.args(names).iter().map(|&name| t.as_text(name).unwrap_or_default().into()).collect();
        match t.head(whole) {
            Head::Record { names, .. } => names.to_vec(),
            _ if self.listed_columns(whole).is_some() => texts(self.column_names(whole)),
            _ => self.given_names(whole).filter(|&names| t.items(names).is_some()).map_or_else(Vec::new, texts),
        }
    }

    /// The part that has exactly this name.
    fn member(&mut self, whole: Term, name: Term) -> Term {
        let t = self.t;
        let names = self.own_names(whole);
        let position = |name: &str| names.iter().position(|own| own == name);
        // `unlist` numbers the cells of a column.
        let first_cell =
            || position(t.as_text(name)?.strip_suffix('1').filter(|it| self.lenient && it.ends_with(')'))?);
        let own = t.as_text(name).and_then(position).or_else(first_cell);
        let part = match (t.view(whole), own) {
            ((Head::Record { .. } | Head::Sequence(_), parts), Some(at)) => parts[at],
            ((Head::Sequence(_), _), None) if let Some(item) = self.named_in_loop(whole, name) => item,
            ((Head::Sequence(_), _), None) if let Some(group) = self.group_named(whole, name) => {
                self.note_levels(whole, name, Span::default());
                group
            }
            _ if let Some(&group) = self.r.unordered_groups.get(&(whole, name)) => group,
            _ if self.has_doubtful_names(whole) => {
                self.opaque("an item of a vector whose names are not known", Span::default(), &[whole, name])
            }
            _ if self.may_be_table(whole) => {
                let column = self.read_column(whole, name);
                self.newly_made(column)
            }
            _ => match t.as_text(name) {
                Some(name) => t.make(Head::Field(name.into()), &[whole]),
                None => t.make(Head::Index, &[whole, name]),
            },
        };
        // A matrix of pairs is read as the list of its p-values.
        self.r_scalar(if matches!(t.head(part), Head::Apply(name) if name == "table of pairs") {
            t.args(part)[0]
        } else {
            part
        })
    }

    /// One of the groups that `split` made.
    fn group_named(&self, groups: Term, name: Term) -> Option<Term> {
        let t = self.t;
        let (all, names) = (t.pieces(groups)?, t.pieces(self.given_names(groups)?)?);
        let ([group], [level]) = (&all[..], &names[..]) else { return None };
        let is_level = t.as_text(name).is_some() && group.positions.len() == 1 && group.positions == level.positions;
        if !is_level || group.guard != Term::TRUE || t.has(group.value, Contents::TEST) {
            return None;
        }
        let rows = t.substitute(group.value, &[(level.value, name)]);
        (t.table_of(rows).is_some() && rows != group.value && !t.mentions(rows, group.positions[0])).then_some(rows)
    }

    /// The item of a list of unknown length whose name a loop over its names has reached.
    fn named_in_loop(&self, whole: Term, name: Term) -> Option<Term> {
        let t = self.t;
        let &[all] = t.args(whole) else { return None };
        let (Head::Each, &[position, item]) = t.view(all) else { return None };
        let reached = t.free_positions(name).into_iter().find(|&at| t.count(at) == t.count(position))?;
        (self.lenient && t.is_single(item)).then(|| t.substitute(item, &[(position, reached)]))
    }

    /// A vector of one is a scalar.
    fn r_scalar(&self, value: Term) -> Term {
        match self.t.view(value) {
            (Head::Sequence(Array), &[only]) if self.t.is_single(only) && self.is_item_alone(only) => only,
            _ => value,
        }
    }

    pub(in crate::evaluate) fn r_index(&mut self, style: Indexing, whole: Term, index: &[Term], span: Span) -> Term {
        let t = self.t;
        if let Some(at) = index.iter().position(|&at| *t.head(at) == Head::If && !self.is_mask(at)) {
            return self.each_alternative(index[at], &mut |this, chosen| {
                this.r_index(style, whole, &[&index[..at], &[chosen], &index[at + 1..]].concat(), span)
            });
        }
        if let Some(value) = self.r_model_index(whole, index, span) {
            return value;
        }
        if *t.head(whole) == Head::If && t.table_of(whole).is_none() {
            return self.each_alternative(whole, &mut |this, whole| this.r_index(style, whole, index, span));
        }
        let whole = self.stacked_rows(self.sure_vector(whole, span), "");
        if index.first() == Some(&Term::ONE) && style == Indexing::Subset {
            self.note_usage(UsageKind::First, whole, span);
        }
        index.iter().take(1).for_each(|&rows| self.note_mask(rows));
        let found = match *index {
            [rows, columns] => self.cells(whole, self.r.orders.get(&rows).copied().unwrap_or(rows), columns, span),
            [_] if !self.lenient && self.is_r_matrix(whole) => None,
            [at] if self.lenient
                && style == Indexing::Extract
                && self.is_table(whole)
                && matches!(self.choice(at, span), Choice::Unknown) =>
            {
                Some(self.member(whole, at))
            }
            [at] if self.r.has_data_tables
                && style == Indexing::Subset
                && self.is_table(whole)
                && !matches!(self.choice(at, span), Choice::Name(_) | Choice::Names(_)) =>
            {
                None
            }
            [at] if self.is_table(whole) => self.columns(whole, at, style == Indexing::Extract, span),
            [at] if style == Indexing::Extract
                && let Some(model) = self.collected_model(whole, at) =>
            {
                Some(model)
            }
            [at] => {
                let item = self.gathered(whole, index).or_else(|| self.items_at(style, whole, at, span));
                // Of a list, `[` gives a list that holds the item.
                let is_wrapped = |item: Term| {
                    style == Indexing::Subset && !self.lenient && t.as_text(at).is_some() && !self.is_one_item(item)
                };
                item.map(|item| if is_wrapped(item) { self.apply("a list of one", &[item]) } else { item })
            }
            _ => None,
        };
        self.may_stop_unless(found.is_some().into(), "such an index", span);
        found.unwrap_or_else(|| self.unfollowed_part(whole, index))
    }

    fn unfollowed_part(&self, whole: Term, index: &[Term]) -> Term {
        self.t.make(Head::Index, &[&[self.apply(crate::evaluate::COUNTED_FROM_ONE, &[whole])], index].concat())
    }

    fn items_at(&mut self, style: Indexing, whole: Term, at: Term, span: Span) -> Option<Term> {
        let t = self.t;
        let is_last = t.as_int(at).is_none() && t.negate(at) == t.length(whole);
        let choice = match is_last {
            true => Choice::Several(
                t.make(Head::Slice, &[Term::NOTHING, t.subtract(t.length(whole), Term::ONE), Term::NOTHING]),
            ),
            false => self.choice(at, span),
        };
        if let (Choice::Several(part), (Head::Range, &[_, past, _]), true) = (&choice, t.view(at), self.follows_items())
            && matches!(t.type_of(whole), Type::Sequence(..))
            && t.items(whole).is_none()
        {
            // Past its end, R fills a vector up with `NA`.
            let (start, count) = (t.args(at)[0], t.length(at));
            self.require_safe(ObligationKind::Index, t.at_most(past, t.add(t.length(whole), Term::ONE)), span);
            self.require_safe(ObligationKind::Index, t.at_most(Term::ONE, start), span);
            let item = |own| t.item(whole, t.add(t.subtract(start, Term::ONE), own));
            return (t.args(*part)[2] == Term::NOTHING).then(|| t.listing(Array, count, item));
        }
        if let (Head::Range, &[_, past, _], Some(items), false) = (t.head(at), t.args(at), t.items(whole), self.lenient)
        {
            self.require_safe(ObligationKind::Index, t.at_most(past, t.int(items.len() as i64 + 1)), span);
        }
        // `[[` takes just one item, which must be there.
        let is_there = match choice {
            Choice::One(_) => true,
            Choice::Name(name) => {
                !self.is_atomic(whole) || self.own_names(whole).iter().any(|own| Some(own.as_str()) == t.as_text(name))
            }
            Choice::Unknown => t.pieces(at).is_none() && !self.is_atomic(whole),
            _ => false,
        };
        self.may_stop_unless((style == Indexing::Subset || is_there).into(), "such an index", span);
        let is_walked = *t.head(whole) == Head::Range
            || matches!(choice, Choice::Mask(mask) if t.pieces(mask).is_some() && !self.picks_typed_in(whole, mask))
                && t.pieces(whole).is_none();
        let loses_names = matches!(t.head(whole), Head::Record { .. });
        let whole = match t.view(whole) {
            _ if is_walked => t.sequence(Array, &self.iterate(whole, span)),
            (Head::Record { positional, .. }, parts)
                if !matches!(choice, Choice::Name(_) | Choice::Names(_) | Choice::Unknown) =>
            {
                self.as_list_of_tables(t.sequence(
                    if style == Indexing::Subset && t.has(whole, Contents::TEST) { Array } else { List },
                    &parts[..*positional],
                ))
            }
            _ => whole,
        };
        let chosen = match choice {
            Choice::Name(name) => return Some(self.member(whole, name)),
            Choice::Unknown if style == Indexing::Extract && t.sort(at) != Sort::Int => {
                return Some(self.member(whole, at));
            }
            Choice::Names(names) => {
                let members = t.map_items(t.args(names), &mut |name| self.member(whole, name.value));
                self.as_list_of_tables(t.sequence(Array, &members))
            }
            Choice::One(Term::ZERO) if self.is_scalar(whole) || t.as_text(whole).is_some() => return Some(whole),
            Choice::One(Term::ZERO) if let Some(least) = self.first_sorted(whole) => return Some(least),
            Choice::One(at) => {
                let item = self.index(Indexing::FromZero, whole, &[at], span);
                return Some(if style == Indexing::Subset && *t.head(whole) == Head::Sequence(List) {
                    let list = t.sequence(List, &[item]);
                    self.r
                        .is_unnamed
                        .extend((loses_names || self.kept_names(whole).is_some()).then_some((list, false)));
                    list
                } else {
                    item
                });
            }
            other => self.rows(whole, other, span)?,
        };
        self.r.is_unnamed.extend(loses_names.then_some((chosen, false)));
        let names = self.kept_names(whole);
        Some(match names {
            Some(Term::NOTHING) => self.give_names(chosen, Term::NOTHING),
            Some(names) if names != whole => {
                let names =
                    self.items_at(style, names, at, span).filter(|&names| self.shape(names) == self.shape(chosen));
                self.give_names(chosen, names.unwrap_or(Term::NOTHING))
            }
            _ => chosen,
        })
    }

    /// Several items of a vector, or rows of a table.
    fn rows(&mut self, whole: Term, choice: Choice, span: Span) -> Option<Term> {
        let t = self.t;
        Some(match choice {
            Choice::All => whole,
            Choice::Mask(mask)
                if t.sort(whole) != Sort::Other
                    && let Some(part) = self.table_index(whole, &[mask], span) =>
            {
                part
            }
            Choice::Mask(mask) => self.keep_rows(whole, mask, span),
            Choice::Sorted(keys, ascending) => self.sorted_rows(whole, t.args(keys), ascending),
            Choice::One(Term::ZERO) if let Some(least) = self.first_sorted(whole) => least,
            Choice::One(at) if self.listed_columns(whole).is_some() || t.pieces(whole).is_some() => {
                self.each_column(whole, &mut |this, column| this.index(Indexing::FromZero, column, &[at], span))
            }
            Choice::One(at) => t.make(Head::Index, &[self.apply("rows", &[whole]), at]),
            Choice::Several(part) => {
                self.each_column(whole, &mut |this, column| match (t.view(column), t.items(part)) {
                    ((Head::Sequence(kind), _), Some(positions)) => {
                        let item = |&at: &Term| this.index(Indexing::FromZero, column, &[at], span);
                        t.sequence(*kind, &positions.iter().map(item).collect::<Vec<_>>())
                    }
                    ((Head::Sequence(_), _), None) => this.index(Indexing::FromZero, column, &[part], span),
                    _ => this.part_of_data(column, part),
                })
            }
            Choice::Without(left_out) => {
                let kept = (0..).zip(t.items(whole)?).filter(|(at, _)| !left_out.contains(at)).map(|(_, &item)| item);
                t.make(t.head(whole).clone(), &kept.collect::<Vec<_>>())
            }
            Choice::Name(_) | Choice::Names(_) | Choice::Unknown => return None,
        })
    }

    /// Columns of a table; with `alone`, one column is no table.
    fn columns(&mut self, table: Term, at: Term, alone: bool, span: Span) -> Option<Term> {
        let t = self.t;
        let names = match self.choice(at, span) {
            Choice::All => return Some(table),
            Choice::Names(names) => names,
            Choice::Name(name) => t.sequence(Array, &[name]),
            Choice::One(at) => {
                t.sequence(Array, &[self.index(Indexing::FromZero, self.column_names(table), &[at], span)])
            }
            Choice::Unknown if alone && self.is_item_alone(at) => t.sequence(Array, &[at]),
            choice if self.listed_columns(table).is_some() => self.rows(self.column_names(table), choice, span)?,
            _ => return Some(self.some_columns(table, &[at], span)),
        };
        match t.items(names)? {
            &[name] if alone => Some(self.member(table, name)),
            names => Some(
                self.listed_table(&names.iter().map(|&name| (name, self.column_of(table, name))).collect::<Vec<_>>()),
            ),
        }
    }

    /// `whole[rows, columns]`, of a table, a matrix or a table of results.
    fn cells(&mut self, whole: Term, rows: Term, columns: Term, span: Span) -> Option<Term> {
        let t = self.t;
        let takes_whole_rows = *t.head(columns) == Head::Slice;
        if !self.lenient && self.has_lines_named_unalike(whole) {
            return None;
        }
        let part = match t.view(whole) {
            _ if takes_whole_rows && !matches!(t.head(whole), Head::Record { .. }) => whole,
            (Head::Apply(name), &[lines]) if name == SIDE_BY_SIDE => {
                let line = self.r_index(Indexing::Extract, lines, &[columns], span);
                return if *t.head(rows) == Head::Slice {
                    Some(line)
                } else {
                    self.items_at(Indexing::Extract, line, rows, span)
                };
            }
            (Head::Record { .. }, _) if takes_whole_rows => self.record_as_table(whole)?,
            (Head::Record { .. }, _) => self.items_at(Indexing::Extract, whole, columns, span)?,
            (Head::Sequence(_), lines) if t.pieces(whole)?.iter().all(|line| !self.is_item_alone(line.value)) => t
                .sequence(
                    Array,
                    &t.map_items(lines, &mut |line| self.r_index(Indexing::Extract, line.value, &[columns], span)),
                ),
            _ if self.may_be_table(whole) || self.lenient && !t.has(whole, Contents::TEST) => {
                let chosen = self.columns(whole, columns, true, span)?;
                if !self.lenient && !self.is_table(chosen) {
                    let cells = self.in_rows(chosen, rows, takes_whole_rows, span)?;
                    return Some(self.dropped_column(whole, cells, span));
                }
                chosen
            }
            _ => return None,
        };
        self.in_rows(part, rows, takes_whole_rows, span)
    }

    /// A matrix takes its names from its first line, and places the items of the others by position.
    fn has_lines_named_unalike(&self, matrix: Term) -> bool {
        let lines = match self.t.view(matrix) {
            (Head::Apply(name), &[lines]) if name == SIDE_BY_SIDE => lines,
            _ => matrix,
        };
        let named = self.single_lines(lines).into_iter().map(|line| self.own_names(line));
        let names: Vec<Vec<Name>> = named.filter(|names| !names.is_empty()).collect();
        names.iter().any(|own| *own != names[0])
    }

    fn single_lines(&self, lines: Term) -> Vec<Term> {
        let mut all: Vec<Term> = self.t.pieces(lines).unwrap_or_default().iter().map(|line| line.value).collect();
        while let Some(at) = all.iter().position(|&line| *self.t.head(line) == Head::If) {
            let choice = all.swap_remove(at);
            all.extend(&self.t.args(choice)[1..]);
        }
        all
    }

    fn in_rows(&mut self, part: Term, rows: Term, takes_whole_rows: bool, span: Span) -> Option<Term> {
        if let Some(lines) = self.listed_rows(part, rows, span) {
            return Some(lines);
        }
        let (t, choice) = (self.t, self.choice(rows, span));
        let drops_some = match choice {
            Choice::Unknown | Choice::Without(_) => true,
            _ => t.as_int(rows).is_some_and(i64::is_negative),
        };
        if self.lenient && drops_some && self.is_table(part) && self.listed_columns(part).is_none() {
            return Some(self.picked_rows(part, rows));
        }
        match choice {
            Choice::One(_) if !takes_whole_rows && !self.is_table(part) => {
                self.items_at(Indexing::Extract, part, rows, span)
            }
            Choice::Name(_) | Choice::Unknown if self.is_scalar(part) => Some(part),
            Choice::Name(_) | Choice::Names(_) | Choice::Unknown => Some(self.unfollowed_part(part, &[rows])),
            // R fills the rows past the end with `NA`.
            Choice::Several(slice) if !self.lenient && self.runs_past_the_end(part, slice) => {
                Some(self.unfollowed_part(part, &[rows]))
            }
            choice => self.rows(part, choice, span),
        }
    }

    /// In plain code, a table stays one, whichever of its rows an index picks.
    fn picked_rows(&self, table: Term, index: Term) -> Term {
        let t = self.t;
        let (whole, Rows { condition, order }) = t.split_rows(table);
        let flags = t.tabular(Tabular::Column, &[t.base_table(whole), t.tuple(&[index])]);
        let is_complete = matches!(t.head(index), Head::Apply(name) if name == "r.complete.cases");
        let picked = if is_complete { t.tabular(Tabular::Present, &[flags]) } else { t.truth(flags) };
        t.at_rows(whole, Rows { condition: t.and(&[condition, picked]), order })
    }

    fn runs_past_the_end(&self, table: Term, slice: Term) -> bool {
        let t = self.t;
        let (Head::Slice, &[_, stop, _]) = t.view(slice) else { return false };
        let height = self.listed_columns(table).and_then(|_| t.as_int(self.number_of_rows(table)?));
        t.as_int(stop).zip(height).is_some_and(|(stop, height)| stop > height)
    }

    /// A row, by its name, of what `sapply` has set side by side.
    fn listed_rows(&mut self, matrix: Term, row: Term, span: Span) -> Option<Term> {
        let t = self.t;
        let (Head::Apply(name), &[lines]) = t.view(matrix) else { return None };
        let cell = &mut |line: &statproof_logic::term::Piece| self.r_index(Indexing::Extract, line.value, &[row], span);
        (name == SIDE_BY_SIDE && *t.head(row) != Head::Slice)
            .then(|| t.sequence(Array, &t.map_items(t.args(lines), cell)))
    }
}
