//! Tables, their columns, and choices of their rows.
//!
//! A choice of rows is pushed down to the columns, and its condition is written over the table as it was read. So
//! `d[d.g == "a"].y`, `d.y[d.g == "a"]` and R's `subset(d, g == "a")$y` are one term.

use rustc_hash::FxHashMap;
use statproof_catalogue::edits_rows;

use super::{AS_LIST, Contents, DROP_MISSING, Head, Sort, Term, Terms};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tabular {
    /// `[observation]`: a table that was read from outside.
    Read,
    /// `[table, keys, what else it depends on...]`: a new table made from another, in a way that is not followed row
    /// by row. Where the keys are a tuple of names, no two of its rows agree in all of those columns.
    Reshaped,
    /// `[table, name, values]`: the table with one more column, whose values are written over all its rows.
    Assigned,
    /// `[table, name]`. A name that is not fixed stands for values computed in a way that is not followed.
    Column,
    /// `[table or vector, condition, order]`. The order is `Nothing`, or a tuple of sort keys and then the earlier order.
    Rows,
    /// `[vector]`: true for each value that is not missing.
    Present,
    /// `[vector, name of an order]`: its distinct values.
    Levels,
    /// `[x]`: the order of the rows in it, which is fixed unless they were sorted.
    Order,
    /// `[table or mapping]`: the names of its columns, or its keys.
    Names,
    /// `[vectors...]`: how often each value, or each pair of values, occurs.
    Counts,
    /// `[table, keys, name of an order, picked columns]`: split by the values of the keys.
    Grouped,
    /// `[mapping from names to sequences]`: a table whose cells are known, such as one of results.
    Listed,
    /// `[items that are each a key with its value]`: a mapping with any number of entries, such as one for each level.
    ByLevel,
    /// `[pair, 0 or 1]`: the position of one of two different items.
    PairMember,
    /// Stands for the table to which an expression over columns will be given.
    Placeholder,
    /// Stands for the index of a population that has one for each level.
    AnyLevel,
    /// `[parameter, level]`: `mu[arm]`.
    Parameter,
}

impl Tabular {
    pub(super) fn sort(self) -> Sort {
        match self {
            Self::Present => Sort::Bool,
            Self::Parameter => Sort::Real,
            Self::PairMember => Sort::Int,
            Self::Grouped | Self::Listed | Self::ByLevel => Sort::Other,
            _ => Sort::Unknown,
        }
    }
}

/// The orders in which levels may come: sorted, as they are first seen, and as a column's own categories have them.
pub const LEVEL_ORDERS: [&str; 3] = ["sorted", "as seen", "sorted by group"];
/// Ends the name of an order of levels among which a missing label counts as one.
pub const WITH_MISSING: &str = ", with missing";
/// `[counts]`: those of the values that occur in a sample, with none for any other, in an order that does not matter.
pub const TALLY: &str = "tally";

/// Functions of a number of items: all the pairs of them, and one of those that differs if any does.
pub const PAIRS: &str = "pairs";
pub const A_PAIR: &str = "a pair that differs";

/// Which rows of a table, and in what order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rows {
    pub condition: Term,
    pub order: Term,
}

impl Rows {
    pub const ALL: Self = Self { condition: Term::TRUE, order: Term::NOTHING };
}

/// A vector as values over a whole table, and the rows of them that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub values: Term,
    pub rows: Rows,
}

/// Whether, over vectors, each item of the result comes from the same item of the arguments.
fn is_itemwise(head: &Head) -> bool {
    use Head::*;
    matches!(head, Sum(_) | Product | Inverse | Power | Least | Greatest | Floor | Round | Quotient(_) | Math(_))
        || matches!(head, Positive | Zero | Equal | Not | And | Or | If | Truth | Table(Tabular::Present))
}

impl Terms {
    pub fn tabular(&self, kind: Tabular, args: &[Term]) -> Term {
        self.make(Head::Table(kind), args)
    }

