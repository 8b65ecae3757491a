//! Factors, and the order of their levels.

use rustc_hash::{FxHashMap, FxHashSet};
use statproof_core::SequenceKind::{Array, List};
use statproof_core::{Name, Span, collate};
use statproof_logic::term::{Contents, Head, Tabular, Term};

use crate::evaluate::calls::values;
use crate::evaluate::tables::SORTED;
use crate::evaluate::{Evaluator, Given};

/// Which level of a vector of labels comes first.
#[derive(Clone, Default)]
pub(in crate::evaluate) enum LevelOrder {
    #[default]
    Unknown,
    Alphabetical,
    /// This one, and then the rest, which may be known to be sorted.
    Starting {
        first: Term,
        is_rest_sorted: bool,
    },
    Exactly(Vec<Term>),
}

/// A factor is the same term as its labels, so that what is assumed of them holds of it.
#[derive(Default)]
pub(super) struct Factors {
    /// The labels of which some factor has been made.
    made: FxHashSet<Term>,
    /// Those of them that have been given an order.
    ordered: FxHashSet<Term>,
    /// Those of them whose levels have not always been just their own values, sorted.
    rearranged: FxHashSet<Term>,
    /// The factor that was just made or read, and its order as [`Evaluator::level_order`] reads it.
    latest: Option<(Term, Term)>,
    /// For a table whose last column is a factor: its order; `Nothing` where equal tables have had different ones.
    of_tables: FxHashMap<Term, Term>,
    /// The order in which each factor was first counted.
    of_counts: FxHashMap<Term, Term>,
    /// Whether readr may have made factors, whose levels come in the order of the rows.
    follow_rows: bool,
    /// The tables whose unused levels have been dropped.
    pruned: Vec<Term>,
    /// Whether the latest test took its groups in an order that may not be R's.
    was_guessed: bool,
}

impl Factors {
    pub(super) fn forget(&mut self, is_gone: impl Fn(Term) -> bool) {
        self.made.retain(|&labels| !is_gone(labels));
        self.ordered.retain(|&labels| !is_gone(labels));
        self.rearranged.retain(|&labels| !is_gone(labels));
        self.of_tables.retain(|&table, _| !is_gone(table));
        self.of_counts.retain(|&counts, _| !is_gone(counts));
        self.pruned.retain(|&table| !is_gone(table));
    }
}

