//! What a run leaves behind: its tests, its claims, what it assumed and what it showed.

use std::rc::Rc;

use statproof_catalogue::{Subject, Test};
use statproof_core::{Operator, Role, Span};

use crate::code::Clause;
use crate::fault::ClauseKind;
use crate::run::{CheckedClause, TestRecord};
use crate::value::{Hypothesis, Origin, Statement, Value};

/// Output past this many lines is dropped.
const MAX_LINES: usize = 10_000;
const MAX_OUTPUT_BYTES: usize = 4 << 20;

/// The marks of p-values that are in no history start here: those given as arguments to a simulation,
pub(crate) const OUTSIDE: u32 = 1 << 30;
/// and numbers that may yet turn out to be such.
pub(crate) const PROBE: u32 = 1 << 29;

/// How much is kept of each test.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    #[default]
    Nothing,
    Hypotheses,
    /// Also the samples, the effect sizes and what the program prints.
    Everything,
}

#[derive(Default)]
pub(crate) struct Ledger {
    pub detail: Detail,
    pub history: Vec<Performed>,
    /// The tests that the program ran, with [`Detail::Everything`].
    pub records: Vec<TestRecord>,
    pub claims: Vec<Claim>,
    /// The hypotheses of the p-values that are arguments.
    pub outside: rustc_hash::FxHashMap<u32, Value>,
    /// Whether a claim was about the hypotheses behind its p-values.
    pub asked_for_hypotheses: bool,
    /// Each with its text.
    pub facts: Vec<(Fact, String)>,
    pub keeps_facts: bool,
    pub clauses: Vec<CheckedClause>,
    /// Why the clause at hand is false, where the data say more than that it is.
    pub objection: Option<String>,
    pub output: Vec<String>,
    output_bytes: usize,
    /// Whether more may be written on the last line.
    is_line_open: bool,
    pub shows: usize,
    pub notes: Vec<String>,
    /// Whether a procedure was used that asks something of the dependence between its p-values.
    pub relies_on_dependence: bool,
    /// While it is there, t-tests of simulated samples give placeholders.
    pub trace: Option<crate::simulate::Trace>,
    pub watches_decisions: bool,
    /// The p-values compared with a threshold: each with its threshold and its entry of the history.
    pub decisions: Vec<(f64, f64, u32)>,
    /// The same for the decisions that a correction offers, which the program may ignore.
    pub rejections: Vec<(f64, f64, u32)>,
    /// The totals of samples, by which a test on counts finds the samples behind them.
    pub totals: Vec<(f64, Origin)>,
    /// The p-values shown to the reader.
    pub shown: Vec<(f64, u32)>,
}

/// One p-value.
pub(crate) struct Performed {
    /// `None` for a p-value from outside, or a combination.
    pub test: Option<&'static Test>,
    pub role: Option<Role>,
    pub p: f64,
    pub details: Option<Box<Details>>,
}

pub(crate) struct Details {
    pub hypothesis: Rc<Hypothesis>,
    pub samples: usize,
    /// Of those samples that have one.
    pub origins: Vec<Origin>,
    /// The value that one sample is tested against.
    pub null: f64,
}

impl Performed {
    /// Whether a small p-value here is a discovery.
    pub fn counts(&self, has_main_tests: bool) -> bool {
        self.role.is_none() && !(has_main_tests && self.checks_assumption())
    }

    /// Whether the test is of a kind that usually checks the assumptions of another.
    pub fn checks_assumption(&self) -> bool {
        self.test.is_some_and(|test| matches!(test.subject, Subject::Outside(_) | Subject::Variance))
    }
}

pub(crate) struct Claim {
    pub span: Span,
    pub hypothesis: Rc<Hypothesis>,
    pub p: f64,
    pub guarantee: Guarantee,
    /// Whether `p` was computed from no p-value.
    pub is_constant: bool,
    /// Whether it is of one family with the claim before it.
    pub joins: bool,
}

/// What a claim promises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guarantee {
    Belief,
    Familywise,
    FalseDiscovery,
}