    /// The arguments of a term of this kind.
    pub fn as_tabular(&self, kind: Tabular, term: Term) -> Option<&[Term]> {
        (*self.head(term) == Head::Table(kind)).then(|| self.args(term))
    }

    /// The whole of which these are some rows.
    pub fn split_rows(&self, term: Term) -> (Term, Rows) {
        match self.as_tabular(Tabular::Rows, term) {
            Some(&[whole, condition, order]) => (whole, Rows { condition, order }),
            _ => (term, Rows::ALL),
        }
    }

    /// The table as it was before any rows were chosen or columns assigned.
    pub fn base_table(&self, table: Term) -> Term {
        match self.view(table) {
            (Head::Table(Tabular::Rows | Tabular::Assigned), args) => self.base_table(args[0]),
            _ => table,
        }
    }

    /// The function that gave a value which is not followed.
    pub fn function_behind(&self, value: Term) -> Option<&str> {
        match self.view(value) {
            (Head::Apply(path), _) => Some(path),
            (Head::Opaque(origin), _) => origin.function(),
            (Head::Table(Tabular::Reshaped), &[_, _, how, ..]) => self.function_behind(how),
            _ => None,
        }
    }

    /// The table whose cells were changed, in a way that is not followed, to give this one.
    pub fn before_edit(&self, table: Term) -> Option<Term> {
        let is_stored = matches!(self.head(table), Head::Opaque(it) if it.what.ends_with("changed in place here"));
        self.function_behind(table).map_or(is_stored, edits_rows).then_some(())?;
        let may_be_table = |&&it: &&Term| self.has(it, Contents::TABLE) || matches!(self.head(it), Head::Symbol(_));
        self.args(table).iter().find(may_be_table).map(|&it| self.base_table(it))
    }

    /// The table before each such change, from the latest back.
    pub fn edits_of(&self, table: Term) -> impl Iterator<Item = Term> {
        std::iter::successors(self.before_edit(table), |&it| self.before_edit(it))
    }

    pub fn column(&self, table: Term, name: Term) -> Term {
        match self.view(table) {
            (Head::Table(Tabular::Rows), &[whole, condition, order]) => {
                self.at_rows(self.column(whole, name), Rows { condition, order })
            }
            (Head::Index, &[whole, slice]) if *self.head(slice) == Head::Slice => {
                self.make(Head::Index, &[self.column(whole, name), slice])
            }
            (Head::Table(Tabular::Assigned), &[before, assigned, values]) => match self.equal(name, assigned) {
                Term::TRUE => values,
                Term::FALSE => self.column(before, name),
                _ => self.tabular(Tabular::Column, &[self.base_table(table), self.tuple(&[name, table])]),
            },
            _ => self.tabular(Tabular::Column, &[table, name]),
        }
    }

    /// The table with a column set to values that are written over the table's own rows.
    pub fn with_column(&self, table: Term, name: Term, values: Term) -> Term {
        let (whole, rows) = self.split_rows(table);
        let base = self.base_table(whole);
        let is_own = |leaf: &Term| match self.as_tabular(Tabular::Column, *leaf) {
            Some(args) => args[0] == base,
            None => !self.has(*leaf, Contents::VARIABLE) && self.sort(*leaf) != Sort::Other,
        };
        let followed = self.lifted(values, rows).filter(|&lifted| {
            let leaves = self.itemwise_leaves(lifted);
            leaves.iter().all(|leaf| is_own(leaf) || self.as_text(*leaf).is_some())
                && leaves.iter().any(|&leaf| self.as_tabular(Tabular::Column, leaf).is_some())
        });
        let computed = || self.tabular(Tabular::Column, &[base, self.tuple(&[values, rows.condition, rows.order])]);
        self.at_rows(self.tabular(Tabular::Assigned, &[whole, name, followed.unwrap_or_else(computed)]), rows)
    }

