//! The contract that plain code needs, in the words of its own source.
//!
//! A draft is a guess, to be checked like any contract. No verdict rests on it.

mod claims;
mod grouping;
mod names;
mod site;

use rustc_hash::{FxHashMap, FxHashSet};
use statproof_catalogue::{Design, Need};
use statproof_core::{Function, Span, Word, written_name};
use statproof_logic::term::{Contents, Head, Term};

use statproof_logic::trace::EventKind;
use statproof_report::{DraftClause, DraftKind};

use crate::context::Context;
use grouping::Grouping;
use names::Populations;
use site::Site;
use statproof_logic::theory::{Ground, Requirement};

/// The reason given for what is only guessed.
pub const GUESS: &str = "TODO";

pub struct Draft<'a> {
    context: &'a Context<'a>,
    tests: Vec<Spoken<'a>>,
    /// The position in `tests` of each event.
    by_event: FxHashMap<usize, usize>,
    /// The first text for each sample and population.
    names: FxHashMap<Term, String>,
    /// Calls whose first test speaks for those of later rounds.
    covered: FxHashSet<Span>,
    populations: Populations,
}

/// One test, in the words of its call.
struct Spoken<'a> {
    event: usize,
    /// The text for its samples and their populations.
    names: Vec<(Term, String)>,
    /// Whether the call stands in this unit, and its samples can be named there.
    is_own: bool,
    /// Whether the samples are the unit's parameters, as they were passed.
    of_inputs: bool,
    /// Where the samples are the groups of a column: the one clause that gives their sources and their design.
    by_group: Option<String>,
    /// Whether its hypothesis has no name, so that only its p-value can stand for it.
    is_nameless: bool,
    site: Site<'a>,
    /// The clauses that would meet its requirements.
    guesses: Vec<String>,
}