/// An assumption that data cannot settle.
#[derive(Clone)]
pub(crate) enum Fact {
    Sampled(Origin),
    Independent(Vec<Subjects>),
    Paired(Vec<Origin>),
    Large,
    Known(Statement),
    /// An input that is a valid p-value for this hypothesis.
    PValue(u32, Statement),
    /// Rows that share a value of this column are dependent.
    Unit(Origin),
    /// A response follows a model. Each coefficient comes with the value that shifts it by about a standard deviation.
    Model {
        predictors: Vec<Origin>,
        scales: Vec<(statproof_core::Name, f64)>,
        /// For repeated measures: the column within whose values all rows are equally correlated.
        subjects: Option<Origin>,
    },
    Other,
}

/// What independence is said of.
#[derive(Clone)]
pub(crate) enum Subjects {
    Rows(Origin),
    PValue(u32),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Mark {
    claims: usize,
    facts: usize,
}

impl Ledger {
    /// A clause that repeats the call of a test speaks of that test, and is no second one for the reader to count.
    pub fn drop_repeats(&mut self, recorded: usize) {
        let mut added = self.records.split_off(recorded);
        let is_same = |a: &TestRecord, b: &TestRecord| {
            (a.test, a.pvalue.to_bits(), &a.hypothesis) == (b.test, b.pvalue.to_bits(), &b.hypothesis)
        };
        added.retain(|new| !self.records.iter().any(|old| is_same(old, new)));
        self.records.extend(added);
    }

    #[inline]
    pub fn clear(&mut self) {
        self.history.clear();
        self.claims.clear();
        self.decisions.clear();
        self.shown.clear();
        self.totals.clear();
        self.rejections.clear();
        self.clauses.clear();
        self.facts.clear();
    }

    #[inline]
    pub fn mark(&self) -> Mark {
        Mark { claims: self.claims.len(), facts: self.facts.len() }
    }

    /// Takes back what has been claimed and assumed since `mark`.
    pub fn withdraw(&mut self, mark: Mark) {
        self.claims.truncate(mark.claims);
        self.withdraw_facts(mark);
    }

    pub fn withdraw_facts(&mut self, mark: Mark) {
        self.facts.truncate(mark.facts);
    }

    pub fn state(&mut self, fact: Fact, text: impl FnOnce() -> String) {
        self.facts.push((fact, if self.detail == Detail::Everything { text() } else { String::new() }));
    }

    /// Counts one evaluation of a clause; `holds` is `None` where the data do not settle it.
    pub fn note_clause(&mut self, kind: ClauseKind, clause: &Clause, holds: Option<bool>, mark: Mark) {
        let span = clause.node.span;
        let at = self.clauses.iter().position(|known| known.span == span).unwrap_or_else(|| {
            let reason = clause.reason.clone();
            self.clauses.push(CheckedClause { kind, span, reason, times: 0, holds: Some(true), unsettled: Vec::new() });
            self.clauses.len() - 1
        });
        let known = &mut self.clauses[at];
        known.times += 1;
        if known.holds != Some(false) && holds != Some(true) {
            known.holds = holds;
        }
        for (_, text) in self.facts.iter().skip(mark.facts) {
            if !text.is_empty() && !known.unsettled.contains(text) {
                known.unsettled.push(text.clone());
            }
        }
        if !self.keeps_facts {
            self.facts.truncate(mark.facts);
        }
    }

    pub fn note_total(&mut self, sample: &Value, total: &Value) {
        if let (Value::Sequence(sample), Some(total), true) = (sample, total.as_real(), self.detail != Detail::Nothing)
            && self.totals.len() < MAX_LINES
        {
            self.totals.extend(sample.origin().map(|origin| (total, origin.clone())));
        }
    }

