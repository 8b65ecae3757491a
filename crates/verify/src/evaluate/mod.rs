//! The symbolic evaluator. It runs a unit once, merging the states of branches, and yields its [`Trace`].

mod accumulation;
mod audit;
mod brackets;
mod by_hand;
mod calls;
mod catalogue;
mod collections;
mod contracts;
mod counts;
mod economy;
mod exceptions;
mod expression;
mod foreign;
mod idioms;
mod indexing;
mod lenient;
mod library;
mod loops;
mod mappings;
mod memory;
mod modules;
mod names;
mod objects;
mod operations;
mod operators;
mod ordinary;
mod outlets;
mod patterns;
mod r;
mod shortcuts;
mod slots;
mod spreads;
mod state;
mod statement;
pub mod statwhy;
mod studies;
mod tables;
mod typed_in;
mod units;
mod unlisted;
mod updates;
mod usage;
mod usual_calls;
mod words;

use std::sync::Arc;

pub use brackets::ANNOTATOR;
pub use by_hand::{TAIL_FUNCTIONS, is_level, without_absolute};
use rustc_hash::{FxHashMap, FxHashSet};
use state::{Cell, Exit, State};
use statproof_core::{Function, Name, Program, Role, Span};
use statproof_logic::term::{Cause, Head, Origin, Term, Terms};
use statproof_logic::trace::{Basis, Event, EventKind, Fact, Gap, Obligation, ObligationKind, Trace};
pub use units::{Evaluated, evaluate, is_plain};
pub use unlisted::COX;
pub use usage::{CARRIED, COUNTED_FROM_ONE, HOLDS, Repetition, STORES, Usage, UsageKind};

/// What evaluation notes beside the trace, for the passes that follow.
#[derive(Clone, Debug, Default)]
pub struct Record {
    /// The columns whose distinct values are listed, and where.
    pub distinct_values: Vec<(Term, Span)>,
    /// What the proof takes for granted about the data, beside the contract.
    pub granted: Vec<(String, Span)>,
    /// The parts of its inputs that a callee tests as the counts of a population's categories, with that population.
    pub counted_inputs: Vec<(Term, Term)>,
    pub usages: Vec<Usage>,
    pub calls: Vec<CallSite>,
    /// The first of the unit's own variables that held each value.
    pub labels: FxHashMap<Term, Name>,
    pub uses: Vec<ordinary::Use>,
    /// Only for an ordinary function.
    pub outline: Option<ordinary::Outline>,
    /// The outputs of tests that the unit's own variables were given.
    pub bindings: Vec<(Name, Term)>,
    pub loops: Vec<OpenLoop>,
    /// The populations that its contracts name.
    pub populations: Vec<Term>,
    /// The functions whose bodies were run.
    pub inlined: FxHashSet<Span>,
    /// Code that was not analysed, and that names a test or one of the program's functions.
    pub unread_tests: Vec<Span>,
    /// The tests that are written in clauses, which do not run them.
    pub quoted_tests: FxHashSet<Term>,
    pub dialect: crate::statwhy::Notes,
    /// Whether the unit computes with floats, and whether it makes whole numbers of some.
    pub has_floats: bool,
    pub cuts_off: bool,
    /// Whether what it prints may go to a file.
    pub has_sink: bool,
    /// Whether it computes with what may be R's integers.
    pub may_overflow: bool,
    /// Whether computing an item of a generator may fail, although the program may never ask for that item.
    pub has_unasked_items: bool,
}

/// A call of a function that is known by its contract.
#[derive(Clone, Debug)]
pub struct CallSite {
    pub function: Arc<Function>,
    pub arguments: Vec<Term>,
    /// The event that stands for the callee's tests.
    pub event: usize,
    /// A goal with nothing in it yet, made where the call is.
    pub obligation: Obligation,
}

/// A loop that was not unrolled.
#[derive(Clone, Debug)]
pub struct OpenLoop {
    pub position: Term,
    /// The condition under which a round is the last.
    pub stop: Term,
    /// What each changing variable holds at the start of a round, and at its end.
    pub steps: Vec<(Term, Term)>,
    pub span: Span,
}

/// One argument of a call.
#[derive(Clone, Debug)]
pub struct Given {
    pub name: Option<Name>,
    pub value: Term,
}

