//! One unit, set up to run on generated data again and again. Each thread has its own.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use statproof_core::{Name, Program, SequenceKind, Span, written_name};
use statproof_numerics::random::Stream;

use super::feed::{Feed, Fill};
use super::inputs::{DEPTHS, Inputs, Shape};
use super::law::standard_normal;
use crate::arguments::sequence_kind;
use crate::code::Closure;
use crate::fault::{Eval, Kind};
use crate::ledger::{OUTSIDE, PROBE};
use crate::machine::Machine;
use crate::tables::{Files, Tables};
use crate::value::{Items, Source, Table, Value};

const REPLICATION_STEPS: u64 = 5_000_000;

/// What is under test.
#[derive(Clone)]
pub(crate) struct Unit<'a> {
    pub program: &'a Program,
    pub source: &'a str,
    pub files: Files,
    /// A position among the top level's functions; `None` for the script.
    pub function: Option<usize>,
    pub has_contract: bool,
    /// The values that a number may be given, the likeliest first.
    pub numbers: Vec<f64>,
    /// For a script with no contract: its statements that come to no test.
    pub idle: Vec<Span>,
}

/// Where an argument's value comes from.
enum Supply {
    Constant(Value),
    Sample(usize, SequenceKind),
    PValue(usize),
    List(SequenceKind, Vec<Supply>),
    Table(Rc<Table>, Vec<usize>),
}

pub(super) struct Bench<'a> {
    pub machine: Machine<'a>,
    pub feeds: Vec<Feed>,
    /// The position of each source's feed.
    feeds_by_source: FxHashMap<*const Source, usize>,
    /// The normal draws that dependent rows share.
    pub shared: Vec<f64>,
    pub arguments: Vec<Value>,
    /// How many statements the last run passed over.
    pub passed_over: usize,
    idle: Vec<Span>,
    function: Option<Rc<Closure>>,
    supplies: Vec<Supply>,
    /// Those that the program reads, in the order of [`Tables::known`].
    tables: Vec<Supply>,
}

impl<'a> Bench<'a> {
    /// With `probing`, a number is marked so that `pvalue` can ask for it to be a p-value instead.
    pub fn new(unit: &Unit<'a>, inputs: &Inputs, probing: bool) -> Self {
        let tables = Tables {
            sketch: Some((inputs.sketch.clone(), inputs.rows)),
            ..Tables::from_files(Some(unit.files.clone()))
        };
        statproof_numerics::distribution::keep_integrals();
        let mut machine = Machine::new(unit.program, unit.source, tables);
        let function = unit.function.map(|at| {
            machine.load();
            machine.functions().swap_remove(at)
        });
        let mut bench = Self {
            machine,
            feeds: Vec::new(),
            feeds_by_source: FxHashMap::default(),
            shared: Vec::new(),
            arguments: Vec::new(),
            passed_over: 0,
            idle: unit.idle.clone(),
            function,
            supplies: Vec::new(),
            tables: Vec::new(),
        };
        for (at, param) in bench.function.clone().iter().flat_map(|function| function.code.params.iter().enumerate()) {
            let place = Place {
                name: written_name(&param.name).into(),
                hole: at as u32 * DEPTHS,
                annotation: param.annotation.as_ref(),
            };
            let supply = bench.supply(unit, inputs, &inputs.shapes[at], &place, probing);
            bench.supplies.push(supply);
        }
        bench
    }

    fn supply(&mut self, unit: &Unit, inputs: &Inputs, shape: &Shape, place: &Place, probing: bool) -> Supply {
        let choice = inputs.choices[(place.hole / DEPTHS) as usize];
        let language = self.machine.language;
        let mut feed = |length: usize| {
            let template = Items::Reals(vec![0.0; length]);
            self.add_feed(Feed::new(Rc::new(Source::alone(place.name.clone(), length)), template, true))
        };
        match shape {
            _ if shape.is_sample() => Supply::Sample(feed(choice), sequence_kind(language, place.annotation, true)),
            Shape::Of(Kind::PValue) => {
                let at = feed(1);
                self.feeds[at].fill = Fill::PValue(false);
                Supply::PValue(at)
            }
            Shape::Of(Kind::Table) => {
                self.machine.tables.invented = true;
                self.table_supply(Rc::new(inputs.sketch.table(inputs.rows, self.machine.has_lists())))
            }
            Shape::List(item) => {
                let inner =
                    |at| Place { name: format!("{}[{at}]", place.name).into(), hole: place.hole + 1, annotation: None };
                let items = (0..inputs.length).map(|at| self.supply(unit, inputs, item, &inner(at), probing)).collect();
                Supply::List(
                    sequence_kind(language, place.annotation, language.has_vectors() && !item.holds_samples()),
                    items,
                )
            }
            _ => Supply::Constant(match shape.constant(&place.name, choice, &unit.numbers) {
                Some(Value::Real(x)) if probing => Value::PValue(x, PROBE + place.hole),
                value => value.unwrap_or(Value::Hole(place.hole)),
            }),
        }
    }

