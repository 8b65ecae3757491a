//! Checks, once a unit has been evaluated, that its tests and claims rest on nothing that evaluation took for granted
//! and the program belies: that an assumption is reached, and that what is no object here stays as it is.

use rustc_hash::FxHashSet;
use statproof_core::{Name, Span, Type, Word, written_name};
use statproof_logic::term::{Contents, Head, Sort, Tabular, Term, Terms};
use statproof_logic::theory::is_input;
use statproof_logic::trace::{Basis, EventKind, Fact, Gap, Trace};

use super::Evaluator;
use super::exceptions::RAISED;
use super::names::is_known_library;

/// What the program changes that has no cell in the store.
#[derive(Default)]
pub struct Changes {
    /// The parameters of the unit at hand.
    pub inputs: Vec<(Term, Span)>,
    /// The values of no known type that it has updated with `+=` or the like, while something else held them.
    pub taken_for_numbers: Vec<(Term, Span)>,
    /// The labels whose two levels its tests compare.
    pub compared: Vec<(Term, Span)>,
    /// The functions with effects that it has handed on. Whatever is not understood may call them again.
    pub callbacks: Vec<Term>,
    /// Functions, attributes of `self` and names in other modules that something is stored into.
    globals: Vec<(Term, Span)>,
    /// The functions of other modules that are given data, and may keep it.
    informed: Vec<(Name, Span)>,
}

/// A test or a claim, and where it stands.
struct Reliance<'t> {
    term: Term,
    path: Term,
    positions: &'t [Term],
}

fn reliances<'t>(t: &Terms, trace: &'t Trace) -> Vec<Reliance<'t>> {
    let tests = trace.history.iter().filter(|event| event.role.is_none()).filter_map(|event| match event.kind {
        EventKind::Test { test, .. } => Some(Reliance { term: test, path: event.path, positions: &event.positions }),
        EventKind::Reported { .. } => None,
    });
    let claims = trace.obligations.iter().filter(|obligation| t.has(obligation.goal, Contents::STATEMENT));
    tests.chain(claims.map(|x| Reliance { term: x.goal, path: x.path, positions: &x.positions })).collect()
}

/// Visits all that the tests and claims depend on, short of values that are never taken as fixed.
fn walk_relied(t: &Terms, trace: &Trace, mut visit: impl FnMut(Term)) {
    let roots: Vec<Term> = reliances(t, trace).iter().flat_map(|x| [x.term, x.path]).collect();
    t.walk(&roots, |part| {
        visit(part);
        !matches!(t.head(part), Head::Opaque(_) | Head::Observation(_))
    });
}

/// The container that holds a value, and so on outward.
fn outermost(t: &Terms, value: Term) -> Term {
    match t.view(value) {
        (Head::Index | Head::Field(_) | Head::Table(Tabular::Column) | Head::Apply(_), [whole, ..]) => {
            outermost(t, *whole)
        }
        _ => value,
    }
}

impl Changes {
    pub fn end_unit(&mut self) {
        self.inputs.clear();
        self.taken_for_numbers.clear();
        self.callbacks.clear();
    }

    /// Any unit may run after any change, so this waits for the whole file.
    pub fn audit_globals(&self, t: &Terms, trace: &mut Trace) {
        if self.globals.is_empty() && self.informed.is_empty() {
            return;
        }
        let is_within =
            |path: &str, outer: &str| path.strip_prefix(outer).is_some_and(|x| x.is_empty() || x.starts_with('.'));
        let stated = || trace.facts.iter().map(|fact| fact.term).filter(|&fact| t.has(fact, Contents::STATEMENT));
        let is_sampled = |head: &Head| *head == Head::Statement(Word::Sampled);
        let holds_data = |value: Term| {
            t.find(&stated().collect::<Vec<_>>(), Contents::STATEMENT, is_sampled)
                .iter()
                .any(|&x| outermost(t, t.args(x)[0]) == value)
        };
        let mut gaps = Vec::new();
        walk_relied(t, trace, |part| {
            let is_stored = |&&(changed, _): &&(Term, Span)| match (t.head(part), t.head(changed)) {
                (Head::Library(read), Head::Library(path)) => is_within(read, path) || is_within(path, read),
                _ => part == changed && !holds_data(part),
            };
            let may_be_kept = |(function, _): &&(Name, Span)| {
                let Head::Library(read) = t.head(part) else { return false };
                let is_constant = !read.rsplit('.').next().is_some_and(|name| name.contains(char::is_lowercase));
                is_within(function, read) || !is_constant && read.split('.').next() == function.split('.').next()
            };
            let stored = self.globals.iter().find(is_stored).map(|change| change.1);
            gaps.extend(
                stored.or_else(|| Some(self.informed.iter().find(may_be_kept)?.1)).map(|span| Gap {
                    span,
                    why: "this may change a value that a test or a claim takes as fixed".into(),
                }),
            );
        });
        trace.gaps.extend(gaps);
    }
}

