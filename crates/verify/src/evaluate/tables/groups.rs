//! The levels of a column, and the rows that have each.

use statproof_core::{Clause, Expr, ExprKind, Node, SequenceKind, Span, Stmt, StmtKind, Word};
use statproof_logic::term::{Contents, Head, LEVEL_ORDERS, Placement, Tabular, Term};

use super::Evaluator;

/// The orders in which levels may come.
pub(in crate::evaluate) const SORTED: &str = LEVEL_ORDERS[0];
pub(in crate::evaluate) const AS_SEEN: &str = LEVEL_ORDERS[1];
/// Sorted, unless the column has categories in an order of their own.
pub(super) const BY_GROUP: &str = LEVEL_ORDERS[2];
/// The same with `as_index=False`, after which a reduction keeps the keys as columns.
pub(super) const AS_COLUMNS: &str = "sorted by group, keys as columns";

/// Methods that reduce each group to one row.
const REDUCERS: &[&str] = &[
    "agg",
    "aggregate",
    "mean",
    "median",
    "sum",
    "min",
    "max",
    "first",
    "last",
    "count",
    "size",
    "std",
    "var",
    "sem",
    "quantile",
    "nunique",
    "any",
    "all",
];

/// The parts of a [`Tabular::Grouped`].
struct Grouped {
    table: Term,
    /// A name or a vector, or a tuple of them.
    keys: Term,
    order: Term,
    /// The one column that was picked, or `Nothing`.
    picked: Term,
}