impl Evaluator<'_> {
    /// `Nothing` for an unknown order, a tuple of all the levels, a list of those of which only the ones that occur
    /// are left, or an array of the first one, with `Nothing` after it unless the rest are sorted.
    pub(super) fn order_of(&self, labels: Term) -> Term {
        let (t, factors) = (self.t, &self.r.factors);
        let is_from_text = |table: Term| {
            self.reader_of(table)
                .is_some_and(|path| ["csv", "tsv", "table", "delim", "fread"].iter().any(|it| path.contains(it)))
                && !factors.follow_rows
        };
        match factors.latest {
            Some((latest, order)) if latest == labels => order,
            _ if factors.ordered.contains(&t.placement(labels).values) => Term::NOTHING,
            _ if t.pieces(labels).is_some() || t.table_of(labels).is_some_and(is_from_text) => t.sequence(Array, &[]),
            _ => Term::NOTHING,
        }
    }

    pub(in crate::evaluate) fn level_order(&self, order: Term) -> LevelOrder {
        match self.t.view(order) {
            (Head::Sequence(Array), []) => LevelOrder::Alphabetical,
            (Head::Sequence(Array), &[first, ref rest @ ..]) => {
                LevelOrder::Starting { first, is_rest_sorted: rest.is_empty() }
            }
            (Head::Sequence(_), levels) => LevelOrder::Exactly(levels.to_vec()),
            _ => LevelOrder::Unknown,
        }
    }

    /// The levels in R's order, given those that are `present` or else those that contracts have `named`.
    pub(in crate::evaluate) fn in_level_order(
        &self,
        order: &LevelOrder,
        present: Option<Vec<Term>>,
        named: impl FnOnce() -> Option<Vec<Term>>,
    ) -> Option<Vec<Term>> {
        let t = self.t;
        if let LevelOrder::Exactly(levels) = order {
            let present = present.or_else(|| (levels.len() > 2).then(named)?);
            let is_present = |level: &Term| present.as_ref().is_none_or(|present| present.contains(level));
            return Some(levels.iter().copied().filter(is_present).collect())
                .filter(|levels: &Vec<Term>| levels.len() > 1);
        }
        let mut levels = present.or_else(named).filter(|levels| levels.len() > 1)?;
        levels.sort_by_key(|&level| (t.as_number(level), t.as_text(level)));
        // Locales disagree on whether "B" comes before "a".
        let is_settled = levels.windows(2).all(|two| match (t.as_text(two[0]), t.as_text(two[1])) {
            (Some(a), Some(b)) => collate(a, b).is_lt() && a.parse::<f64>().is_err(),
            _ => t.as_number(two[0]).and(t.as_number(two[1])).is_some(),
        });
        match order {
            LevelOrder::Starting { first, is_rest_sorted } if levels.len() == 2 || is_settled && *is_rest_sorted => {
                let at = levels.iter().position(|level| level == first)?;
                levels[..=at].rotate_right(1);
                Some(levels)
            }
            LevelOrder::Alphabetical if is_settled => Some(levels),
            _ => None,
        }
    }

    pub(in crate::evaluate) fn note_level_order(&mut self, is_known: bool) {
        self.r.factors.was_guessed |= !is_known;
    }

    /// Where the order of two groups was only guessed, so were the sign of their statistic and their interval.
    pub(super) fn without_guessed_signs(&mut self, result: Term, span: Span) -> Term {
        let (t, was_guessed) = (self.t, std::mem::take(&mut self.r.factors.was_guessed));
        if !was_guessed || self.lenient {
            return result;
        }
        self.each_alternative(result, &mut |this, result| {
            let (head @ Head::Record { names, .. }, parts) = t.view(result) else { return result };
            let unsigned = |(name, &part): (&Name, &Term)| match name.as_str() {
                "statistic" | "conf.int" => {
                    this.opaque("the order of these groups; give the factor its `levels`", span, &[part])
                }
                _ => part,
            };
            t.make(head.clone(), &names.iter().zip(parts).map(unsigned).collect::<Vec<_>>())
        })
    }

    /// The counts of a factor are one term in any order of its levels. So what is assumed of them holds in one only.
    pub(super) fn in_one_order(&mut self, counts: Term, span: Span) -> Term {
        let &[labels] = self.t.args(counts) else { return counts };
        let order = self.order_of(labels);
        let is_reordered = *self.r.factors.of_counts.entry(counts).or_insert(order) != order;
        match is_reordered && !self.lenient && (self.specifying || self.samples.contains(&counts)) {
            true => self.opaque("counts whose levels stand in another order elsewhere", span, &[counts]),
            false => counts,
        }
    }

    pub(super) fn was_factor(&self, labels: Term) -> bool {
        self.r.factors.made.contains(&self.t.placement(labels).values)
    }

    fn factor(&mut self, labels: Term, order: Term) -> Term {
        let values = self.t.placement(labels).values;
        self.r.factors.made.insert(values);
        if !self.lenient {
            self.note_codes(labels, order);
        }
        self.r.factors.ordered.extend((order != self.t.sequence(Array, &[])).then_some(values));
        let is_as_sorted = match self.level_order(order) {
            LevelOrder::Exactly(levels) => self.t.items(self.levels(labels, SORTED)) == Some(&levels),
            order => matches!(order, LevelOrder::Alphabetical),
        };
        self.r.factors.rearranged.extend((!is_as_sorted).then_some(values));
        self.r.factors.latest = Some((labels, order));
        labels
    }

    /// The levels of labels that the program writes out, in R's order. Some items of a factor keep all its levels.
    pub(super) fn sorted_written_levels(&self, labels: Term, present: &[Term]) -> Option<Vec<Term>> {
        let may_be_part = !self.was_factor(labels) && present.iter().all(|level| self.r.coded.contains(level));
        (!may_be_part && !self.r.factors.rearranged.contains(&labels)).then_some(())?;
        match present {
            [] | [_] => Some(present.to_vec()),
            _ => self.in_level_order(&LevelOrder::Alphabetical, Some(present.to_vec()), || None),
        }
    }

    pub(super) fn note_column_types(&mut self, types: Term) {
        let t = self.t;
        self.r.factors.follow_rows |= !self.lenient
            && t.any_part(types, |part| match t.head(part) {
                Head::Text(code) => code.contains('f'),
                Head::Opaque(origin) => origin.what.contains("factor"),
                head => matches!(head, Head::Symbol(_)),
            });
    }

    fn without_unused_levels(&self, order: Term) -> Term {
        match self.level_order(order) {
            LevelOrder::Exactly(levels) if !self.lenient => self.t.sequence(List, &levels),
            _ => order,
        }
    }

    fn is_pruned(&self, table: Term) -> bool {
        let t = self.t;
        let is_part_of = |&whole: &Term| {
            t.base_table(whole) == t.base_table(table) && t.narrows(t.split_rows(table).1, t.split_rows(whole).1)
        };
        self.r.factors.pruned.iter().any(is_part_of)
    }

    fn level_count(&self, levels: Term, span: Span) -> Term {
        if self.r.doubtful_levels.contains(&levels) {
            return self.opaque(
                "the number of levels, which is 0 unless the column is made a `factor`",
                span,
                &[levels],
            );
        }
        self.t.length(levels)
    }

    /// A variable does not keep the order of its factor.
    pub(in crate::evaluate) fn forget_latest_factor(&mut self) {
        self.r.factors.latest = None;
    }

    /// The table as it was just after this column was last assigned.
    pub(super) fn assignment_of(&self, table: Term, name: Term) -> Option<Term> {
        match self.t.view(table) {
            (Head::Table(Tabular::Assigned), &[_, own, _]) if own == name => Some(table),
            (Head::Table(Tabular::Assigned | Tabular::Rows), args) => self.assignment_of(args[0], name),
            _ => None,
        }
    }

    pub(super) fn read_column(&mut self, table: Term, name: Term) -> Term {
        let column = self.as_list_of_tables(self.column_of(table, name));
        self.r.columns.insert((self.t.base_table(table), name));
        let order = self.assignment_of(table, name).and_then(|assigned| self.r.factors.of_tables.get(&assigned));
        let order = order.map(|&order| if self.is_pruned(table) { self.without_unused_levels(order) } else { order });
        self.r.factors.latest = order.map(|order| (column, order));
        if self.r.factors.latest.is_none() && !self.specifying {
            self.mix_levels(column);
        }
        column
    }

    pub(super) fn store_column(&mut self, table: Term, name: Term, values: Term, span: Span) -> Term {
        let order = self.order_of(values);
        if !self.r.narrowed.is_empty() && self.column_of(table, name) == values {
            self.note_replaced(values, order, span);
        }
        if let Some(first) = self.listed_columns(table).and_then(|columns| columns.first().copied()) {
            self.require_no_recycling(&[first.1, values], span);
        }
        let values = if self.t.pieces(values).is_some() { values } else { self.r_operand(values, span) };
        let changed = self.with_column(table, name, values, span);
        self.r.tibbles.extend(self.r.tibbles.contains(&table).then_some(changed));
        if let Some(assigned) = self.assignment_of(changed, name) {
            let known = self.r.factors.of_tables.entry(assigned).or_insert(order);
            *known = if *known == order { order } else { Term::NOTHING };
        }
        changed
    }

    /// The order of a factor that was assigned to a column; `Nothing` if it is not known.
    pub(in crate::evaluate) fn assigned_order(&self, table: Term, name: Term) -> Option<Term> {
        let order = self.r.factors.of_tables.get(&self.assignment_of(table, name)?).copied();
        order.filter(|_| self.was_factor(self.column_of(table, name)))
    }

    pub(super) fn factor_function(&mut self, name: &str, arguments: &[Given], span: Span) -> Option<Term> {
        let (t, given) = (self.t, values(arguments));
        Some(match (name, &given[..]) {
            ("factor" | "as.factor", _) => match self.in_order(arguments, &["x", "levels", "labels"])?[..] {
                [labels, Term::NOTHING, Term::NOTHING] if name == "factor" => {
                    self.factor(labels, self.without_unused_levels(self.order_of(labels)))
                }
                [labels, Term::NOTHING, Term::NOTHING] => self.factor(labels, self.order_of(labels)),
                [labels, levels, Term::NOTHING] => {
                    if !self.lenient && !self.are_own_levels(labels, levels) {
                        // Listed labels that are no level become `NA`.
                        t.items(labels).is_none().then(|| self.narrow_levels(labels))?;
                        self.r.kept_levels.push((t.placement(labels).values, levels));
                    }
                    let constant = t.items(levels).filter(|_| !t.has(levels, Contents::VARIABLE));
                    self.factor(labels, constant.map_or(Term::NOTHING, |levels| t.tuple(levels)))
                }
                [labels, ..] if self.lenient && t.pieces(labels).is_none() => self.factor(labels, Term::NOTHING),
                _ => return None,
            },
            ("droplevels", &[table]) if !self.lenient && self.is_table(table) => {
                self.r.factors.pruned.push(table);
                table
            }
            ("droplevels", &[labels]) if !self.lenient && self.was_factor(labels) => {
                self.factor(labels, self.without_unused_levels(self.order_of(labels)))
            }
            ("relevel", &[labels, first]) => {
                let earlier = self.order_of(labels);
                let order = match self.level_order(earlier) {
                    _ if t.as_text(first).is_none() => Term::NOTHING,
                    LevelOrder::Exactly(mut levels) if !self.lenient => {
                        levels.sort_by_key(|&level| level != first);
                        t.make(t.head(earlier).clone(), &levels)
                    }
                    LevelOrder::Unknown | LevelOrder::Starting { .. } if !self.lenient => {
                        t.sequence(Array, &[first, Term::NOTHING])
                    }
                    _ => t.sequence(Array, &[first]),
                };
                self.factor(labels, order)
            }
            ("fct_rev", &[labels]) if !self.lenient => {
                let earlier = self.order_of(labels);
                let order = match self.level_order(earlier) {
                    LevelOrder::Exactly(mut levels) => {
                        levels.reverse();
                        t.make(t.head(earlier).clone(), &levels)
                    }
                    _ => Term::NOTHING,
                };
                self.factor(labels, order)
            }
            ("length", &[levels]) if self.r.doubtful_levels.contains(&levels) => self.level_count(levels, span),
            ("levels" | "nlevels", &[labels]) => {
                let order = self.order_of(labels);
                let levels = match self.level_order(order) {
                    LevelOrder::Exactly(levels) if *t.head(order) != Head::Sequence(List) => t.sequence(Array, &levels),
                    LevelOrder::Alphabetical => self.levels(labels, SORTED),
                    _ => t.tabular(Tabular::Levels, &[labels, t.text("of its factor")]),
                };
                if !self.lenient && !self.was_factor(labels) && !self.r.reads_factors {
                    self.r.doubtful_levels.insert(levels);
                }
                if name == "levels" { levels } else { self.level_count(levels, span) }
            }
            _ => return None,
        })
    }
}