impl From<Term> for Given {
    fn from(value: Term) -> Self {
        Self { name: None, value }
    }
}

struct Frame {
    names: FxHashMap<Name, Cell>,
    parent: Option<usize>,
}

#[derive(Clone)]
struct Closure {
    function: Arc<Function>,
    frame: usize,
    defaults: Vec<Option<Term>>,
}

pub struct Evaluator<'a> {
    t: &'a Terms,
    program: &'a Program,
    state: State,
    cells: state::Cells,
    frames: Vec<Frame>,
    frame: usize,
    /// The frame of the unit's own variables.
    unit_frame: usize,
    /// The function that is the unit at hand.
    unit: Option<Arc<Function>>,
    closures: Vec<Closure>,
    classes: objects::Classes,
    opened: Vec<Name>,
    /// The calls being inlined, each with the length of the path on entry.
    stack: Vec<(Span, usize)>,
    /// States that have left by `return`, `break` or `continue`, and wait for the construct that they leave.
    exits: Vec<Exit>,
    repetitions: Vec<Repetition>,
    /// Whether the file has no contract. Nothing in it can be verified, so what is not understood is taken to be
    /// harmless: it changes nothing that it is given.
    lenient: bool,
    /// While another module's code runs, the place in this file that led there.
    site: Option<Span>,
    /// The calls of the program's functions that are under way, outermost first.
    callers: Vec<Span>,
    /// In plain code, the functions that yield, by their place.
    generators: FxHashSet<Span>,
    /// The lists that collect what the running generators yield.
    yields: Vec<Term>,
    economy: economy::Economy,
    /// How many imports of the project's modules are under way.
    importing: usize,
    positions: Vec<Term>,
    /// How many branches with an undecided condition are open.
    depth: usize,
    role: Option<Role>,
    /// Whether a contract is being read. It has no effects and no obligations of its own.
    specifying: bool,
    /// Whether a handler that catches everything is waiting.
    catching: bool,

    /// Whether any handler is, so that a failure leads to other code and not to the end.
    trying: bool,
    typed_in: typed_in::TypedIn,
    missing_labels: tables::MissingLabels,
    row_labels: tables::RowLabels,
    /// Whether pandas has been at work, so that an array may be a Series.
    has_series: bool,
    /// The slices of such arrays whose labels would no longer be their positions.
    shifted_labels: FxHashSet<Term>,
    /// The listed arrays that are seen to be Series.
    series: FxHashSet<Term>,
    /// The values that contracts have spoken of as samples.
    samples: FxHashSet<Term>,
    /// What has decided a branch, and so is no vector.
    single_values: FxHashSet<Term>,
    /// The items of each list of p-values that a callee's contract gives hypotheses.
    families: FxHashMap<Term, Term>,
    /// The arguments that have keys, and whether each is sure to be no table.
    mappings: FxHashMap<Term, bool>,
    /// The lengths of arguments that are required to equal others, so that loops over them share their positions.
    same_lengths: FxHashMap<Term, Term>,
    /// The arguments that contracts have spoken of as tables.
    tables: FxHashSet<Term>,
    /// Functions whose contract does not tell of all that they change, by their place. Their calls are inlined.
    impure: &'a FxHashSet<Span>,
    /// Things that undermine every unit of the file.
    file_gaps: Vec<Gap>,
    /// The first variable that held each value.
    labels: FxHashMap<Term, Name>,
    /// In plain code, the table that each call of a reader gives, by its arguments.
    files_read: FxHashMap<Term, Term>,
    /// The frame of each imported module and the state that it left, by the module and the depth of the import.
    modules_read: FxHashMap<(usize, usize), (usize, State)>,
    changes: audit::Changes,
    r: r::Attributes,
    studies: studies::Notes,
    dialect: statwhy::Dialect,
    ordinary: ordinary::Ordinary,
    trace: Trace,
    record: Record,
}

/// How far the trace, the record and the waiting exits had come.
#[derive(Clone, Copy)]
struct Mark {
    facts: usize,
    history: usize,
    obligations: usize,
    gaps: usize,
    usages: usize,
    calls: usize,
    uses: usize,
    loops: usize,
    exits: usize,
}

