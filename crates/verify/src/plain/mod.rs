//! Code without a contract. What it does with its p-values is read as claims, and those are judged.
//!
//! Everything here reads the evaluator's terms: the same tests, paths and loop positions that contracts are proved
//! from. Nothing here can make a unit `verified`.

mod arguments;
mod blocks;
mod cells;
mod conclusions;
mod copies;
mod corrections;
mod counts;
mod decisions;
mod demonstrations;
mod design;
mod families;
mod file;
mod gates;
mod grain;
mod levels;
mod lexicon;
mod long_tables;
mod matched;
mod mentions;
mod misreadings;
mod missing;
mod multiplicity;
mod pairing;
mod passages;
mod paths;
mod phrases;
mod pretests;
mod procedures;
mod prose;
mod provenance;
mod remedies;
mod replicates;
mod runs;
mod salvage;
mod samples;
mod screens;
mod searches;
mod selection;
mod sizes;
mod slips;
mod specifications;
mod statements;
mod tails;
mod unpaired;
mod untraced;
mod wide_tables;
mod wording;
mod yardsticks;

use conclusions::Message;
use decisions::Decision;
pub use file::{check, gap, is_at_test};
use mentions::Mentions;
use rustc_hash::{FxHashMap, FxHashSet};
pub use samples::{Relation, bare, index_of, is_part, relation, unbound_name};
use statproof_catalogue::Tail;
use statproof_core::{Language, Name, Span};
use statproof_logic::term::{Head, Term, Terms};
use statproof_logic::trace::Event;
use statproof_report::Finding;
pub use wording::{Foreign, PName, foreign_kind, names_unit, p_name};

use crate::context::File;
use crate::evaluate::{CARRIED, Evaluated, Usage, UsageKind};

/// One test in the history.
#[derive(Clone)]
struct Run<'a> {
    at: usize,
    test: Term,
    tail: Tail,
    samples: Vec<Term>,
    event: &'a Event,
    usage: &'a Usage,
    /// The function's name, for messages.
    called: &'a str,
    /// It checks an assumption or the design, and so belongs to no family.
    is_check: bool,
    /// Its p-values are adjusted for one another already.
    is_adjusted: bool,
    /// It is one replication of a simulation, a permutation or a bootstrap.
    is_simulated: bool,
    /// A person picks its data anew in each round of a menu.
    is_on_request: bool,
}

impl Run<'_> {
    fn is_table_of_model(&self) -> bool {
        matches!(self.event.callee.as_str(), "summary" | "anova_lm")
    }

    /// What a message calls the test.
    fn title(&self) -> String {
        if self.is_table_of_model() || self.called == "summary" {
            "the model".to_owned()
        } else {
            format!("`{}`", self.called)
        }
    }

    fn is_hypothesis(&self) -> bool {
        !self.is_check && !self.is_adjusted && !self.is_simulated && !self.is_on_request && self.event.role.is_none()
    }
}

/// What is known of one unit's tests, and what has been found wrong with them.
struct Review<'a> {
    t: &'a Terms,
    unit: &'a Evaluated,
    source: &'a str,
    language: &'static Language,
    prose: &'a [Span],
    mentions: &'a Mentions<'a>,
    labels: &'a FxHashMap<Term, Name>,
    runs: Vec<Run<'a>>,
    runs_by_test: FxHashMap<Term, usize>,
    decisions: Vec<Decision<'a>>,
    decisions_by_test: FxHashMap<Term, Vec<usize>>,
    /// With whether the result is significant where the comparison holds.
    decisions_by_atom: FxHashMap<Term, Vec<(usize, bool)>>,
    /// Comparisons of one p-value of a series, such as the last, which judge no other.
    last_looks: Vec<Span>,
    messages: Vec<Message>,
    /// Tests that stand for one test of each column or row of their arguments.
    vectors: FxHashSet<Term>,
    /// Tests of a whole table that must have one column, since all their p-values together decide a branch.
    scalars: FxHashSet<Term>,
    /// P-values that are compared with one another.
    picks: Vec<(Term, &'a Usage)>,
    /// Tests whose p-values the reader sees.
    shown: FxHashSet<Term>,
    /// Whether the analyst calls a test significant, in a comment or in Markdown.
    announced: FxHashMap<Term, bool>,
    /// The p-value that stands in the text just below a test.
    pasted: FxHashMap<Term, f64>,
    /// Tests whose p-values are corrected, with the call that does it.
    corrected: FxHashMap<Term, Option<Span>>,
    /// Tests on whose corrected p-values something is decided.
    settled: FxHashSet<Term>,
    /// Tests whose fault has been reported.
    explained: FxHashSet<Term>,
    /// Whether two paths exclude each other. Many tests share few paths.
    exclusions: std::cell::RefCell<FxHashMap<(Term, Term), bool>>,
    polarities: std::cell::RefCell<FxHashMap<Term, Vec<(Term, bool)>>>,
    shows_a_share: std::cell::OnceCell<bool>,
    unjudged: Option<untraced::Unjudged>,
    findings: Vec<Finding>,
}