    fn add_feed(&mut self, feed: Feed) -> usize {
        self.feeds_by_source.entry(Rc::as_ptr(&feed.source)).or_insert(self.feeds.len());
        self.feeds.push(feed);
        self.feeds.len() - 1
    }

    pub fn feed_of(&self, source: &Rc<Source>) -> Option<usize> {
        self.feeds_by_source.get(&Rc::as_ptr(source)).copied()
    }

    fn table_supply(&mut self, table: Rc<Table>) -> Supply {
        let first = self.feeds.len();
        for (name, column) in table.columns.borrow().iter() {
            let source = column
                .origin()
                .map_or_else(|| Rc::new(Source::alone(name.clone(), column.len())), |it| it.source.clone());
            self.add_feed(Feed::new(source, column.items().clone(), false));
        }
        Supply::Table(table, (first..self.feeds.len()).collect())
    }

    /// Takes charge of the tables that the program has read, so that later runs get draws in their place.
    pub fn adopt_tables(&mut self) {
        for at in self.tables.len()..self.machine.tables.known.len() {
            let supply = self.table_supply(self.machine.tables.known[at].1.clone());
            self.tables.push(supply);
        }
    }

    /// Draws the data of one study, and runs the unit on them.
    #[inline]
    pub fn replicate(&mut self, mut stream: Stream) -> Eval {
        if !self.shared.is_empty() {
            standard_normal().fill(&mut stream, &mut self.shared);
        }
        for (at, supply) in self.tables.iter().enumerate() {
            self.machine.tables.known[at].1 = supply.draw(&self.feeds, &mut stream, &self.shared).table()?;
        }
        self.arguments.resize(self.supplies.len(), Value::Unset);
        for (argument, supply) in self.arguments.iter_mut().zip(&self.supplies) {
            // The last study's sample is written over where nothing else holds it.
            if let (Value::Sequence(last), Supply::Sample(feed, _)) = (&*argument, supply)
                && Rc::strong_count(last) == 1
                && last.summary().is_some()
                && let Some(summary) = self.feeds[*feed].summary(&mut stream)
            {
                last.summarise(summary);
            } else {
                *argument = supply.draw(&self.feeds, &mut stream, &self.shared);
            }
        }
        self.machine.reset();
        let Some(function) = &self.function else {
            self.machine.allow_steps(REPLICATION_STEPS);
            match self.idle.is_empty() {
                true => self.machine.run_script()?,
                false => self.passed_over = self.machine.improvise_script(&self.idle)?,
            }
            return Ok(Value::Nothing);
        };
        if !self.tables.is_empty() {
            self.machine.load();
        }
        self.machine.allow_steps(REPLICATION_STEPS);
        self.machine.call_with_parameters(function, &self.arguments)
    }

    /// The steps of the last run, with some for the cells that were drawn.
    pub fn cost(&self) -> u64 {
        let drawn = self.feeds.iter().filter(|feed| matches!(feed.fill, Fill::Rows(..) | Fill::Shuffle));
        REPLICATION_STEPS.saturating_sub(self.machine.steps_left())
            + drawn.map(|it| it.source.length as u64).sum::<u64>()
    }

    /// The arguments of the study that this stream gives, by name.
    pub fn named_arguments(&self) -> Vec<(String, crate::Datum)> {
        let names = self
            .function
            .iter()
            .flat_map(|function| &function.code.params)
            .map(|param| written_name(&param.name).into());
        names
            .zip(&self.arguments)
            .filter(|(_, value)| !matches!(value, Value::Unset))
            .map(|(name, value)| (name, value.to_datum()))
            .collect()
    }
}

struct Place<'p> {
    name: Name,
    hole: u32,
    annotation: Option<&'p statproof_core::Type>,
}

impl Supply {
    fn draw(&self, feeds: &[Feed], stream: &mut Stream, shared: &[f64]) -> Value {
        match self {
            Self::Constant(value) => value.snapshot(),
            Self::Sample(feed, kind) => feeds[*feed].draw(*kind, stream, shared).into(),
            Self::PValue(feed) => Value::PValue(feeds[*feed].pvalue(stream, shared), OUTSIDE + *feed as u32),
            Self::List(kind, items) => {
                Value::sequence(*kind, items.iter().map(|item| item.draw(feeds, stream, shared)).collect())
            }
            Self::Table(template, columns) => {
                let table = Table::clone(template);
                for (column, &feed) in table.columns.borrow_mut().values_mut().zip(columns) {
                    if !matches!(feeds[feed].fill, Fill::Keep) {
                        *column = Rc::new(
                            feeds[feed].draw(SequenceKind::Array, stream, shared).labelled(column.labels.clone()),
                        );
                    }
                }
                table.into()
            }
        }
    }
}
