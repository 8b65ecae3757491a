//! The meaning of StatWhy's vocabulary.
//!
//! Distributions and formulas are data, kept as written; `|=` turns one into a term of the logic.

mod combination;
mod commands;
mod formulas;
mod history;
mod lists;
mod requirements;

use std::rc::Rc;

pub use formulas::{family_predicate, feature};
use rustc_hash::FxHashMap;
use statproof_catalogue::statwhy::Command;
use statproof_core::{Name, Program, SequenceKind, Span, Statistics, Word};
use statproof_logic::term::{Head, Term, Terms};
use statproof_logic::theory::Calculus;
use statproof_logic::trace::ObligationKind;

use super::Evaluator;
use crate::statwhy::vocabulary::{self, Kind, SCALES};
use crate::statwhy::{Demand, Style, Why};

/// What the evaluator keeps for the dialect across the units of a file.
#[derive(Default)]
pub struct Dialect {
    is_calibrated: bool,
    style: Style,
    populations: FxHashMap<Term, Term>,
    /// The entries that each event adds to `!st`.
    entries: FxHashMap<Term, Vec<Term>>,
    /// The value of `!st`, by the events that make it up.
    histories: FxHashMap<Term, Term>,
    indices: FxHashMap<Term, Rc<history::Index>>,
    /// How many events `old !st` holds.
    entry: usize,
    /// Stands for `!st` while the contract of a trusted command says what that is.
    promised: Option<Term>,
    /// The formula and the p-value, as written, of each belief in such a contract.
    promised_beliefs: FxHashMap<Term, [Term; 2]>,
    last_composed: Option<history::Composed>,
}

impl Dialect {
    pub fn new(program: &Program, calculus: Calculus) -> Self {
        let style = if program.language.uses_statwhy() { Style::of(program) } else { Style::default() };
        Self { is_calibrated: calculus == Calculus::Calibrated, style, ..Self::default() }
    }
}

pub fn data(t: &Terms, name: &str, parts: &[Term]) -> Term {
    t.make(Head::Construct(name.into()), parts)
}

/// The constructor and the parts of a value; no name if it is not built by one.
fn form(t: &Terms, value: Term) -> (&str, &[Term]) {
    if let (Head::Construct(name), parts) = t.view(value) { (name, parts) } else { ("", &[]) }
}

pub fn chain(t: &Terms, items: &[Term]) -> Term {
    t.sequence(SequenceKind::Chain, items)
}

fn pairs(items: &[Term]) -> impl Iterator<Item = [Term; 2]> {
    items.iter().enumerate().flat_map(|(at, &a)| items[at + 1..].iter().map(move |&b| [a, b]))
}