impl Evaluator<'_> {
    fn path(&self) -> Term {
        self.t.and(&self.state.path)
    }

    fn obligation(&self, kind: ObligationKind, goal: Term, span: Span) -> Obligation {
        Obligation {
            goal,
            path: self.path(),
            incidental: self.is_incidental() && !self.trying,
            positions: self.positions.clone(),
            facts: self.trace.facts.len(),
            history: self.trace.history.len(),
            span,
            kind,
        }
    }

    /// Whether the path only says that the program has not stopped.
    fn is_incidental(&self) -> bool {
        self.depth == 0 && self.exits.is_empty()
    }

    fn require(&mut self, kind: ObligationKind, goal: Term, span: Span) {
        if goal != Term::TRUE && self.state.is_alive() {
            self.trace.obligations.push(self.obligation(kind, goal, span));
        }
    }

    /// An obligation that an operation does not fail. Plain code promises no such thing.
    fn require_safe(&mut self, kind: ObligationKind, goal: Term, span: Span) {
        if !self.specifying && !self.catching && !self.lenient {
            self.require(kind, goal, span);
        }
    }

    fn add_fact(&mut self, term: Term, span: Span, basis: Basis) {
        let unconditional = self.is_incidental() && basis != Basis::Derived;
        let (path, positions) = (self.path(), self.positions.clone());
        let guard = if unconditional { Term::TRUE } else { path };
        self.trace.facts.push(Fact { term, guard, path, positions, span, basis });
    }

    fn add_event(&mut self, kind: EventKind, callee: &str, span: Span) {
        if let EventKind::Test { test, .. } = kind {
            self.note_usage(UsageKind::Test(self.trace.history.len()), test, span);
            self.note_callers(test);
        }
        let (path, positions, span) = (self.path(), self.positions.clone(), self.placed(span));
        self.trace.history.push(Event { kind, path, positions, span, callee: callee.into(), role: self.role });
    }

    fn gap(&mut self, span: Span, why: impl Into<String>) {
        self.trace.gaps.push(Gap { span: self.placed(span), why: why.into() });
    }

    /// A value that is not understood; inside a loop, another one in each round.
    fn opaque(&self, why: impl Into<Cause>, span: Span, parts: &[Term]) -> Term {
        self.t.opaque(why, self.placed(span), &self.dependencies(parts))
    }

    /// A value that is observed anew each time.
    fn observation(&self, what: &str, span: Span, parts: &[Term]) -> Term {
        self.t.make(Head::Observation(self.origin(what, span)), &self.dependencies(parts))
    }

    fn origin(&self, what: &str, span: Span) -> Box<Origin> {
        Box::new(Origin { what: what.into(), span: self.placed(span), serial: self.t.serial(), is_unknown_call: false })
    }

    fn dependencies(&self, parts: &[Term]) -> Vec<Term> {
        parts.iter().map(|&part| self.resolve(part)).chain(self.positions.iter().copied()).collect()
    }

    /// The result of a function that changes nothing and is not modelled.
    fn apply(&self, name: &str, args: &[Term]) -> Term {
        self.t.make(Head::Apply(name.into()), &args.iter().map(|&arg| self.resolve(arg)).collect::<Vec<_>>())
    }

    fn mark(&self) -> Mark {
        let (trace, record) = (&self.trace, &self.record);
        Mark {
            facts: trace.facts.len(),
            history: trace.history.len(),
            obligations: trace.obligations.len(),
            gaps: trace.gaps.len(),
            usages: record.usages.len(),
            calls: record.calls.len(),
            uses: record.uses.len(),
            loops: record.loops.len(),
            exits: self.exits.len(),
        }
    }

    /// Forgets a trial run.
    fn rewind(&mut self, mark: Mark, state: &State) {
        self.trace.facts.truncate(mark.facts);
        self.trace.history.truncate(mark.history);
        self.trace.obligations.truncate(mark.obligations);
        self.trace.gaps.truncate(mark.gaps);
        self.record.usages.truncate(mark.usages);
        self.record.calls.truncate(mark.calls);
        self.record.uses.truncate(mark.uses);
        self.record.loops.truncate(mark.loops);
        self.exits.truncate(mark.exits);
        self.state = state.clone();
    }
}
