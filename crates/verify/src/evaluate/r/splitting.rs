//! The groups of a table or a vector, and the order in which they come.

use rustc_hash::{FxHashMap, FxHashSet};
use statproof_core::SequenceKind::{Array, List};
use statproof_core::Span;
use statproof_logic::term::{Head, Tabular, Term};

use crate::evaluate::Evaluator;
use crate::evaluate::tables::{AS_SEEN, SORTED};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    /// That of the levels, where the first key changes fastest.
    Levels,
    /// The same, where the last one does.
    Sorted,
    /// That of each group's first row.
    Seen,
    /// The groups stand for their rows as they were.
    Kept,
}

impl Order {
    pub(super) fn of(function: &str) -> Option<Self> {
        Some(match function {
            "split" => Self::Levels,
            ".groups_sorted" => Self::Sorted,
            ".groups_seen" => Self::Seen,
            ".groups_kept" => Self::Kept,
            _ => return None,
        })
    }
}

impl Evaluator<'_> {
    /// The levels of each key in order, where the program writes the keys out and so can pick a group by its place.
    fn ranks_of_groups(&self, keys: &[Term], order: Order) -> Result<FxHashMap<Term, Vec<Term>>, &'static str> {
        let t = self.t;
        let seen = |&key: &Term| Some((key, t.items(self.levels(key, AS_SEEN))?.to_vec()));
        let mut seen: Vec<(Term, Vec<Term>)> = keys.iter().filter(|_| !self.lenient).filter_map(seen).collect();
        let is_ranked = matches!(order, Order::Levels | Order::Sorted);
        if is_ranked {
            let sorted = |(key, levels): &(Term, Vec<Term>)| Some((*key, self.sorted_written_levels(*key, levels)?));
            seen = (seen.iter().map(sorted).collect::<Option<_>>())
                .ok_or("the order of these groups, which a factor's levels or the locale decide")?;
        }
        let place = |(key, levels): &(Term, Vec<Term>), row: usize| {
            levels
                .iter()
                .position(|&level| t.pieces(*key).and_then(|all| all.get(row).map(|it| it.value)) == Some(level))
        };
        let height = seen.first().and_then(|first| t.pieces(first.0)).map_or(0, |all| all.len());
        let places: Vec<Vec<_>> = (0..height).map(|row| seen.iter().map(|key| place(key, row)).collect()).collect();
        let has_each_group =
            || places.iter().collect::<FxHashSet<_>>().len() == seen.iter().map(|key| key.1.len()).product::<usize>();
        match order {
            Order::Levels if seen.len() > 1 && !has_each_group() => Err("groups of which some have no rows"),
            _ if is_ranked || places.is_sorted() || order == Order::Seen && keys.len() == 1 => {
                Ok(seen.into_iter().collect())
            }
            _ => Err("groups whose rows do not stand together"),
        }
    }

    /// A table of results whose keys are the levels that its loops ran over falls into the rounds of those loops.
    fn split_by_rounds(&self, table: Term, keys: Term, order: Order) -> Option<Vec<Term>> {
        let t = self.t;
        let columns = self.listed_columns(table)?;
        let inside = |column: Term| match t.args(column) {
            &[all] if let (Head::Each, [position, rounds @ ..]) = t.view(all) => {
                Some((*position, t.sequence(Array, rounds)))
            }
            _ => None,
        };
        let (position, _) = inside(columns.first()?.1)?;
        let within = |column: Term| inside(column).filter(|own| own.0 == position).map(|own| own.1);
        let keys = t.tuple(&t.args(keys).iter().map(|&key| within(key)).collect::<Option<Vec<_>>>()?);
        // A key is read from the first row of its innermost group, but is the level that its own loop has reached.
        let level = |key: Term| match t.view(key) {
            (Head::Index, &[labels, Term::ZERO]) => {
                let placed = t.placement(labels);
                t.pinned(placed.rows.condition, placed.values).unwrap_or(key)
            }
            _ => key,
        };
        let cells = t.args(keys).iter().flat_map(|&column| t.pieces(column).unwrap_or_default());
        let are_in_order = |levels: Term| {
            t.as_tabular(Tabular::Levels, levels)
                .is_some_and(|of| order != Order::Sorted || t.as_text(of[1]) == Some(SORTED))
        };
        let is_own_level =
            |key: Term| matches!(t.view(level(key)), (Head::Index, &[all, at]) if at == position && are_in_order(all));
        let is_key =
            |column: &Term| t.pieces(*column).is_some_and(|all| matches!(&all[..], [only] if is_own_level(only.value)));
        // For a proof, one key must be that very level, and the others must split each round in the same way.
        let others: Vec<Term> = t.args(keys).iter().copied().filter(|it| !is_key(it)).collect();
        match self.lenient {
            true => cells.into_iter().any(|cell| t.mentions(level(cell.value), position)),
            false => others.len() < t.args(keys).len(),
        }
        .then_some(())?;
        let round = self.listed_table(
            &columns.iter().map(|&(name, column)| Some((name, within(column)?))).collect::<Option<Vec<_>>>()?,
        );
        let parts = match (self.lenient, &others[..]) {
            (true, _) => self.split_by_rounds(round, keys, order).unwrap_or(vec![round]),
            (false, []) => vec![round],
            (false, _) => self.split_by_rounds(round, t.tuple(&others), order)?,
        };
        Some(vec![t.each(position, &parts)])
    }

    /// Groups can be picked by name in whatever order they come.
    fn name_groups(&mut self, groups: Term, whole: Term, labels: Term, span: Span) {
        let t = self.t;
        for &level in t.items(self.levels(labels, AS_SEEN)).unwrap_or_default() {
            if t.as_text(level).is_some() {
                let group = self.rows_at(whole, labels, level, span);
                self.r.unordered_groups.insert((groups, level), group);
            }
        }
    }

    pub(super) fn split(&mut self, whole: Term, by: Term, order: Order, span: Span) -> Term {
        let t = self.t;
        let is_each_row = *t.head(by) == Head::Range;
        if is_each_row && let Some(columns) = self.listed_columns(whole) {
            if columns.iter().any(|column| self.holds_tables(column.1)) {
                return self.opaque("nested tables that are taken row by row", span, &[whole]);
            }
            let rows = self.rows_of(whole, span);
            return t
                .sequence(List, &t.map_items(&rows, &mut |row| self.record_as_table(row.value).unwrap_or(row.value)));
        }
        let by = if is_each_row { self.column_of(whole, t.text("row number")) } else { by };
        let mut keys =
            t.items(by).filter(|_| *t.head(by) == Head::Sequence(List)).unwrap_or(std::slice::from_ref(&by)).to_vec();
        if (self.lenient || order != Order::Levels)
            && let Some(parts) = self.split_by_rounds(whole, t.tuple(&keys), order)
        {
            return t.sequence(List, &parts);
        }
        let ranks = match self.ranks_of_groups(&keys, order) {
            Ok(ranks) => ranks,
            Err(why) => {
                let groups = self.opaque(why, span, &[whole, by]);
                if let (Order::Levels, &[labels]) = (order, &keys[..]) {
                    self.name_groups(groups, whole, labels, span);
                }
                return groups;
            }
        };
        if order == Order::Levels && !self.lenient && keys.iter().all(|&key| t.items(key).is_some()) {
            keys.reverse();
        }
        let of_levels = if order == Order::Seen && !self.lenient && keys.len() == 1 { AS_SEEN } else { SORTED };
        let (mut parts, mut names) = (vec![t.tuple(&[&[whole], &keys[..]].concat())], Vec::new());
        for key in 1..=keys.len() {
            parts = self.flat_map(&parts, span, &mut |this, part| {
                let labels = t.args(part)[key];
                names = this.iterate(this.levels(labels, of_levels), span);
                if let Some(ranked) = ranks.get(&keys[key - 1]) {
                    names.sort_by_key(|level| ranked.iter().position(|it| it == level));
                }
                t.map_items(&names, &mut |level| {
                    t.tuple(
                        &t.args(part).iter().map(|&of| this.rows_at(of, labels, level.value, span)).collect::<Vec<_>>(),
                    )
                })
            });
        }
        let list = t.sequence(List, &t.map_items(&parts, &mut |part| t.args(part.value)[0]));
        self.give_names(list, if keys.len() == 1 { t.sequence(Array, &names) } else { Term::NOTHING })
    }
}
