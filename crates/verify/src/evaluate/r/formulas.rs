//! Formulas, the models made from them, masks, and the order of a factor's levels.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use statproof_catalogue::{Bound, Entry, Slot, bind, lookup};
use statproof_core::SequenceKind::Array;
use statproof_core::{Expr, ExprKind, Function, Language, Name, Operator, Span, Stmt, StmtKind, collate};
use statproof_logic::term::{Contents, Head, Tabular, Term};

use crate::evaluate::calls::values;
use crate::evaluate::tables::SORTED;
use crate::evaluate::{Evaluator, Given};

/// `[response, terms...]`, each a function that computes it; the response may be `Nothing`.
const WRITTEN: &str = "~";
/// `[order of the first term's levels, response, terms...]`, as vectors.
pub(in crate::evaluate) const FORMULA: &str = "formula";
/// How the name of an opaque value that is a model begins. Its arguments are the formula, the data and the term.
const MODEL: &str = "a model of class ";

/// Which level of a vector of labels comes first.
#[derive(Clone, Default)]
pub(in crate::evaluate) enum LevelOrder {
    #[default]
    Unknown,
    Alphabetical,
    /// These, and then the rest.
    Starting(Term),
    Exactly(Vec<Term>),
}

/// A factor is the same term as its labels, so that what is assumed of them holds of it.
#[derive(Default)]
pub(super) struct Factors {
    /// The labels of which some factor has been made.
    made: FxHashSet<Term>,
    /// Those of them that have been given an order.
    ordered: FxHashSet<Term>,
    /// The factor that was just made or read, and its order as [`Evaluator::level_order`] reads it.
    latest: Option<(Term, Term)>,
    /// For a table whose last column is a factor: its order; `Nothing` where equal tables have had different ones.
    of_tables: FxHashMap<Term, Term>,
    /// Whether the latest test took its groups in an order that may not be R's.
    was_guessed: bool,
}

/// How R writes a term such as `arm` or `factor(arm)`.
fn label(term: &Expr) -> Option<Name> {
    match &term.kind {
        ExprKind::Var(name) => Some(name.clone()),
        ExprKind::Field(table, column) => Some(format!("{}${column}", label(table)?).into()),
        ExprKind::Call(callee, given) if given.len() == 1 => {
            Some(format!("{}({})", label(callee)?, label(&given[0].value)?).into())
        }
        _ => None,
    }
}