impl Evaluator<'_> {
    pub(in crate::evaluate) fn group_by(&self, table: Term, keys: Term, order: &str) -> Term {
        let keys = self.t.items(keys).map_or(keys, |keys| self.t.tuple(keys));
        self.t.tabular(Tabular::Grouped, &[table, keys, self.t.text(order), Term::NOTHING])
    }

    fn grouped(&self, value: Term) -> Option<Grouped> {
        let &[table, keys, order, picked] = self.t.as_tabular(Tabular::Grouped, value)? else { return None };
        Some(Grouped { table, keys, order, picked })
    }

    pub(super) fn grouped_column(&self, value: Term, name: Term) -> Option<Term> {
        let Grouped { table, keys, order, .. } = self.grouped(value)?;
        Some(self.t.tabular(Tabular::Grouped, &[table, keys, order, name]))
    }

    /// A key as a vector of labels.
    pub(super) fn labels_of(&self, table: Term, key: Term) -> Term {
        let is_vector = self.t.table_of(key).is_some()
            || self.t.pieces(key).is_some()
            || matches!(self.t.head(key), Head::Apply(_));
        if is_vector { key } else { self.column_of(table, key) }
    }

    fn key_vectors(&self, grouped: &Grouped) -> Vec<Term> {
        let keys = self.t.items(grouped.keys).unwrap_or(std::slice::from_ref(&grouped.keys));
        keys.iter().map(|&key| self.labels_of(grouped.table, key)).collect()
    }

    /// The distinct values of a vector: a sequence where they are constants, else a [`Tabular::Levels`].
    pub(in crate::evaluate) fn levels(&self, labels: Term, order: &str) -> Term {
        let t = self.t;
        let labels = self.stacked_names(labels).unwrap_or(labels);
        // Labels that are repeated beside stacked samples, none of which is empty.
        let repeated =
            t.pieces(labels).filter(|all| self.has_vectors() && all.iter().all(|label| label.guard == Term::TRUE));
        let repeated: Option<Vec<Term>> = repeated.map(|all| all.iter().map(|label| label.value).collect());
        let Some(items) = (t.items(labels).or(repeated.as_deref()))
            .filter(|_| order == AS_SEEN || order.starts_with(SORTED))
            .filter(|items| items.iter().all(|&x| t.as_text(x).is_some() || t.as_number(x).is_some()))
        else {
            return t.tabular(Tabular::Levels, &[labels, t.text(order)]);
        };
        let mut seen = rustc_hash::FxHashSet::default();
        let mut levels: Vec<Term> = items.iter().copied().filter(|&item| seen.insert(item)).collect();
        if order != AS_SEEN {
            levels.sort_by_key(|&level| (t.as_number(level), t.as_text(level)));
        }
        t.sequence(SequenceKind::Array, &levels)
    }

    /// The rows of a table or vector whose labels have this level.
    pub(in crate::evaluate) fn rows_at(&mut self, of: Term, labels: Term, level: Term, span: Span) -> Term {
        let t = self.t;
        let mask = self.item_by_item(&[labels], span, &mut |_, label| t.equal(label[0], level));
        let rows = self.keep_rows(of, mask, span);
        // A group is not indexed by its old row numbers.
        self.unstacked(self.without_gaps(rows))
    }

    pub(super) fn group(&mut self, value: Term, level: Term, span: Span) -> Option<Term> {
        let t = self.t;
        let grouped = self.grouped(value)?;
        let several = t.items(grouped.keys).is_some();
        let mut rows = grouped.table;
        for (at, labels) in self.key_vectors(&grouped).into_iter().enumerate() {
            let own = match t.items(level) {
                _ if !several => level,
                Some(parts) => *parts.get(at)?,
                None => t.make(Head::Index, &[level, t.int(at as i64)]),
            };
            let key = t.items(grouped.keys).map_or(grouped.keys, |keys| keys[at]);
            rows = self.rows_at(rows, if key == labels { labels } else { self.column_of(rows, key) }, own, span);
        }
        Some(match grouped.picked {
            Term::NOTHING => rows,
            names => self.selected(rows, names).unwrap_or_else(|| self.column_of(rows, names)),
        })
    }

    /// A mapping from pairs of a level and some rows, as in `{name: part.y for name, part in d.groupby("arm")}`.
    pub(in crate::evaluate) fn by_level(&self, pairs: Term) -> Option<Term> {
        let (t, pairs) = (self.t, self.resolve(pairs));
        let [entry] = &t.pieces(pairs)?[..] else { return None };
        let (&[level, value], &[position], Term::TRUE) = (t.items(entry.value)?, &entry.positions[..], entry.guard)
        else {
            return None;
        };
        let is_level = matches!(t.view(level), (Head::Index, &[levels, at]) if at == position && *t.head(levels) == Head::Table(Tabular::Levels));
        let by_level_alone = !t.mentions(t.substitute(value, &[(level, t.text(""))]), position);
        (is_level && by_level_alone && !t.has(value, Contents::TEST))
            .then(|| t.tabular(Tabular::ByLevel, t.args(pairs)))
    }

    /// The items that a loop over a table, or over its groups, sees.
    pub(in crate::evaluate) fn table_items(&mut self, content: Term, span: Span) -> Option<Vec<Term>> {
        let t = self.t;
        if *t.head(content) != Head::Mapping
            && let Some(entries) = self.entries(content)
        {
            return Some(t.map_items(&entries, &mut |entry| t.args(entry.value)[0]));
        }
        let Some(grouped) = self.grouped(content) else {
            let mut steps = std::iter::successors(Some(content), |&step| {
                matches!(t.head(step), Head::Apply(_)).then(|| t.args(step).first().copied())?
            });
            // A loop sees a frame's columns, but `len` counts its rows.
            if !self.lenient
                && steps.any(|step| matches!(t.head(step), Head::Apply(path) if path.ends_with("DataFrame")))
            {
                return Some(
                    self.iterate(self.opaque("the items of a table that is not followed", span, &[content]), span),
                );
            }
            let is_frame = self.is_table(content) && !self.is_matrix(content);
            return is_frame.then(|| self.iterate(self.column_names(content), span));
        };
        let vectors = self.key_vectors(&grouped);
        let levels = match t.items(grouped.keys) {
            Some(_) => t.tabular(Tabular::Levels, &[t.tuple(&vectors), grouped.order]),
            None if t.as_text(grouped.order) == Some(BY_GROUP) && self.has_no_categories(vectors[0]) => {
                self.levels(vectors[0], SORTED)
            }
            None => self.levels(vectors[0], t.as_text(grouped.order)?),
        };
        let levels = self.iterate(levels, span);
        Some(t.map_items(&levels, &mut |level| {
            let rows = self.group(content, level.value, span);
            t.tuple(&[level.value, rows.unwrap_or_else(|| self.opaque("a group", span, &[content]))])
        }))
    }

    /// How many groups a table is split into, or how many values a column's counts have.
    pub(super) fn number_of_groups(&mut self, value: Term, span: Span) -> Option<Term> {
        let t = self.t;
        match t.view(value) {
            _ if self.lenient || self.has_vectors() => None,
            (Head::Table(Tabular::Grouped), _) => Some(t.length(t.tuple(&self.table_items(value, span)?))),
            (Head::Table(Tabular::Counts), &[labels]) if self.has_no_categories(labels) => {
                Some(t.length(self.levels(labels, SORTED)))
            }
            _ => None,
        }
    }

    /// Whether a column is as it was read from a text file, with no type asked for.
    pub(super) fn has_no_categories(&self, labels: Term) -> bool {
        let t = self.t;
        let table =
            t.as_tabular(Tabular::Column, t.placement(labels).values).filter(|column| t.as_text(column[1]).is_some());
        !self.lenient
            && table.is_some_and(|column| {
                self.reader_of(column[0]) == Some("pandas.read_csv") && !t.mentions(column[0], t.text("dtype"))
            })
    }

    /// The items of a list with one for each level, where the program takes it to have just so many.
    pub(in crate::evaluate) fn one_for_each_level(&self, items: &[Term], count: usize) -> Option<Vec<Term>> {
        let t = self.t;
        let [item] = &t.pieces(t.tuple(items)).filter(|_| !self.lenient && !self.follows_items())?[..] else {
            return None;
        };
        let (&[position], Term::TRUE, false) =
            (&item.positions[..], item.guard, t.has(item.value, Contents::TEST | Contents::OPAQUE))
        else {
            return None;
        };
        let at = |place: usize| t.substitute(item.value, &[(position, t.int(place as i64))]);
        let mut levels =
            t.find(&[item.value], Contents::TABLE, |head| *head == Head::Table(Tabular::Levels)).into_iter();
        let levels = levels.find(|&levels| t.length(levels) == t.count(position))?;
        let (&[labels, order], level) = (t.args(levels), t.make(Head::Index, &[levels, position])) else { return None };
        let named =
            self.chosen_levels(labels).or_else(|| self.named_levels(labels)).filter(|named| named.len() == count);
        let with = |name: Term| t.substitute(item.value, &[(level, name)]);
        let is_by_level = !t.mentions(with(t.text("")), position);
        Some(match named.as_deref() {
            Some(all) if is_by_level && t.as_text(order) == Some(SORTED) => {
                t.args(self.levels(t.tuple(all), SORTED)).iter().map(|&name| with(name)).collect()
            }
            Some(&[a, b]) if is_by_level => {
                let is_first = t.equal(t.make(Head::Index, &[levels, Term::ZERO]), a);
                vec![t.choose(is_first, with(a), with(b)), t.choose(is_first, with(b), with(a))]
            }
            _ if self.named_levels(labels).is_some_and(|named| !named.is_empty()) => return None,
            _ => (0..count).map(at).collect(),
        })
    }

    /// Whether NumPy read it, so that a loop sees its rows.
    pub(super) fn is_matrix(&self, table: Term) -> bool {
        let table = self.t.base_table(table);
        if *self.t.head(table) == Head::Index {
            return self.is_matrix(self.t.args(table)[0]);
        }
        self.reader_of(table).is_some_and(|path| path.starts_with("numpy."))
    }

    /// A method of groups that leaves one row for each.
    pub(in crate::evaluate) fn reduce_groups(
        &mut self,
        value: Term,
        method: &str,
        args: &[Term],
        span: Span,
    ) -> Option<Term> {
        let t = self.t;
        let grouped = self.grouped(self.load(value)).filter(|_| REDUCERS.contains(&method))?;
        let name = |&key: &Term| {
            let is_own = |name: &Term| {
                !self.is_table(grouped.table) || self.column_of(grouped.table, *name) == key || self.has_vectors()
            };
            t.as_tabular(Tabular::Column, t.placement(key).values).map(|column| column[1]).filter(is_own).unwrap_or(key)
        };
        let keys: Vec<Term> = t.items(grouped.keys).unwrap_or(&[grouped.keys]).iter().map(name).collect();
        let table = self.reshaped(grouped.table, t.tuple(&keys), method, args, span);
        let is_series = t.as_text(grouped.picked).is_some() && !t.as_text(grouped.order)?.starts_with(AS_COLUMNS);
        Some(if is_series { t.column(table, grouped.picked) } else { self.as_object(table) })
    }

    /// The levels that a vector of labels is known to have, because its rows were chosen by them.
    pub(super) fn chosen_levels(&self, labels: Term) -> Option<Vec<Term>> {
        let t = self.t;
        let placed = t.placement(labels);
        t.conjuncts(placed.rows.condition).into_iter().find_map(|part| {
            let level =
                |option: Term| t.pinned(option, placed.values).filter(|&level| !t.has(level, Contents::VARIABLE));
            t.disjuncts(part).into_iter().map(level).collect::<Option<Vec<_>>>().filter(|levels| levels.len() > 1)
        })
    }

    /// The arguments of each `sampled(x, A, by=labels)` so far.
    pub(in crate::evaluate) fn sampled_by(&self) -> impl Iterator<Item = [Term; 3]> {
        let facts = self.trace.facts.iter().flat_map(|fact| self.t.conjuncts(fact.term));
        facts
            .filter(|&fact| *self.t.head(fact) == Head::Statement(Word::Sampled))
            .filter_map(|fact| self.t.args(fact).try_into().ok())
    }

    /// Whether contracts show that a column of labels holds texts, so that making texts of it changes nothing.
    pub(in crate::evaluate) fn has_text_levels(&self, labels: Term) -> bool {
        let t = self.t;
        let is_word = |&level: &Term| {
            let spells_other = |text: &str| ["true", "false", "none", "na"].contains(&text.to_lowercase().as_str());
            t.as_text(level).is_some_and(|text| {
                text.starts_with(char::is_alphabetic) && text.parse::<f64>().is_err() && !spells_other(text)
            })
        };
        !self.lenient
            && t.as_tabular(Tabular::Column, t.placement(labels).values).is_some()
            && self.named_levels(labels).is_some_and(|levels| levels.iter().any(is_word))
    }

    /// The levels that contracts name for the population that is `sampled` by these labels. Naming one says that
    /// the column has it.
    pub(super) fn named_levels(&self, labels: Term) -> Option<Vec<Term>> {
        let t = self.t;
        // The first rows of a table, at an interim look, have the levels of all of it.
        let labels = match t.view(labels) {
            (Head::Index, &[whole, part]) if *t.head(part) == Head::Slice => whole,
            _ => labels,
        };
        let placed = t.placement(labels);
        let is_stated_of = |by: Placement| by.values == placed.values && t.narrows(placed.rows, by.rows);
        let [sample, population, by] = (self.sampled_by().find(|stated| stated[2] == labels))
            .or_else(|| self.sampled_by().find(|stated| is_stated_of(t.placement(stated[2]))))?;
        // A sample holds no missing value. Any other choice of rows must be by the level alone.
        let mut choices = t.conjuncts(placed.rows.condition);
        let given = t.conjuncts(t.placement(by).rows.condition);
        let complete = [t.placement(sample).values, placed.values].map(|column| t.tabular(Tabular::Present, &[column]));
        choices.retain(|choice| !given.contains(choice) && !complete.contains(choice));
        let Head::Population(_, name) = t.head(population) else { return None };
        let mut levels = Vec::new();
        let mut note = |node: &Node| {
            if let Node::Expr(expr) = node
                && let ExprKind::Index(_, whole, index) = &expr.kind
                && matches!(&whole.kind, ExprKind::Declared(declared) if declared == name)
            {
                levels.extend(index.first().and_then(|level| match &level.kind {
                    ExprKind::Text(text) => Some(t.text(text)),
                    ExprKind::Int(number) => Some(t.number(number.clone())),
                    _ => None,
                }));
            }
            true
        };
        // Each function speaks of its own table.
        let own = self.unit.as_deref();
        let mut clauses: Vec<&Clause> =
            own.iter().flat_map(|it| &it.contract).flat_map(|it| it.requires.iter().chain(&it.ensures)).collect();
        for statement in own.and_then(|function| function.body.as_ref()).unwrap_or(&self.program.body) {
            Node::Stmt(statement).walk(&mut |node| {
                match node {
                    Node::Stmt(Stmt { kind: StmtKind::Assume(clause) | StmtKind::Claim(clause), .. }) => {
                        clauses.push(clause)
                    }
                    Node::Expr(Expr { kind: ExprKind::Function(function), .. }) => {
                        clauses.extend(function.contract.iter().flat_map(|it| it.requires.iter().chain(&it.ensures)))
                    }
                    _ => {}
                }
                true
            });
        }
        clauses.into_iter().for_each(|clause| Node::Expr(&clause.expr).walk(&mut note));
        for declaration in &self.program.declarations {
            if let statproof_core::DeclarationKind::Define { body, .. } = &declaration.kind {
                Node::Expr(body).walk(&mut note);
            }
        }
        levels.sort_unstable();
        levels.dedup();
        let mut chosen = Vec::new();
        for level in levels {
            match t.substitute(t.and(&choices), &[(placed.values, level)]) {
                Term::TRUE => chosen.push(level),
                Term::FALSE => {}
                _ => return None,
            }
        }
        Some(chosen)
    }
}
