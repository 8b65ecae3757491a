//! The result of a test, whose parts are built when they are asked for.

use statproof_catalogue::{Part, Shape};
use statproof_core::{Name, SequenceKind};
use statproof_numerics::{Alternative, Confidence, Df, Interval, effect};

use super::{Answer, Library, Request, counts};
use crate::fault::{Eval, Stop};
use crate::value::{Items, Sequence, Table, Value};

/// Among [`Answer::extras`]: the p-values before adjustment, and a mark on the results for a matrix.
pub(super) const RAW: &str = " raw";
pub(super) const SLICED: &str = " sliced";

pub(crate) struct Outcome {
    shape: &'static Shape,
    /// Where its p-values start in the history.
    first: u32,
    answer: Answer,
    alternative: Alternative,
    rest: Option<Box<Particulars>>,
}

/// What only some tests have.
struct Particulars {
    levels: Vec<Value>,
    proportion: Option<statproof_numerics::hypothesis::Proportion>,
    alpha: f64,
    confidence: f64,
    of_r: bool,
}

impl Outcome {
    pub(super) fn plain(shape: &'static Shape, first: usize, answer: Answer) -> Self {
        Self { shape, first: first as u32, answer, alternative: Alternative::TwoSided, rest: None }
    }

    #[inline]
    pub(super) fn of_test(shape: &'static Shape, first: usize, answer: Answer, request: &Request) -> Self {
        let of_r = request.library == Library::R;
        let rest = (of_r || !answer.pairs.is_empty() || !request.proportions.is_empty()).then(|| {
            let level = |(at, sample): (usize, &super::Sample)| sample.level.clone().unwrap_or(Value::count(at + 1));
            Box::new(Particulars {
                levels: request.samples.iter().enumerate().map(level).collect(),
                proportion: (request.proportions.len() == 1).then(|| counts::proportion(request, 0).ok()).flatten(),
                alpha: request.option(&["alpha"]).as_real().unwrap_or(0.05),
                confidence: request.option(&["conf.level"]).as_real().unwrap_or(0.95),
                of_r,
            })
        });
        Self { alternative: request.alternative(), rest, ..Self::plain(shape, first, answer) }
    }

    #[inline]
    pub(super) fn into_value(self) -> Value {
        match self.shape {
            Shape { items: [only], fields: [] } => self.part(*only, ""),
            Shape { fields: [("p adj", _), ..], .. } if let Some(rest) = &self.rest => self.tukey_table(rest),
            Shape { items: [], fields: [(_, Part::PValueColumn | Part::RawPValueColumn), ..] }
                if self.rest.as_ref().is_some_and(|rest| rest.of_r) =>
            {
                self.as_table().into()
            }
            _ => self.into(),
        }
    }

    /// A row for each p-value, as broom and rstatix give them.
    pub fn as_table(&self) -> Table {
        let levels = self.rest.as_ref().map_or(&[][..], |rest| &rest.levels);
        let level = |at: usize| levels.get(at).map_or(Value::Real(f64::NAN), |level| Value::text(level.as_r_text()));
        let mut columns = Vec::new();
        if !self.answer.pairs.is_empty() {
            columns.push(("group1", self.column(|at| level(self.answer.pairs[at].0))));
            columns.push(("group2", self.column(|at| level(self.answer.pairs[at].1))));
        }
        let whole = |part| if matches!(part, Part::PValue | Part::PValueTable) { Part::PValueColumn } else { part };
        let listed = self.shape.fields.iter().filter(|field| field.1 != Part::DegreesOfFreedom);
        columns.extend(listed.map(|&(name, part)| (name, self.part(whole(part), name))));
        let column = |(name, value): (&str, Value)| {
            let cells = if let Value::Sequence(cells) = &value { cells.values() } else { vec![value] };
            (name.into(), Sequence::new(SequenceKind::Array, Items::Values(cells)))
        };
        Table::new(columns.into_iter().map(column).collect(), false)
    }

    pub fn shape_address(&self) -> usize {
        std::ptr::from_ref(self.shape) as usize
    }

    /// The part that the catalogue lists under this name, or `by_prefix` under one that starts so.
    pub fn find(&self, name: &str, by_prefix: bool) -> Option<Part> {
        let fits = |field: &str| field == name || by_prefix && field.starts_with(name);
        self.shape.fields.iter().find(|(field, _)| fits(field)).map(|&(_, part)| part)
    }

    pub fn named(&self, name: &str) -> Value {
        self.part(self.find(name, false).unwrap_or(Part::Other), name)
    }