    /// For each count, the latest sample that has it and that no later count has taken.
    pub fn counted(&self, proportions: &[(f64, f64)]) -> Vec<Option<Origin>> {
        let mut taken = Vec::new();
        let mut find = |&(successes, trials): &(f64, f64)| {
            let fits = |at: &usize| {
                let (total, origin) = &self.totals[*at];
                *total == successes && origin.rows().count() as f64 == trials && !taken.contains(at)
            };
            let at = (0..self.totals.len()).rfind(fits)?;
            taken.push(at);
            Some(self.totals[at].1.clone())
        };
        let mut found: Vec<_> = proportions.iter().rev().map(&mut find).collect();
        found.reverse();
        found
    }

    pub fn note(&mut self, note: impl FnOnce() -> String) {
        if self.detail == Detail::Everything && self.notes.len() < MAX_LINES {
            let note = note();
            if !self.notes.contains(&note) {
                self.notes.push(note);
            }
        }
    }

    pub fn show(&mut self, values: &[Value]) {
        self.shows += 1;
        let is_kept = self.keeps_output();
        let line = values.iter().map(|value| self.text_of(value, false)).collect::<Vec<_>>().join(" ");
        if is_kept {
            self.output_bytes += line.len();
            self.output.push(line);
            self.is_line_open = false;
        } else {
            self.note(|| "the rest of what the program printed is left out".into());
        }
    }

    /// Prints text that brings its own ends of lines.
    pub fn write(&mut self, text: &str) {
        self.shows += 1;
        for piece in text.split_inclusive('\n') {
            let line = piece.trim_end_matches('\n');
            let continues = self.is_line_open && self.keeps_output();
            match self.output.last_mut().filter(|_| continues) {
                Some(open) => {
                    self.output_bytes += line.len();
                    open.push_str(line);
                }
                None => self.show(&[Value::text(line)]),
            }
            self.is_line_open = line.len() == piece.len();
        }
    }

    fn keeps_output(&self) -> bool {
        self.detail == Detail::Everything && self.output.len() < MAX_LINES && self.output_bytes < MAX_OUTPUT_BYTES
    }

    /// The value as a reader sees it. Where the text is not `needed` and nobody reads, it is left empty.
    pub fn text_of(&mut self, value: &Value, needed: bool) -> String {
        if self.watches_decisions {
            value.for_each_pvalue(8, &mut |p, test| self.shown.push((p, test)));
        }
        if needed || self.keeps_output() { value.show() } else { String::new() }
    }

    /// Notes a comparison of p-values with a threshold.
    pub fn watch(&mut self, operator: Operator, left: &Value, right: &Value) {
        if !matches!(operator, Operator::Less | Operator::LessEqual | Operator::Greater | Operator::GreaterEqual) {
            return;
        }
        for (tested, bound) in [(left, right), (right, left)] {
            let thresholds = match bound {
                Value::Sequence(bounds) => bounds.values(),
                _ => vec![bound.clone()],
            };
            let mut at = 0;
            tested.for_each_pvalue(3, &mut |p, test| {
                if let Some(&Value::Real(threshold)) = thresholds.get(at % thresholds.len().max(1))
                    && (0.0..0.5).contains(&threshold)
                {
                    self.decisions.push((p, threshold, test));
                }
                at += 1;
            });
        }
    }
}

impl Value {
    pub fn for_each_pvalue(&self, depth: usize, visit: &mut dyn FnMut(f64, u32)) {
        let parts = match self {
            Self::PValue(p, test) => return visit(*p, *test),
            _ if depth == 0 => return,
            Self::Sequence(sequence) if sequence.summary().is_none() => match &*sequence.items() {
                crate::value::Items::Values(values) => values.clone(),
                crate::value::Items::Reals(_) => return,
            },
            Self::Mapping(entries) => entries.borrow().iter().map(|(_, value)| value.clone()).collect(),
            Self::Data(data) => data.values(),
            Self::Table(table) => table.columns.borrow().iter().map(|it| Self::Sequence(it.1.clone())).collect(),
            Self::Outcome(outcome) => vec![outcome.pvalues()],
            _ => return,
        };
        parts.iter().for_each(|part| part.for_each_pvalue(depth - 1, visit));
    }
}