impl Evaluator<'_> {
    /// The program changes a value that is no object here.
    pub(super) fn note_change(&mut self, value: Term, span: Span) {
        let t = self.t;
        match (t.view(value), outermost(t, value)) {
            _ if self.lenient => {}
            ((Head::If, &[_, a, b]), _) => [a, b].into_iter().for_each(|branch| self.note_change(branch, span)),
            (_, whole) if is_input(t.head(whole)) => {
                self.changes.inputs.push((whole, span));
                // Any method may run before any other.
                self.changes.globals.extend(self.is_attribute_of_self(whole).then_some((whole, span)));
            }
            (_, whole) if matches!(t.head(whole), Head::Library(_) | Head::Closure(_)) => {
                self.changes.globals.push((whole, span));
            }
            (_, whole) => self.note_class_change(whole, span),
        }
    }

    /// A function that is not understood is called with these arguments.
    pub(super) fn note_unknown_call(&mut self, path: &str, arguments: &[Term], span: Span) {
        let holds_data = |&x: &Term| self.t.has(self.resolve(x), Contents::VARIABLE);
        let is_own_module = !is_known_library(path) && !["method.", "builtins."].iter().any(|x| path.starts_with(x));
        if !self.lenient && is_own_module && (arguments.iter().any(holds_data) || !self.state.path.is_empty()) {
            self.changes.informed.push((path.into(), span));
        }
    }

    pub(super) fn audit(&mut self) {
        if self.program.language.uses_statwhy() || self.ordinary.is_unit {
            return;
        }
        let assumptions = self.trace.facts.iter().filter(|fact| fact.basis != Basis::Derived);
        let mut gaps: Vec<Gap> = assumptions.filter_map(|fact| self.unreached(fact)).collect();
        gaps.extend(self.changes.inputs.iter().find_map(|&(input, span)| self.aliased(input, span)));
        self.trace.gaps.extend(gaps);
    }

    /// An assumption counts for the whole unit, which is wrong for code that runs although it is not reached.
    fn unreached(&self, fact: &Fact) -> Option<Gap> {
        let t = self.t;
        let is_plain = fact.path == Term::TRUE && fact.positions.is_empty() && !t.has(fact.term, Contents::POSITION);
        (!is_plain).then_some(())?;
        let is_completion = |&condition: &Term| {
            let &[raised] = t.args(t.not(condition)) else { return false };
            matches!(t.head(raised), Head::Observation(origin) if origin.what == RAISED)
        };
        let completions: Vec<Term> = t.conjuncts(fact.path).into_iter().filter(is_completion).collect();
        let all = reliances(t, &self.trace);
        let is_missed = |(part, positions): (Term, Vec<Term>)| {
            let own = t.free_positions(part);
            let misses = |other: &&Reliance| {
                let path = t.conjuncts(other.path);
                completions.iter().any(|completed| !path.contains(completed))
                    || positions.iter().any(|at| !own.contains(at) && !other.positions.contains(at))
                    || fact.guard == Term::TRUE && t.and(&[fact.path, other.path]) == Term::FALSE
            };
            let is_stated_anyway =
                |x: &Fact| x.path == Term::TRUE && x.positions.is_empty() && t.conjuncts(x.term).contains(&part);
            !self.trace.facts.iter().any(is_stated_anyway) && self.bears_on(part, all.iter().filter(misses))
        };
        let why = "a test or a claim may rest on this assumption where it is not reached: after an exception, before \
            an exit, or with no round of a loop. State it where every path passes";
        self.parts_of(fact.term, &fact.positions)
            .into_iter()
            .any(is_missed)
            .then(|| Gap { span: fact.span, why: why.into() })
    }

    /// The simplest parts of an assumption, each with the loops and the `all`s around it.
    fn parts_of(&self, term: Term, positions: &[Term]) -> Vec<(Term, Vec<Term>)> {
        let t = self.t;
        let inner = |part: Term| match t.has(part, Contents::STATEMENT).then(|| t.guarded_parts(part)).flatten() {
            Some(pieces) => {
                pieces.iter().flat_map(|x| self.parts_of(x.value, &[positions, &x.positions].concat())).collect()
            }
            None => vec![(part, positions.to_vec())],
        };
        t.conjuncts(term).into_iter().flat_map(inner).collect()
    }

    /// Whether an assumption may be used for one of these. A claim uses what is said of samples only through tests.
    fn bears_on<'t>(&self, assumption: Term, users: impl Iterator<Item = &'t Reliance<'t>>) -> bool {
        let t = self.t;
        let roots: Vec<Term> = users.map(|user| user.term).collect();
        let subjects: FxHashSet<Term> = match t.view(assumption) {
            (Head::Statement(Word::Known | Word::Planned), _) => return !roots.is_empty(),
            (Head::Statement(_), args) => {
                args.iter().filter(|&&x| !t.has(x, Contents::POPULATION)).map(|&x| t.placement(x).values).collect()
            }
            _ => return t.has(assumption, Contents::POPULATION) && !roots.is_empty(),
        };
        let mut found = false;
        t.walk(&roots, |part| {
            found |= subjects.contains(&part);
            roots.contains(&part)
                || !matches!(t.head(part), Head::Test(_) | Head::Summary(_) | Head::Length | Head::Returned(..))
        });
        found
    }

    /// Two parameters may be one object, so that a change of one shows in what is read from the other.
    fn aliased(&self, changed: Term, span: Span) -> Option<Gap> {
        let t = self.t;
        let holds_data = |input: Term| self.samples.iter().any(|&sample| outermost(t, sample) == input);
        let are_apart = |other: Term| {
            let statements = self.trace.facts.iter().flat_map(|fact| t.conjuncts(fact.term));
            statements.filter(|&x| matches!(t.head(x), Head::Statement(Word::Independent | Word::Paired))).any(|x| {
                [changed, other].iter().all(|&input| t.args(x).iter().any(|&sample| outermost(t, sample) == input))
            })
        };
        let may_be_it = |&other: &Term| {
            is_input(t.head(other))
                && other != changed
                && t.sort(other) == Sort::Unknown
                && t.type_of(other) != Type::Text
                // A parameter that holds no data is fixed in advance, and so is no sample.
                && holds_data(other) == holds_data(changed)
                && !are_apart(other)
        };
        let mut alias = None;
        walk_relied(t, &self.trace, |part| {
            let read = match t.view(part) {
                (Head::Index | Head::Field(_) | Head::Table(_), [whole, ..]) => std::slice::from_ref(whole),
                (Head::Length | Head::Truth | Head::Fold(_) | Head::Summary(_) | Head::Apply(_), parts) => parts,
                (Head::Equal, parts) if parts.iter().all(|&x| t.as_text(x).is_none() && x != Term::NOTHING) => parts,
                _ => &[],
            };
            alias = alias.or(read.iter().copied().find(may_be_it));
        });
        let name = |input: Term| if let Head::Symbol(symbol) = t.head(input) { written_name(&symbol.name) } else { "" };
        let (one, other) = (name(changed), name(alias?));
        let why = format!(
            "this changes `{one}`, which may be the same object as `{other}`; change a copy, or give `{other}` a type such as `bool`"
        );
        Some(Gap { span, why })
    }
}