    fn extra(&self, name: &str) -> Option<&Value> {
        self.answer.extras.iter().find(|(known, _)| *known == name).map(|(_, value)| value)
    }

    pub fn items(&self) -> Vec<Value> {
        let mut others = self.answer.extras.iter().map(|(name, _)| *name);
        let item = |&part: &Part| self.part(part, if part == Part::Other { others.next().unwrap_or("") } else { "" });
        self.shape.items.iter().map(item).collect()
    }

    fn pvalue(&self, at: usize) -> Value {
        self.answer.traced.map_or(Value::PValue(self.answer.results[at].p_value, self.first + at as u32), Value::Traced)
    }

    #[inline]
    pub fn pvalues(&self) -> Value {
        self.per_result(|at| self.pvalue(at))
    }

    #[inline]
    fn per_result(&self, value: impl Fn(usize) -> Value) -> Value {
        match self.answer.results.len() {
            1 if self.answer.pairs.is_empty() && self.extra(SLICED).is_none() => value(0),
            count => Value::array((0..count).map(value).collect()),
        }
    }

    /// A column of a table of results: a row for each.
    fn column(&self, value: impl Fn(usize) -> Value) -> Value {
        Value::array((0..self.answer.results.len()).map(value).collect())
    }

    #[inline]
    pub fn part(&self, part: Part, name: &str) -> Value {
        if part == Part::PValue { self.pvalues() } else { self.other_part(part, name) }
    }

    fn other_part(&self, part: Part, name: &str) -> Value {
        let results = &self.answer.results;
        let statistic = |at: usize| Value::Real(results[at].statistic);
        let df = |at: usize| match results[at].df {
            Df::One(df) => Value::Real(df),
            Df::Two(above, below) => Value::reals(vec![above, below]),
            Df::None => Value::Real(f64::NAN),
        };
        match (part, name) {
            (Part::PValue, _) => self.pvalues(),
            _ if self.answer.traced.is_some() => Value::opaque("this part of a placeholder"),
            (Part::Statistic, _) => self.per_result(statistic),
            (Part::DegreesOfFreedom, "parameter") if results.iter().all(|it| it.df == Df::None) => {
                self.extra(name).cloned().unwrap_or(Value::Nothing)
            }
            (Part::DegreesOfFreedom, _) => self.per_result(df),
            (Part::PValueColumn, _) => self.column(|at| self.pvalue(at)),
            (Part::RawPValueColumn, _) => match self.extra(RAW).and_then(|raw| raw.sample().ok()?.reals().ok()) {
                Some(raw) => self.column(|at| Value::PValue(raw[at], self.first + at as u32)),
                None => self.column(|at| self.pvalue(at)),
            },
            (Part::Reject, _) => {
                let alpha = self.rest.as_ref().map_or(0.05, |rest| rest.alpha);
                self.per_result(|at| Value::Bool(results[at].p_value < alpha))
            }
            (Part::PValueMatrix, _) => {
                Value::array(self.matrix(1.0, |at, _| self.pvalue(at)).into_iter().map(Value::array).collect())
            }
            (Part::PValueTable, _) => self.labelled_table(),
            _ if let Some(value) = self.extra(name) => value.clone(),
            (_, "statistic") if self.shape.fields.len() == 1 && self.rest.as_ref().is_some_and(|it| it.of_r) => {
                Value::Nothing
            }
            (_, "statistic") if self.answer.pairs.is_empty() => self.per_result(statistic),
            (_, "statistic") => {
                let signed = |at: usize, reversed| {
                    Value::Real(if reversed { -results[at].statistic } else { results[at].statistic })
                };
                Value::array(self.matrix(0.0, signed).into_iter().map(Value::array).collect())
            }
            (_, "T" | "F" | "H" | "Q" | "W" | "U_val" | "U-val" | "W_val" | "W-val") => self.column(statistic),
            (_, "conf.int") if let Some(Ok(ends)) = self.rest.as_ref().map(|rest| self.ends(rest.confidence)) => {
                Value::reals(vec![ends[0].low, ends[0].high])
            }
            (_, "") => Value::opaque("this part of a test's result"),
            _ => Value::opaque(format!("`{name}` of a test's result")),
        }
    }

    /// `cell` takes a result, and whether its two samples are the other way round.
    fn matrix(&self, diagonal: f64, cell: impl Fn(usize, bool) -> Value) -> Vec<Vec<Value>> {
        let size = self.rest.as_ref().map_or(0, |rest| rest.levels.len());
        let mut rows = vec![vec![Value::Real(diagonal); size]; size];
        for (at, &(first, second, _)) in self.answer.pairs.iter().enumerate() {
            (rows[first][second], rows[second][first]) = (cell(at, false), cell(at, true));
        }
        rows
    }