    /// These rows of a whole table, or of values that are written over one.
    pub fn at_rows(&self, whole: Term, rows: Rows) -> Term {
        if rows == Rows::ALL {
            return whole;
        }
        let wrap = |x: Term| self.tabular(Tabular::Rows, &[x, rows.condition, rows.order]);
        let is_column = |x: &Term| self.as_tabular(Tabular::Column, *x).is_some();
        let leaves = self.itemwise_leaves(whole);
        // Any other unknown may be a vector too, and must not be left at its full length.
        if leaves.iter().any(is_column) && leaves.iter().all(|x| is_column(x) || !self.has(*x, Contents::VARIABLE)) {
            self.map_leaves(whole, &mut FxHashMap::default(), &|x| Some(if is_column(&x) { wrap(x) } else { x }))
                .unwrap_or(whole)
        } else {
            wrap(whole)
        }
    }

    /// The rows of a table or vector where a condition on those rows holds. With `by_label`, rows keep labels by
    /// which a condition on more rows is matched to them, as in pandas.
    pub fn rows_where(&self, of: Term, condition: Term, by_label: bool) -> Term {
        let Placement { values, rows } = self.placement(of);
        let over_whole = |part: Term| {
            let own = self.placement(part).rows;
            let is_wider = by_label && rows.order == Term::NOTHING && own.order == Term::NOTHING;
            let lifted = self.lifted(part, if is_wider && self.narrows(rows, own) { own } else { rows });
            let is_tied = |&x: &Term| rows == Rows::ALL || x != part || self.table_of(x).is_some();
            lifted.filter(is_tied).unwrap_or_else(|| {
                self.truth(self.make(Head::Apply("within".into()), &[part, rows.condition, rows.order]))
            })
        };
        let mut parts: Vec<Term> = self.conjuncts(condition).into_iter().map(over_whole).collect();
        parts.push(rows.condition);
        self.at_rows(values, Rows { condition: self.and(&parts), ..rows })
    }

    /// The same rows, sorted by keys that are written over them. Labels are lost, even with no key.
    pub fn rows_sorted(&self, of: Term, keys: &[Term]) -> Term {
        let Placement { values, rows } = self.placement(of);
        let lifted = keys.iter().map(|&key| self.lifted(key, rows).unwrap_or(key));
        let order = self.tuple(&lifted.chain([rows.order]).collect::<Vec<_>>());
        self.at_rows(values, Rows { order, ..rows })
    }

    /// The keys by which rows were last sorted.
    pub fn sort_keys(&self, order: Term) -> &[Term] {
        match self.args(order) {
            [] => &[],
            [earlier] => self.sort_keys(*earlier),
            [keys @ .., _] => keys,
        }
    }

    /// How many pairs so many items make.
    pub fn pairs_of(&self, count: Term) -> Term {
        self.divide(self.multiply(count, self.subtract(count, Term::ONE)), self.int(2))
    }

    pub fn pair_member(&self, pair: Term, member: i64) -> Term {
        self.tabular(Tabular::PairMember, &[pair, self.int(member)])
    }

    /// Whether the first rows are chosen by all the conditions of the second.
    pub fn narrows(&self, part: Rows, whole: Rows) -> bool {
        let own = self.conjuncts(part.condition);
        self.conjuncts(whole.condition).iter().all(|condition| own.contains(condition))
    }

    pub fn placement(&self, vector: Term) -> Placement {
        if let Some(&known) = self.placements.borrow().get(&vector) {
            return known;
        }
        let leaves = self.itemwise_leaves(vector);
        let chosen = leaves.iter().map(|&leaf| self.split_rows(leaf).1).find(|&rows| rows != Rows::ALL);
        let placed = chosen.and_then(|rows| Some(Placement { values: self.lifted(vector, rows)?, rows }));
        let placed = placed.unwrap_or(Placement { values: vector, rows: Rows::ALL });
        *self.placements.borrow_mut().entry(vector).or_insert(placed)
    }

    /// Values over these rows, written over the whole table; `None` if some are of other rows.
    fn lifted(&self, term: Term, rows: Rows) -> Option<Term> {
        self.map_leaves(term, &mut FxHashMap::default(), &|leaf| match self.head(leaf) {
            Head::Table(Tabular::Rows | Tabular::Column) => {
                let (whole, own) = self.split_rows(leaf);
                (own == rows).then_some(whole)
            }
            _ => Some(leaf),
        })
    }