fn review<'a>(
    &File { t, source, labels, program, .. }: &File<'a>,
    mentions: &'a Mentions<'a>,
    unit: &'a Evaluated,
) -> Review<'a> {
    let language = program.language;
    let mut review = Review {
        t,
        unit,
        source,
        language,
        prose: &program.prose,
        mentions,
        labels,
        runs: Vec::new(),
        runs_by_test: FxHashMap::default(),
        decisions: Vec::new(),
        decisions_by_test: FxHashMap::default(),
        decisions_by_atom: FxHashMap::default(),
        last_looks: Vec::new(),
        messages: Vec::new(),
        vectors: FxHashSet::default(),
        scalars: FxHashSet::default(),
        picks: Vec::new(),
        shown: FxHashSet::default(),
        announced: FxHashMap::default(),
        pasted: FxHashMap::default(),
        corrected: FxHashMap::default(),
        settled: FxHashSet::default(),
        explained: FxHashSet::default(),
        exclusions: Default::default(),
        polarities: Default::default(),
        shows_a_share: Default::default(),
        unjudged: None,
        findings: Vec::new(),
    };
    review.read_decisions();
    review.find_corrections();
    review.read_messages();
    review.read_runs();
    review.mark_demonstrations();
    review.mark_screens();
    review.misreadings();
    review.designs();
    review.matched_samples();
    review.accumulating_filters();
    review.pretests();
    review.conclusions();
    review.written_conclusions();
    review.bypassed_corrections();
    // From the most particular cause to the most general: a test is blamed for the first that fits.
    review.excuse_searches();
    review.excuse_running_conjunctions();
    review.faulty_levels();
    review.specification_search();
    review.cutpoint_search();
    review.repeated_looks();
    review.second_chances();
    review.replaced_results();
    review.repetitions();
    review.told_retests();
    review.procedures();
    review.selection();
    review.chosen_tails();
    review.swapped_samples();
    review.halving();
    review.excuse_influence_checks();
    review.multiplicity();
    review
}

fn cut_short(text: &str, most: usize) -> String {
    if text.len() > most { format!("{}...", &text[..text.floor_char_boundary(most - 3)]) } else { text.to_owned() }
}

impl<'a> Review<'a> {
    fn usages(&self, kind: UsageKind) -> impl Iterator<Item = &'a Usage> + use<'a> {
        self.unit.record.usages.iter().filter(move |usage| usage.kind == kind)
    }

    /// The function of a [`UsageKind::Call`].
    fn callee(&self, usage: &Usage) -> &'a str {
        self.t.as_text(self.t.args(usage.value)[0]).unwrap_or_default()
    }

    /// Whether this stands for what earlier rounds of a loop left in a variable.
    fn is_carried(&self, value: Term) -> bool {
        matches!(self.t.head(value), Head::Opaque(origin) if origin.what == CARRIED)
    }

    fn run_of(&self, test: Term) -> Option<&Run<'a>> {
        self.runs_by_test.get(&test).map(|&at| &self.runs[at])
    }

    /// The tests of hypotheses that are neither corrected nor blamed yet.
    fn open_runs(&self) -> Vec<Run<'a>> {
        let is_open = |run: &&Run| {
            run.is_hypothesis() && !self.settled.contains(&run.test) && !self.explained.contains(&run.test)
        };
        self.runs.iter().filter(is_open).cloned().collect()
    }

    fn decisions_on(&self, test: Term) -> impl Iterator<Item = &Decision<'a>> {
        self.decisions_by_test.get(&test).into_iter().flatten().map(|&at| &self.decisions[at])
    }

    /// The decisions that a condition is made of, each with whether it asks for a significant result.
    fn decided_in(&self, condition: Term) -> Vec<(&Decision<'a>, bool)> {
        let decisions = |(atom, holds): (Term, bool)| {
            let on_atom = self.decisions_by_atom.get(&atom).into_iter().flatten();
            on_atom.map(move |&(at, is_significant)| (&self.decisions[at], holds == is_significant))
        };
        let mut known = self.polarities.borrow_mut();
        let atoms = known.entry(condition).or_insert_with(|| decisions::polarities(self.t, condition));
        atoms.iter().copied().flat_map(decisions).collect()
    }

    fn exclude(&self, a: &Run, b: &Run) -> bool {
        let (a, b) = (a.event.path.min(b.event.path), a.event.path.max(b.event.path));
        *self.exclusions.borrow_mut().entry((a, b)).or_insert_with(|| !crate::forks::partings(self.t, a, b).is_empty())
    }

    /// The source at a place, on one line and cut short.
    fn quote(&self, span: Span) -> String {
        cut_short(&span.text(self.source).split_whitespace().collect::<Vec<_>>().join(" "), 60)
    }

    fn report(&mut self, finding: Finding) {
        match self.findings.iter_mut().find(|other| (other.rule, other.span) == (finding.rule, finding.span)) {
            Some(other) if other.severity < finding.severity => *other = finding,
            Some(_) => {}
            None => self.findings.push(finding),
        }
    }
}