impl Evaluator<'_> {
    /// The value of a name of StatWhy's library.
    pub(super) fn statwhy_name(&self, name: &str) -> Option<Term> {
        let t = self.t;
        let is_pythons = self.program.language.statistics == Statistics::StatWhyPy && !self.specifying;
        match vocabulary::word(name) {
            _ if is_pythons && matches!(name, "sum" | "map" | "enumerate") => None,
            Some((Kind::Data, 0)) => Some(data(t, name, &[])),
            Some((_, 0)) => Some(
                SCALES.iter().position(|&scale| scale == name).map_or_else(|| chain(t, &[]), |at| t.int(at as i64)),
            ),
            _ => vocabulary::knows(name).then(|| t.make(Head::Library(Name::from("statwhy.") + name), &[])),
        }
    }

    pub(super) fn call_statwhy(&mut self, name: &str, arguments: &[Term], span: Span) -> Option<Term> {
        let t = self.t;
        let Some((kind, arity)) = vocabulary::word(name) else {
            return Some(self.command(Command::named(name)?, arguments, span));
        };
        if arguments.len() < arity {
            return Some(self.partial(name, arguments));
        }
        let keeps_objects = matches!(name, "!" | ":=" | "ref" | "fst" | "snd");
        let own: Vec<Term> =
            arguments[..arity].iter().map(|&x| if keeps_objects { x } else { self.resolve(x) }).collect();
        let value = if kind == Kind::Data { data(t, name, &own) } else { self.function(name, &own, span) };
        Some(if arguments.len() == arity { value } else { self.call_with(value, &arguments[arity..], span) })
    }

    fn partial(&self, name: &str, arguments: &[Term]) -> Term {
        self.t.make(Head::Partial, &[self.statwhy_name(name).as_slice(), arguments].concat())
    }

    fn function(&mut self, name: &str, args: &[Term], span: Span) -> Term {
        let t = self.t;
        let value = self.builder(name, args).or_else(|| self.predicate(name, args, span));
        let value = value.or_else(|| self.reference(name, args, span)).or_else(|| self.list_function(name, args, span));
        let value = value.unwrap_or_else(|| self.unknown_call(format!("this use of `{name}`"), args, span));
        if t.sort(value) == statproof_logic::term::Sort::Bool {
            self.record.dialect.places.push((value, span));
        }
        value
    }

    /// Other ways to write data.
    fn builder(&mut self, name: &str, args: &[Term]) -> Option<Term> {
        let t = self.t;
        Some(match (name, args) {
            ("RealT" | "DistributionT" | "PopulationT" | "Atom", &[inner]) => inner,
            ("const_term", _) => data(t, "Real", &[data(t, "Const", args)]),
            ("param_term", _) => data(t, "Real", args),
            ("BernoulliD", _) => data(t, "CategoricalD", &[chain(t, args)]),
            ("dist" | "ppl", _) => data(t, "dist", args),
            ("$&&", _) => data(t, "Conj", args),
            ("$||", _) => data(t, "Disj", args),
            ("Pred", &[symbol, terms]) => formulas::atom(t, symbol, terms),
            ("data" | "scale", &[dataset]) => self.dataset_field(dataset, name),
            _ => return None,
        })
    }

    /// Whether `.data` or `.scale` is a dataset's field, and no field of the file's own records.
    pub(super) fn is_dataset_field(&self, name: &str) -> bool {
        let mut fields =
            self.program.data_types.iter().flat_map(|declared| &declared.constructors).flat_map(|x| &x.fields);
        matches!(name, "data" | "scale")
            && self.program.language.uses_statwhy()
            && !fields.any(|(field, _)| field.as_deref() == Some(name))
    }

    pub(super) fn dataset_field(&mut self, dataset: Term, name: &str) -> Term {
        let t = self.t;
        let dataset = self.resolve(dataset);
        if name == "scale" {
            self.record.dialect.scaled.insert(dataset);
        }
        t.on_branches(dataset, &|dataset| match (t.view(dataset), name) {
            ((Head::Record { names, .. }, parts), _) if let Some(at) = names.iter().position(|field| field == name) => {
                parts[at]
            }
            ((Head::Sequence(_), _), "data") => dataset,
            (_, "data") => t.make(Head::Field(name.into()), &[dataset]),
            _ => t.make(Head::Identity, &[t.make(Head::Field(name.into()), &[dataset])]),
        })
    }

    /// The logic knows a dataset by its observations.
    fn sample(&mut self, dataset: Term) -> Term {
        self.dataset_field(dataset, "data")
    }

    /// A statement about the samples of these datasets.
    fn about(&mut self, word: Word, datasets: &[Term]) -> Term {
        let samples: Vec<Term> = datasets.iter().map(|&dataset| self.sample(dataset)).collect();
        if samples.len() < 2 && word != Word::LargeSample { Term::TRUE } else { self.t.statement(word, &samples) }
    }

    fn predicate(&mut self, name: &str, args: &[Term], span: Span) -> Option<Term> {
        let t = self.t;
        Some(match (name, args) {
            ("|=", &[world, formula]) => self.satisfies(world, formula, span),
            ("compose_pvs", &[formula, history]) => self.compose_pvs(formula, history, span),
            ("stat_believe", &[p, formula, history]) => self.by_history(p, formula, history, span),
            ("is_empty", &[history]) => t.equal(t.length(history), Term::ZERO),
            ("pvalue", &[p]) => t.and(&[t.at_most(Term::ZERO, p), t.at_most(p, Term::ONE)]),
            ("pvalues", &[list]) => {
                let each = t.items(list)?.iter().map(|&p| self.predicate("pvalue", &[p], span));
                t.and(&each.collect::<Option<Vec<_>>>()?)
            }
            _ if let Some(value) = self.meta_analysis(name, args, span) => value,
            ("sampled" | "sampled2", [dataset, sources @ ..]) => {
                let sources: Vec<Term> = sources.iter().map(|&source| self.population(source)).collect();
                let source = if let [only] = sources[..] { only } else { t.tuple(&sources) };
                t.statement(Word::Sampled, &[self.sample(*dataset), source])
            }
            ("independent" | "non_paired", _) => self.about(Word::Independent, args),
            ("paired", _) => self.about(Word::Paired, args),
            ("independent_list", &[list]) => self.about(Word::Independent, t.items(list)?),
            ("repeated_sample", &[list]) => self.about(Word::Paired, t.items(list)?),
            ("large_sample", _) => self.about(Word::LargeSample, args),
            ("scale_leq", &[low, high]) => {
                t.choose_truth(t.equal(low, Term::ZERO), t.equal(high, Term::ZERO), t.at_most(low, high))
            }
            ("eq_mean", &[a, b]) => {
                let same = data(t, "$=", &[data(t, "mean", &[a]), data(t, "mean", &[b])]);
                t.known(self.meaning(same, Term::NOTHING, span))
            }
            ("eq_distribution" | "eq_hypothesis", &[a, b]) => t.equal(a, b),
            ("is_known", &[distribution]) => self.is_known(distribution),
            ("is_prob_dist" | "is_prob_dist_const", &[list, ..]) if let Some(items) = t.items(list) => {
                let chances: Vec<Term> =
                    items.iter().map(|&x| if args.len() == 2 { formulas::number(t, x) } else { x }).collect();
                let percent = t.multiply(t.int(100), t.sum(&chances));
                t.and(&[t.at_most(t.int(99), percent), t.at_most(percent, t.int(101))])
            }
            ("is_matrix", &[table]) if let Some(rows) = t.items(table) => {
                let [first, _, ..] = *rows else { return Some(Term::FALSE) };
                let widths = rows.iter().map(|&row| t.equal(t.length(row), t.length(first)));
                t.and(&widths.chain([t.at_most(t.int(2), t.length(first))]).collect::<Vec<_>>())
            }
            ("expected_counts_suffice", &[dataset]) if let Some(holds) = self.expected_counts_suffice(dataset) => holds,
            (
                "is_prob_dist" | "is_prob_dist_const" | "is_matrix" | "is_binary_dataset" | "expected_counts_suffice",
                _,
            ) => t.truth(self.apply(name, &args[..1])),
            _ => return None,
        })
    }

    /// For a table whose counts are written out: whether each cell's expected count is at least 5.
    fn expected_counts_suffice(&mut self, dataset: Term) -> Option<Term> {
        let t = self.t;
        let rows = t.items(self.sample(dataset))?.iter().map(|&row| t.items(row)).collect::<Option<Vec<_>>>()?;
        let column = |at: usize| t.sum(&rows.iter().filter_map(|row| row.get(at).copied()).collect::<Vec<_>>());
        let columns: Vec<Term> = (0..rows.first()?.len()).map(column).collect();
        let totals: Vec<Term> = rows.iter().map(|row| t.sum(row)).collect();
        let holds = t.at_most(t.multiply(t.int(5), t.sum(&totals)), t.multiply(t.least(&totals), t.least(&columns)));
        matches!(t.head(holds), Head::Bool(_)).then_some(holds)
    }

    /// A reference is an array of one item; `st` is the history.
    fn reference(&mut self, name: &str, args: &[Term], span: Span) -> Option<Term> {
        let t = self.t;
        match (name, args) {
            ("!", &[cell]) if form(t, cell).0 == "st" => Some(self.history()),
            (":=", &[cell, _]) if form(t, cell).0 == "st" => {
                self.demand(Why::KeptHistory, Term::FALSE, Term::NOTHING, span);
                Some(Term::NOTHING)
            }
            ("ref", _) => Some(self.new_sequence(SequenceKind::Array, args)),
            ("!", &[cell])
                if self.ordinary.is_unit
                    && matches!(t.type_of(self.load(cell)), statproof_core::Type::Sequence(SequenceKind::Array, _)) =>
            {
                Some(t.item_within(self.load(cell), Term::ZERO))
            }
            ("!", &[cell]) => t.items(self.load(cell))?.first().copied(),
            (":=", &[cell, value]) => {
                self.update(cell, span, &mut |_, _| t.sequence(SequenceKind::Array, &[value])).then_some(Term::NOTHING)
            }
            _ => None,
        }
    }

    fn demand(&mut self, why: Why, goal: Term, written: Term, span: Span) {
        if goal != Term::TRUE {
            self.require(ObligationKind::Requirement(self.record.dialect.demands.len()), goal, span);
            self.record.dialect.demands.push(Demand { why, written });
        }
    }
}