    /// R keeps the part below the diagonal.
    fn labelled_table(&self) -> Value {
        let Some(rest) = &self.rest else { return self.pvalues() };
        let skipped = usize::from(rest.of_r);
        let column = |(at, (mut cells, level)): (usize, (Vec<Value>, &Value))| {
            cells[..(at + 1) * skipped].fill(Value::Real(f64::NAN));
            (Name::from(level.show()), Sequence::new(SequenceKind::Array, Items::Values(cells.split_off(skipped))))
        };
        let columns = self.matrix(1.0, |at, _| self.pvalue(at)).into_iter().zip(&rest.levels).enumerate();
        Table::with_labels(
            columns.take(rest.levels.len() - skipped).map(column).collect(),
            Some(rest.levels[skipped..].into()),
        )
        .into()
    }

    /// One for each result.
    fn ends(&self, level: f64) -> Eval<Vec<Interval>> {
        let estimates = match (self.answer.contrast, &self.answer.intervals) {
            (Some(contrast), _) if self.answer.traced.is_none() => {
                vec![contrast.estimate(Confidence::new(level, self.alternative)?)]
            }
            (_, Some(intervals)) => intervals(level)?,
            _ => return Err(Stop::unsupported("the interval of this test")),
        };
        Ok(estimates.iter().map(|estimate| estimate.interval).collect())
    }

    /// SciPy's `confidence_interval` and `proportion_ci`.
    pub fn interval(&self, level: f64, method: &Value) -> Eval {
        let ends = match (method.as_text(), self.rest.as_ref().and_then(|rest| rest.proportion)) {
            (Some(word @ ("wilson" | "wilsoncc")), Some(sample)) => {
                vec![effect::wilson(sample, word == "wilsoncc", Confidence::new(level, self.alternative)?).interval]
            }
            (word, _) if method.is_nothing() || word == Some("exact") => self.ends(level)?,
            _ => return Err(Stop::unsupported("this kind of interval")),
        };
        let is_square = self.shape.fields.iter().any(|field| field.1 == Part::PValueMatrix);
        let side = |is_high: bool| {
            let end = |at: usize, reversed: bool| {
                let end = if is_high != reversed { ends[at].high } else { ends[at].low };
                Value::Real(if reversed { -end } else { end })
            };
            match is_square {
                true => Value::array(self.matrix(f64::NAN, end).into_iter().map(Value::array).collect()),
                false => self.per_result(|at| end(at, false)),
            }
        };
        let names = ["low", "high"].map(Value::text);
        Ok(Sequence::new(SequenceKind::Tuple, Items::Values(vec![side(false), side(true)]))
            .labelled(Some(names.into()))
            .into())
    }

    /// The table of R's `TukeyHSD`, in which the later level comes first.
    fn tukey_table(&self, rest: &Particulars) -> Value {
        let pairs = &self.answer.pairs;
        let ends = self.ends(rest.confidence).unwrap_or_default();
        let name = |at: usize| rest.levels[at].as_r_text();
        let rows = pairs.iter().map(|pair| Value::text(format!("{}-{}", name(pair.1), name(pair.0)))).collect();
        let column = |cell: &dyn Fn(usize) -> Value| {
            Sequence::new(SequenceKind::Array, Items::Values((0..pairs.len()).map(cell).collect()))
        };
        let end = |pick: fn(&Interval) -> f64| column(&|at| Value::Real(-ends.get(at).map_or(f64::NAN, pick)));
        let columns = [
            ("diff", column(&|at| Value::Real(-pairs[at].2))),
            ("lwr", end(|it| it.high)),
            ("upr", end(|it| it.low)),
            ("p adj", column(&|at| self.pvalue(at))),
        ];
        Table::with_labels(columns.map(|(name, column)| (name.into(), column)).into(), Some(rows)).into()
    }

    /// As a result is returned or printed: its items if it can be unpacked, else its fields.
    pub fn as_plain_value(&self) -> Value {
        if self.shape.items.is_empty() || self.rest.as_ref().is_some_and(|rest| rest.of_r) {
            Value::data(
                "",
                self.shape.fields.iter().map(|&(name, part)| (name.into(), self.part(part, name))).collect(),
            )
        } else {
            Value::tuple(self.items())
        }
    }
}