    fn map_leaves(
        &self,
        term: Term,
        done: &mut FxHashMap<Term, Term>,
        map: &dyn Fn(Term) -> Option<Term>,
    ) -> Option<Term> {
        let (head, args) = self.view(term);
        if !is_itemwise(head) {
            return map(term);
        }
        if let Some(&mapped) = done.get(&term) {
            return Some(mapped);
        }
        let parts: Vec<Term> = args.iter().map(|&arg| self.map_leaves(arg, done, map)).collect::<Option<_>>()?;
        let mapped = if parts == args { term } else { self.rebuild(head, &parts) };
        done.insert(term, mapped);
        Some(mapped)
    }

    /// The vectors and single values from which a term is computed item by item.
    pub fn itemwise_leaves(&self, term: Term) -> Vec<Term> {
        if !is_itemwise(self.head(term)) {
            return vec![term];
        }
        let mut leaves = Vec::new();
        self.walk(&[term], |part| {
            let inner = is_itemwise(self.head(part));
            leaves.extend((!inner).then_some(part));
            inner
        });
        leaves
    }

    /// The outermost columns that these terms mention.
    pub fn columns_in(&self, roots: &[Term]) -> Vec<Term> {
        self.find(roots, Contents::TABLE, |head| *head == Head::Table(Tabular::Column))
    }

    /// The table whose columns a vector is computed from, row by row.
    pub fn table_of(&self, vector: Term) -> Option<Term> {
        self.has(vector, Contents::TABLE).then_some(())?;
        match self.view(vector) {
            (Head::Table(Tabular::Column), args) => Some(args[0]),
            (Head::Table(Tabular::Rows), args) => self.table_of(args[0]),
            (Head::Index, &[whole, slice]) if *self.head(slice) == Head::Slice => self.table_of(whole),
            (Head::Apply(name), &[whole]) if name == DROP_MISSING || name == AS_LIST => self.table_of(whole),
            (head, _) if is_itemwise(head) => {
                let known = self.tables.borrow().get(&vector).copied();
                known.unwrap_or_else(|| {
                    let table = self.itemwise_leaves(vector).into_iter().find_map(|leaf| self.table_of(leaf));
                    *self.tables.borrow_mut().entry(vector).or_insert(table)
                })
            }
            _ => None,
        }
    }

    /// Whether a choice may be made for each row on its own, as by R's `ifelse`.
    pub fn is_choice_by_row(&self, term: Term) -> bool {
        let (Head::If, &[condition, a, b]) = self.view(term) else { return false };
        let is_item = |x: Term| self.sort(x) != Sort::Other || self.as_text(x).is_some();
        is_item(a) && is_item(b) && self.table_of(condition).is_some()
    }

    /// The one value that a condition allows a vector of labels.
    pub fn pinned(&self, condition: Term, labels: Term) -> Option<Term> {
        if let Some(each) = self.items(labels).filter(|each| each.iter().all(|&x| self.has(x, Contents::VARIABLE))) {
            return Some(self.tuple(&each.iter().map(|&x| self.pinned(condition, x)).collect::<Option<Vec<_>>>()?));
        }
        self.conjuncts(condition).into_iter().find_map(|part| match self.view(part) {
            _ if part == self.truth(labels) => Some(Term::TRUE),
            _ if part == self.not(self.truth(labels)) => Some(Term::FALSE),
            (Head::Equal, &[a, b]) if a == labels || b == labels => Some(if a == labels { b } else { a }),
            (Head::Zero, &[difference]) => {
                let factor = self.linear(difference).coefficient(labels)?.inverse()?;
                Some(self.subtract(labels, self.scale(difference, &factor)))
            }
            _ => None,
        })
    }

    /// One of the populations that a declaration with an index gives.
    pub fn at_level(&self, population: Term, level: Term) -> Term {
        self.substitute(population, &[(self.tabular(Tabular::AnyLevel, &[]), level)])
    }
}
