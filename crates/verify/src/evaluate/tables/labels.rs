//! The labels of listed rows. Rows are matched by position here and by label in pandas, so the two must agree.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use statproof_catalogue::{TableOperation, member};
use statproof_core::{Expr, ExprKind, SequenceKind, Span, is_among};
use statproof_logic::term::{Head, Term};

use super::Evaluator;

/// The last field of a row that is a Series, and has a column that is named like one of its attributes.
const SERIES: &str = " series";
/// In place of labels: the numbers of the rows.
const NUMBERED: Term = Term::NOTHING;
/// These give an array without labels, whatever they are given.
const DROP_LABELS: &str = "to_numpy array asarray false_discovery_control";

/// All that a value has had, since equal columns are one term.
type Labels = BTreeSet<Term>;

#[derive(Default)]
pub(in crate::evaluate) struct RowLabels {
    /// Those that the unit at hand has written out.
    given: Vec<Vec<Term>>,
    of_series: FxHashMap<Term, Labels>,
    /// The values with labels that have been computed for the expressions under way.
    operands: Vec<Term>,
}

impl RowLabels {
    pub(in crate::evaluate) fn end_unit(&mut self) {
        self.given.clear();
        self.operands.clear();
    }
}

impl Evaluator<'_> {
    /// Notes the labels of listed rows, or the keys that give them. The same labels may not come in two orders.
    pub(super) fn note_labels(&mut self, labels: Term, span: Span) {
        let t = self.t;
        let own: Vec<Term> = match t.view(labels) {
            (Head::Mapping, entries) => entries.iter().step_by(2).copied().collect(),
            _ => t.items(labels).unwrap_or_default().to_vec(),
        };
        let is_moved = |earlier: &Vec<Term>| {
            own.iter().enumerate().any(|(at, label)| earlier.contains(label) && earlier.get(at) != Some(label))
        };
        if self.lenient || own.is_empty() || self.row_labels.given.contains(&own) {
            return;
        }
        if self.row_labels.given.iter().any(is_moved) {
            self.gap(
                span,
                "these row labels stand in another order elsewhere, and matching rows by label is not followed",
            );
        }
        self.row_labels.given.push(own);
    }

    /// The columns of a listed table, or a value that may be a Series.
    fn series_in(&self, value: Term) -> Vec<Term> {
        let content = self.load(value);
        match self.listed_columns(content) {
            Some(columns) => columns.into_iter().map(|column| column.1).collect(),
            None if *self.t.head(content) == Head::Sequence(SequenceKind::Array) => vec![value],
            None => Vec::new(),
        }
    }

    fn row_labels_of(&self, value: Term) -> Vec<Labels> {
        self.series_in(value).iter().filter_map(|series| self.row_labels.of_series.get(series).cloned()).collect()
    }

    fn give_labels(&mut self, value: Term, labels: &Labels) {
        for series in self.series_in(value) {
            self.row_labels.of_series.entry(series).or_default().extend(labels);
        }
    }

    /// Runs `evaluate`, which gives the value of `expr`, and hands the labels of its operands on to that.
    pub(in crate::evaluate) fn tracing_labels(
        &mut self,
        expr: &Expr,
        evaluate: impl FnOnce(&mut Self) -> Term,
    ) -> Term {
        let first = self.row_labels.operands.len();
        let value = evaluate(self);
        if self.row_labels.of_series.is_empty() {
            return value;
        }
        let operands = self.row_labels.operands.split_off(first.min(self.row_labels.operands.len()));
        let sources = match &expr.kind {
            ExprKind::Binary(..) | ExprKind::Unary(..) => &operands[..],
            ExprKind::Call(callee, _) if matches!(&callee.kind, ExprKind::Field(_, name) if is_among(DROP_LABELS, name)) => {
                &[]
            }
            ExprKind::Call(..) | ExprKind::Index(..) => &operands[..operands.len().min(1)],
            _ => &[],
        };
        self.match_labels(sources, value, expr.span);
        if !self.row_labels_of(value).is_empty() {
            self.row_labels.operands.push(value);
        }
        value
    }

    /// Checks that values which pandas matches row by row have the same labels, and gives those to what it makes of them.
    pub(in crate::evaluate) fn match_labels(&mut self, values: &[Term], result: Term, span: Span) {
        if self.row_labels.of_series.is_empty() {
            return;
        }
        let shared = self.shared_labels(values, None, span);
        for series in shared.iter().flat_map(|_| self.series_in(result)).collect::<Vec<_>>() {
            self.row_labels.of_series.entry(series).or_insert_with(|| shared.clone().unwrap_or_default());
        }
    }

    fn shared_labels(&mut self, values: &[Term], wanted: Option<Labels>, span: Span) -> Option<Labels> {
        let own = values.iter().map(|&value| self.row_labels_of(value)).filter(|all| !all.is_empty());
        let all: Vec<Vec<Labels>> = wanted.map(|labels| vec![labels]).into_iter().chain(own).collect();
        let shared = all.first()?.iter().find(|&labels| all.iter().all(|own| own.contains(labels)));
        let is_ambiguous = matches!(values, [a, b] if a == b) && shared.is_some_and(|labels| labels.len() > 1);
        if shared.is_none() || is_ambiguous {
            self.gap(span, "these rows may have different labels, and matching rows by label is not followed");
        }
        shared.cloned()
    }

    /// The labels that an `index` argument stands for.
    fn labels_in(&self, index: Term) -> Labels {
        let (t, index) = (self.t, self.resolve(index));
        match t.view(index) {
            (Head::Apply(name), &[owner, ..])
                if name.ends_with("index")
                    && let Some(labels) = self.row_labels_of(owner).into_iter().next() =>
            {
                labels
            }
            (Head::Sequence(_), items) => [t.tuple(items)].into(),
            _ => [index].into(),
        }
    }

    /// Gives the result of an operation on tables its labels.
    pub(super) fn follow_labels(
        &mut self,
        operation: TableOperation,
        path: &str,
        args: &[Term],
        result: Term,
        span: Span,
    ) {
        if !self.has_series {
            return;
        }
        let (t, data) = (self.t, self.load(args[0]));
        let entries = |mapping: Term, from: usize| -> Vec<Term> {
            t.args(mapping)
                .iter()
                .filter(|_| *t.head(mapping) == Head::Mapping)
                .skip(from)
                .step_by(2)
                .copied()
                .collect()
        };
        let labels = match (operation, args) {
            (TableOperation::MakeColumn, &[_, Term::NOTHING, _]) if *t.head(data) == Head::Mapping => {
                [t.tuple(&entries(data, 0))].into()
            }
            (TableOperation::Make, &[_, _, index]) | (TableOperation::MakeColumn, &[_, index, _]) => {
                let wanted = (index != Term::NOTHING).then(|| self.labels_in(index));
                let parts = [vec![args[0]], entries(data, 1)].concat();
                self.shared_labels(&parts, wanted, span).unwrap_or_else(|| [NUMBERED].into())
            }
            (TableOperation::Relabel, &[_, key, ..])
                if path.ends_with("set_index") && !path.ends_with("reset_index") =>
            {
                self.labels_in(self.column_of(data, self.resolve(key)))
            }
            (TableOperation::Relabel | TableOperation::Stack, _) => [NUMBERED].into(),
            (TableOperation::Assign, &[table, columns]) => {
                return self.match_labels(&[vec![table], entries(self.load(columns), 1)].concat(), result, span);
            }
            _ => return self.match_labels(&args[..1], result, span),
        };
        self.give_labels(result, &labels);
    }

    /// A row as pandas gives it, where a column does not hide an attribute of the same name.
    pub(super) fn as_series(&self, row: Term) -> Term {
        match self.t.head(row) {
            Head::Record { names, .. } if !self.lenient && names.iter().any(|name| self.is_series_attribute(name)) => {
                self.with_field(row, SERIES, Term::NOTHING)
            }
            _ => row,
        }
    }

    fn is_series_attribute(&self, name: &str) -> bool {
        name == "name" || ["attribute", "method"].iter().any(|kind| self.knows(&member(kind, name)))
    }

    /// `row[name]`, which is a cell whatever its name.
    pub(in crate::evaluate) fn cell_of_series(&self, row: Term, name: Term) -> Option<Term> {
        let (Head::Record { names, .. }, cells) = self.t.view(row) else { return None };
        let name = self.t.as_text(name).filter(|name| self.hides_its_cell(row, name))?;
        Some(cells[names.iter().position(|own| own == name)?])
    }

    /// Whether `row.name` is the row's own attribute, and no cell.
    pub(in crate::evaluate) fn hides_its_cell(&self, row: Term, name: &str) -> bool {
        matches!(self.t.head(row), Head::Record { names, .. } if names.last().is_some_and(|last| last == SERIES))
            && self.is_series_attribute(name)
    }
}