impl Evaluator<'_> {
    pub(in crate::evaluate) fn formula(&mut self, response: Option<&Expr>, terms: &Expr) -> Term {
        fn summands<'a>(expr: &'a Expr, into: &mut Vec<&'a Expr>) {
            match &expr.kind {
                ExprKind::Binary(Operator::Add, left, right) => {
                    [left, right].into_iter().for_each(|side| summands(side, into))
                }
                _ => into.push(expr),
            }
        }
        let mut all = Vec::new();
        summands(terms, &mut all);
        let mut delayed = |expr: &Expr| {
            let (span, body) = (expr.span, Some(vec![Stmt { span: expr.span, kind: StmtKind::Return(expr.clone()) }]));
            let name = label(expr).unwrap_or_default();
            let function = Function {
                name,
                name_span: span,
                span,
                params: vec![],
                returns: None,
                body,
                contract: None,
                curried: false,
            };
            self.closure(&Arc::new(function))
        };
        let response = response.map_or(Term::NOTHING, &mut delayed);
        let parts: Vec<Term> = [response].into_iter().chain(all.into_iter().map(delayed)).collect();
        self.t.make(Head::Construct(WRITTEN.into()), &parts)
    }

    pub(super) fn written_parts(&self, formula: Term) -> Option<&[Term]> {
        matches!(self.t.head(formula), Head::Construct(name) if name == WRITTEN).then(|| self.t.args(formula))
    }

    /// The column that a name means in a table, where it means one.
    ///
    /// Which columns a table from outside has is not known. A variable of the program is then taken to be no column,
    /// unless a column of its name has been read. No proof rests on that where the variable holds data.
    fn masked(&mut self, table: Term, name: &str, span: Span) -> Option<Term> {
        let (t, table) = (self.t, self.stacked_rows(table, ""));
        let text = t.text(name);
        let is_there = match (t.view(table), self.listed_columns(table)) {
            ((Head::Nothing, _), _) => false,
            ((Head::If, _), _) => true,
            _ if name == "p.signif" && self.lenient && t.has(table, Contents::TEST) => true,
            ((Head::Record { names, .. }, _), _) => names.iter().any(|own| own == name),
            (_, Some(columns)) => columns.iter().any(|column| column.0 == text),
            _ => {
                self.assignment_of(table, text).is_some()
                    || self.r.columns.contains(&(t.base_table(table), text))
                    || self.is_free(name, table)
            }
        };
        let is_unseen = !is_there && table != Term::NOTHING && self.own_names(table).is_empty();
        let is_data = |value: &Term| self.samples.contains(value) || t.table_of(*value).is_some();
        if let Some(value) = self.find(name).filter(|value| is_unseen && !self.lenient && is_data(value)) {
            let why = format!("`{name}`, which may be a column here (`.env${name}` is the variable)");
            return Some(self.opaque(&why, span, &[table, value]));
        }
        is_there.then(|| self.r_index(statproof_core::Indexing::Extract, table, &[text], span))
    }

    /// Whether a name holds nothing that could stand where a column does.
    fn is_free(&self, name: &str, table: Term) -> bool {
        let t = self.t;
        self.find(name).is_none_or(|value| match t.view(value) {
            (Head::Library(path), _) => !matches!(path.as_str(), "r.pi" | "r.letters" | "r.LETTERS"),
            (Head::Opaque(_), []) => self.labels.get(&value).is_some_and(|label| label == name),
            (Head::Closure(_), _) => !self.is_scalar(table),
            _ => self.is_table(value),
        })
    }

    pub(in crate::evaluate) fn within(&mut self, table: &Expr, inner: &Expr) -> Term {
        let table = self.eval(table);
        let mut name = inner;
        while let ExprKind::Within(_, further) = &name.kind {
            name = further;
        }
        let column = if let ExprKind::Var(name) = &name.kind { self.masked(table, name, inner.span) } else { None };
        column.unwrap_or_else(|| self.eval(inner))
    }

    /// A name in the formula that is being evaluated.
    pub(in crate::evaluate) fn formula_variable(&mut self, name: &str, span: Span) -> Option<Term> {
        let table = *self.r.masks.last().filter(|_| !name.contains('#'))?;
        self.masked(table, name, span)
    }

    /// `aggregate(y ~ a + b, table, f)`: a table with one row for each combination of the keys.
    pub(super) fn aggregated(&mut self, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        let named = arguments.iter().find(|it| it.name.as_deref() == Some("data"));
        let table = named.or(arguments.get(1))?.value;
        let formula = self.evaluated(arguments.first()?.value, table, span)?;
        let name = |&key: &Term| Some(t.as_tabular(Tabular::Column, t.placement(key).values)?[1]);
        let keys: Vec<Term> = t.args(formula).get(2..)?.iter().map(name).collect::<Option<_>>()?;
        let how = [vec![formula], values(&arguments[1..])].concat();
        Some(self.reshaped(table, t.tuple(&keys), "aggregate", &how, span))
    }

    pub(super) fn evaluated(&mut self, formula: Term, data: Term, span: Span) -> Option<Term> {
        let t = self.t;
        let parts = self.written_parts(formula)?.to_vec();
        self.r.masks.push(data);
        let mut vectors = vec![Term::NOTHING];
        for (at, part) in parts.into_iter().enumerate() {
            self.r.factors.latest = None;
            let vector = if part == Term::NOTHING { part } else { self.call_with(part, &[], span) };
            if at == 1 {
                vectors[0] = self.order_of(vector);
            }
            vectors.push(vector);
        }
        self.r.masks.pop();
        Some(t.make(Head::Construct(FORMULA.into()), &vectors))
    }

    /// Evaluates the formula that a test is given, in the data that it is given.
    pub(super) fn for_catalogue(&mut self, name: &str, mut arguments: Vec<Given>, span: Span) -> Vec<Given> {
        let Some(formula) = arguments.iter().position(|it| self.written_parts(it.value).is_some()) else {
            return arguments;
        };
        let data = lookup(&format!("r.{name}")).into_iter().find_map(|entry| {
            let Entry::Test(_, spelling) = entry else { return None };
            let signature: Vec<_> = spelling.params.iter().map(|param| (param.name, param.kind)).collect();
            let bound =
                bind(Language::R, &signature, arguments.iter().map(|it| it.name.clone()).zip(0..).collect()).ok()?;
            let taken = |wanted: fn(&Slot) -> bool| {
                let at = spelling.params.iter().position(|param| wanted(&param.slot))?;
                if let Bound::One(argument) = bound[at] { Some(argument) } else { None }
            };
            (taken(|slot| matches!(slot, Slot::Formula)) == Some(formula))
                .then(|| taken(|slot| matches!(slot, Slot::Data)))
        });
        if let Some(data) = data {
            let table =
                data.map_or(Term::NOTHING, |at: usize| std::mem::replace(&mut arguments[at].value, Term::NOTHING));
            let written = arguments[formula].value;
            arguments[formula].value = self
                .each_alternative(table, &mut |this, table| this.evaluated(written, table, span).unwrap_or(written));
        }
        arguments
    }

    /// `Nothing` for an unknown order, a tuple of all the levels, or a list of the first ones before the sorted rest.
    fn order_of(&self, labels: Term) -> Term {
        let (t, factors) = (self.t, &self.r.factors);
        let is_from_text = |table: Term| {
            let read = t.as_tabular(Tabular::Read, table).map(|read| t.head(read[0]));
            matches!(read, Some(Head::Observation(origin)) if ["csv", "tsv", "table", "delim", "fread"].iter().any(|it| origin.what.contains(it)))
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
            (Head::Sequence(Array), &[first]) => LevelOrder::Starting(first),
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
            LevelOrder::Starting(first) if levels.len() == 2 || is_settled => {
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

    pub(super) fn was_factor(&self, labels: Term) -> bool {
        self.r.factors.made.contains(&self.t.placement(labels).values)
    }

    fn factor(&mut self, labels: Term, order: Term) -> Term {
        let values = self.t.placement(labels).values;
        self.r.factors.made.insert(values);
        self.r.factors.ordered.extend((order != self.t.sequence(Array, &[])).then_some(values));
        self.r.factors.latest = Some((labels, order));
        labels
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
    fn assignment_of(&self, table: Term, name: Term) -> Option<Term> {
        match self.t.view(table) {
            (Head::Table(Tabular::Assigned), &[_, own, _]) if own == name => Some(table),
            (Head::Table(Tabular::Assigned | Tabular::Rows), args) => self.assignment_of(args[0], name),
            _ => None,
        }
    }

    pub(super) fn read_column(&mut self, table: Term, name: Term) -> Term {
        let column = self.column_of(table, name);
        self.r.columns.insert((self.t.base_table(table), name));
        let order = self.assignment_of(table, name).and_then(|assigned| self.r.factors.of_tables.get(&assigned));
        self.r.factors.latest = order.map(|&order| (column, order));
        column
    }

    pub(super) fn store_column(&mut self, table: Term, name: Term, values: Term, span: Span) -> Term {
        let order = self.order_of(values);
        if let Some(first) = self.listed_columns(table).and_then(|columns| columns.first().copied()) {
            self.require_no_recycling(&[first.1, values], span);
        }
        let values = if self.t.pieces(values).is_some() { values } else { self.r_operand(values, span) };
        let changed = self.with_column(table, name, values, span);
        if let Some(assigned) = self.assignment_of(changed, name) {
            let known = self.r.factors.of_tables.entry(assigned).or_insert(order);
            *known = if *known == order { order } else { Term::NOTHING };
        }
        changed
    }

    fn model_parts(&self, model: Term) -> Option<(&str, &[Term])> {
        let (Head::Opaque(origin), parts) = self.t.view(model) else { return None };
        Some((origin.what.strip_prefix(MODEL)?, parts))
    }

    /// A model of one factor is also a fit like any other.
    pub(in crate::evaluate) fn fit_behind(&self, model: Term) -> Term {
        let fit = self.model_parts(model).and_then(|(_, parts)| parts.get(3).copied());
        fit.filter(|&fit| self.is_fit(fit)).unwrap_or(model)
    }

    /// The order of a factor that was assigned to a column; `Nothing` if it is not known.
    pub(in crate::evaluate) fn assigned_order(&self, table: Term, name: Term) -> Option<Term> {
        let order = self.r.factors.of_tables.get(&self.assignment_of(table, name)?).copied();
        order.filter(|_| self.was_factor(self.column_of(table, name)))
    }

    pub(super) fn model_function(&mut self, name: &str, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        let given = values(arguments);
        Some(match (name, &given[..]) {
            (".model", &[class, _, data, written]) => {
                let fit = self.r_fit(class, written, data, span);
                let model = self.model_function(name, &arguments[..3], span)?;
                match self.model_parts(model).filter(|_| matches!(t.as_text(class), Some("lm" | "aov"))) {
                    Some((class, parts)) => {
                        self.opaque(format!("{MODEL}{class}"), span, &[&parts[..3], &[fit]].concat())
                    }
                    None => fit,
                }
            }
            (".model", &[class, formula, data]) => match (self.written_parts(formula), t.as_text(class)) {
                (Some(&[response, term]), Some(class)) if response != Term::NOTHING && !class.is_empty() => {
                    // Numbers would be fitted as a slope.
                    let vectors = self.evaluated(formula, data, span)?;
                    let labels = t.args(vectors)[2];
                    let is_number =
                        t.pieces(labels).is_some_and(|all| all.iter().all(|it| t.sort(it.value).is_number()));
                    if (is_number || *t.head(labels) == Head::Range) && !self.was_factor(labels) {
                        return Some(self.opaque("a regression", span, &[data, labels]));
                    }
                    let &Head::Closure(term) = t.head(term) else { return None };
                    let label = t.text(&self.closures[term as usize].function.name);
                    let model = self.opaque(format!("{MODEL}{class}"), span, &[formula, data, label]);
                    self.r.fitted.insert(t.tuple(&[formula, data]), vectors);
                    model
                }
                _ => self.opaque("a model with several terms", span, &[data]),
            },
            (".class", &[value]) => t.text(self.model_parts(value).map_or("", |model| model.0)),
            (".formula", &[model]) => {
                let &[formula, data, ..] = self.model_parts(model)?.1 else { return None };
                let fitted = self.r.fitted.get(&t.tuple(&[formula, data])).copied().filter(|_| !self.lenient);
                let vectors = |all: Term| &t.args(all)[1..];
                if fitted
                    .is_some_and(|fitted| self.evaluated(formula, data, span).map(vectors) != Some(vectors(fitted)))
                {
                    return Some(self.opaque(
                        "a model whose variables have changed since it was fitted",
                        span,
                        &[model],
                    ));
                }
                formula
            }
            (".data_of", &[model]) => self.model_parts(model)?.1[1],
            (".label", &[model]) => self.model_parts(model)?.1[2],
            (".summary", &[result]) if matches!(t.head(result), Head::Record { .. }) => result,
            (".tidy" | "glance", &[result]) => self.each_alternative(result, &mut |this, result| {
                let result = t.items(result).filter(|one| one.len() == 1).map_or(result, |one| one[0]);
                let table = this.record_as_table(result).or(Some(result).filter(|&it| this.is_table(it)));
                table.unwrap_or_else(|| this.apply("tidy", &[result]))
            }),
            (".term", &[name]) => match self.r.masks.last().copied().filter(|&table| table != Term::NOTHING) {
                Some(table) => self.r_index(statproof_core::Indexing::Extract, table, &[name], span),
                None => t
                    .as_text(name)
                    .and_then(|name| self.find(name))
                    .unwrap_or_else(|| self.opaque("a variable found by its name", span, &[name])),
            },
            ("factor" | "as.factor", _) => match self.in_order(arguments, &["x", "levels", "labels"])?[..] {
                [labels, Term::NOTHING, Term::NOTHING] => self.factor(labels, self.order_of(labels)),
                [labels, levels, Term::NOTHING] => {
                    let constant = t.items(levels).filter(|_| !t.has(levels, Contents::VARIABLE));
                    self.factor(labels, constant.map_or(Term::NOTHING, |levels| t.tuple(levels)))
                }
                [labels, ..] if self.lenient && t.pieces(labels).is_none() => self.factor(labels, Term::NOTHING),
                _ => return None,
            },
            ("relevel", &[labels, first]) => {
                self.factor(labels, t.as_text(first).map_or(Term::NOTHING, |_| t.sequence(Array, &[first])))
            }
            ("length", &[levels]) if self.r.doubtful_levels.contains(&levels) => self.level_count(levels, span),
            ("levels" | "nlevels", &[labels]) => {
                let levels = match self.level_order(self.order_of(labels)) {
                    LevelOrder::Exactly(levels) => t.sequence(Array, &levels),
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