impl<'a> Draft<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        Self {
            context,
            tests: Vec::new(),
            by_event: FxHashMap::default(),
            names: FxHashMap::default(),
            covered: FxHashSet::default(),
            populations: Populations::default(),
        }
    }

    /// Whether the requirements of this test would add anything to those of earlier rounds.
    pub fn has_room_for(&self, event: usize) -> bool {
        self.tests.last().is_some_and(|last| last.event == event)
            || !self.covered.contains(&self.context.theory.trace.history[event].span)
    }

    /// Words a requirement; those of one test come together. `None` where an earlier round has said the same.
    pub fn assume(&mut self, event: usize, requirement: &Requirement) -> Option<String> {
        let (context, t) = (self.context, self.context.t);
        let run = &context.theory.trace.history[event];
        if matches!(run.kind, EventKind::Test { test, .. } if t.entry(test).is_unlisted()) {
            return self.covered.insert(run.span).then(|| format!("that the p-value of `{}` is valid", run.callee));
        }
        if self.tests.last().is_none_or(|last| last.event != event) {
            let spoken = self.speak(event)?;
            self.by_event.entry(event).or_insert(self.tests.len());
            for (term, name) in &spoken.names {
                self.names.entry(*term).or_insert_with(|| name.clone());
            }
            self.tests.push(spoken);
        }
        let spoken = self.tests.last_mut()?;
        if let Some(clause) = &spoken.by_group
            && matches!(requirement.ground, Ground::Sampled | Ground::Design)
        {
            spoken.guesses.push(spoken.site.in_each_round(context, clause.clone()));
            return Some(clause.clone());
        }
        // The declaration of a population says that it is Bernoulli.
        let is_declared = spoken.by_group.is_some() || requirement.ground == Ground::Need(Need::Bernoulli);
        let requirement = requirement.term;
        if context.file.options.proofs && !is_declared {
            // Of two ways to meet it, the draft takes the one that most analysts mean.
            let rank = |way: &Term| match t.head(*way) {
                Head::Statement(Word::Planned) => 0,
                Head::Statement(Word::LargeSample) => 2,
                _ => 1,
            };
            let way = t.disjuncts(requirement).into_iter().min_by_key(rank).unwrap_or(requirement);
            spoken.guesses.push(spoken.site.in_each_round(context, context.show_named(way, &spoken.names)));
        }
        Some(context.show_named(requirement, &spoken.names))
    }

    fn speak(&mut self, at: usize) -> Option<Spoken<'a>> {
        let (context, t) = (self.context, self.context.t);
        let event = &context.theory.trace.history[at];
        let EventKind::Test { test, .. } = event.kind else { return None };
        if !self.covered.insert(event.span) {
            return None;
        }
        let (site, samples) = (Site::at(context.file.program, event.span), t.samples(test));
        let written = site.samples(context, t.entry(test), &event.callee).filter(|all| all.len() == samples.len());
        let own_function = context.unit.function.as_ref().map(|function| function.span);
        let grouping = written.is_none().then(|| Grouping::of(t, samples)).flatten();
        // A number of successes with its number of trials is no value that a clause could name.
        let is_named = |&sample: &Term| context.file.labels.contains_key(&sample) || t.table_of(sample).is_some();
        let is_own = site.function == own_function && (written.is_some() || samples.iter().all(is_named));
        let entry = t.entry(test);
        let written = written.unwrap_or_else(|| samples.iter().map(|&sample| context.show(sample)).collect());
        let sources = context.theory.at(event.path, context.theory.trace.facts.len()).sources(test);
        let is_nameless =
            grouping.is_some() || samples.len() == 1 && matches!(entry.design, Design::Counts | Design::Table);
        let mut spoken = Spoken {
            event: at,
            names: Vec::new(),
            is_own,
            of_inputs: false,
            by_group: None,
            is_nameless,
            site,
            guesses: Vec::new(),
        };
        let site = &spoken.site;
        if let Some(Grouping { values, labels, levels }) = grouping {
            let (column, by) = (context.show(values), context.show(labels));
            let population = self.populations.of_groups(context, &column, entry.needs);
            for (((&sample, source), level), letter) in samples.iter().zip(sources).zip(levels).zip(('i'..='z').cycle())
            {
                let level = if t.has(level, Contents::VARIABLE) { letter.to_string() } else { context.show(level) };
                spoken.names.extend([(source, format!("{population}[{level}]")), (sample, column.clone())]);
            }
            spoken.by_group = Some(format!("sampled({column}, {population}, by={by})"));
            return Some(spoken);
        }
        for ((&sample, mut text), source) in samples.iter().zip(written).zip(sources) {
            // A loop or a call that hands over named samples is spoken of in their own names, each time.
            let is_passed = site.binds(&text) || site.function != own_function;
            if let Some(label) = context.file.labels.get(&sample).filter(|label| is_passed && **label != text) {
                text = written_name(label).to_owned();
                self.covered.remove(&event.span);
            }
            if matches!(t.head(source), Head::Population(_, name) if name.is_empty()) {
                let index = site.index_for(&text, &t.free_positions(sample));
                let population = match entry.design {
                    Design::Table if samples.len() == 1 => self.populations.of_table(context, &text),
                    _ => self.populations.of(context, source, &text, index, entry.needs),
                };
                spoken.names.push((source, population));
            }
            spoken.names.push((sample, text));
        }
        let is_input = |value: &Term| context.unit.inputs.contains(value);
        let is_item = |&sample: &Term| {
            site.is_listed()
                && matches!(t.view(sample), (Head::Index, [list, at]) if is_input(list) && matches!(t.head(*at), Head::Position(_)))
        };
        spoken.of_inputs = samples.iter().all(|sample| is_input(sample) || is_item(sample));
        Some(spoken)
    }

    /// The clauses to write, in order.
    pub fn finish(self) -> Vec<DraftClause> {
        let contract = self.function_to_specify();
        let mut clauses = Vec::new();
        let mut said = FxHashSet::default();
        for spoken in self.tests.iter().filter(|spoken| spoken.is_own) {
            let call = self.context.theory.trace.history[spoken.event].span;
            let (keyword, above) = contract.map_or(("assume", call), |function| ("requires", function.name_span));
            for text in spoken.guesses.iter().filter(|text| said.insert(*text)) {
                let declaration = |text| DraftClause { kind: DraftKind::Population, text, above };
                clauses.extend(self.populations.declarations_in(text).into_iter().map(declaration));
                clauses.push(guess(keyword, text, above));
            }
        }
        if !self.tests.is_empty() && self.tests.iter().all(|spoken| spoken.is_own) {
            clauses.extend(contract.map_or_else(|| self.claims(), |function| self.postcondition(function)));
        }
        clauses
    }

    /// A function that returns p-values of its parameters. One that the file calls gets no contract, which would hide from its
    /// callers what it does.
    fn function_to_specify(&self) -> Option<&'a Function> {
        let function = self.context.unit.function.as_deref()?;
        let is_called = self
            .context
            .file
            .read_names
            .get_or_init(|| names::variables(self.context.file.program, false))
            .contains(function.name.as_str());
        (!is_called && !self.postcondition(function).is_empty() && self.tests.iter().all(|spoken| spoken.of_inputs))
            .then_some(function)
    }
}

fn guess(keyword: &str, text: &str, above: Span) -> DraftClause {
    DraftClause { kind: DraftKind::Assumption, text: format!("{keyword} {text} because \"{GUESS}\""), above }
}
