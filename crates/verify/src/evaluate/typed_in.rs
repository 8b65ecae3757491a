//! Data that are typed into the program. A first evaluation shows which numbers a contract calls samples or p-values;
//! in the next they are observations, so that nothing computed from them is taken as fixed.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashSet;
use statproof_catalogue::{Need, last_name};
use statproof_core::{Expr, ExprKind, Node, Number, Program, SequenceKind, Span, Stmt, StmtKind, UnaryOperator, Word};
use statproof_logic::term::{Contents, Head, Origin, TYPED_COUNT, Tabular, Term, Terms};
use statproof_logic::trace::{Basis, EventKind};

use super::{Evaluated, Evaluator};

const P_VALUE: &str = "a typed-in p-value";
const SAMPLE: &str = "typed-in data";
const TRIALS: &str = "typed-in counts";
/// A count up to this means too much else to be an observation wherever it is written.
const SMALL: i64 = 10;

#[derive(Clone, Default)]
pub struct TypedIn {
    /// The numbers of each, as a tuple.
    samples: FxHashSet<Term>,
    p_values: FxHashSet<Term>,
    /// The p-values that a contract spells out too. They are told apart by their values, and others by their places.
    repeated: FxHashSet<Term>,
    /// The p-values 0 and 1. They mean too much else to be observations anywhere but among other typed-in p-values.
    extremes: FxHashSet<Term>,
    /// The numbers of successes and of trials that stand for a sample, as tuples.
    counts: FxHashSet<Term>,
    successes: FxHashSet<Term>,
    /// The numbers of failures. They are observations only at `places`.
    rests: FxHashSet<Term>,
    /// The counts that a test is given as successes and failures. All evaluations of a file share these.
    with_failures: Rc<RefCell<FxHashSet<Term>>>,
    /// The counts that one test is given twice. Nothing tells the two samples apart.
    twice: FxHashSet<Term>,
    /// Where a small number of successes is written as an argument, an item or the value of a variable.
    places: FxHashSet<Span>,
    /// Whether an assumption is being read. Only there do plain numbers stand for counts.
    pub is_assuming: bool,
}

impl TypedIn {
    /// Whether the units show any more.
    pub fn learn(&mut self, t: &Terms, program: &Program, units: &[Evaluated]) -> bool {
        let facts: Vec<Term> = units.iter().flat_map(|unit| &unit.trace.facts).map(|fact| fact.term).collect();
        let is_wanted = |head: &Head| matches!(head, Head::Statement(Word::Sampled | Word::PValue | Word::Model));
        let is_number = |&x: &Term| t.as_number(x).is_some();
        let (earlier, mut is_new) = (self.p_values.clone(), false);
        let counted = self.tested_counts(t, units);
        for statement in t.find(&facts, Contents::STATEMENT, is_wanted) {
            let data = t.args(statement)[0];
            if let Some(pair) = t.items(data).map(|items| t.tuple(items)).filter(|pair| counted.contains(pair)) {
                is_new |= self.learn_counts(t, program, pair);
                continue;
            }
            if *t.head(statement) == Head::Statement(Word::Sampled) && !t.has(data, Contents::VARIABLE) {
                is_new |= self.learn_origins(t, program, data);
            }
            if *t.head(statement) == Head::Statement(Word::Model) {
                if let (Head::Study(_), &[response, ..]) = t.view(data)
                    && !t.has(response, Contents::VARIABLE)
                    && (program.language.has_vectors()
                        || t.items(response).is_none_or(|items| items.iter().all(is_number)))
                {
                    is_new |= self.learn_origins(t, program, response);
                }
                // A model's response may be a list of tables of counts.
                t.walk(t.args(data).get(..1).unwrap_or_default(), |part| {
                    is_new |=
                        t.items(part).is_some_and(|all| all.iter().all(is_number) && self.samples.insert(t.tuple(all)));
                    matches!(t.head(part), Head::Sequence(_))
                });
            }
            is_new |= match t.items(data) {
                Some(items) => items.iter().all(is_number) && self.samples.insert(t.tuple(items)),
                None if data == Term::ZERO || data == Term::ONE => self.extremes.insert(data),
                None if earlier.contains(&data) => self.repeated.insert(data),
                None => {
                    t.as_number(data).is_some_and(|p| p.is_positive() && *p < Number::ONE) && self.p_values.insert(data)
                }
            };
        }
        // One constant that is believed can be chosen from nothing.
        let assumed = units.iter().flat_map(|unit| &unit.trace.facts).filter(|fact| fact.basis != Basis::Derived);
        let beliefs = t.find(&assumed.map(|fact| fact.term).collect::<Vec<_>>(), Contents::STATEMENT, |head| {
            *head == Head::Statement(Word::Belief)
        });
        let believed: FxHashSet<Term> = beliefs.iter().map(|&belief| t.args(belief)[1]).filter(is_number).collect();
        for &p in believed.iter().filter(|_| believed.len() > 1) {
            is_new |= self.p_values.insert(p);
        }
        is_new
    }

    /// The constant numbers of successes and of trials that tests of proportions are given.
    fn tested_counts(&mut self, t: &Terms, units: &[Evaluated]) -> FxHashSet<Term> {
        let is_count = |&sample: &Term| match t.items(sample) {
            Some(&[k, n]) => t.as_int(k).zip(t.as_int(n)).is_some_and(|(k, n)| (0..=n).contains(&k)),
            _ => false,
        };
        let mut all = FxHashSet::default();
        for event in units.iter().flat_map(|unit| &unit.trace.history) {
            if let EventKind::Test { test, .. } = event.kind
                && t.entry(test).needs.contains(&Need::Bernoulli)
            {
                let mut own = FxHashSet::default();
                self.twice.extend(t.samples(test).iter().copied().filter(is_count).filter(|&it| !own.insert(it)));
                all.extend(own);
            }
        }
        all
    }

    fn learn_counts(&mut self, t: &Terms, program: &Program, pair: Term) -> bool {
        if !self.counts.insert(pair) {
            return false;
        }
        let &[successes, trials] = t.args(pair) else { return false };
        let rest = t.subtract(trials, successes);
        let failures = self.with_failures.borrow().contains(&pair).then_some(rest);
        // The rest tells as much as the successes do, even where no test is given it.
        let named_rest = t.as_number(rest).filter(|_| t.as_int(rest) > Some(SMALL));
        self.rests.extend(named_rest.map(|_| rest));
        let observed: Vec<Term> = [successes].into_iter().chain(failures).collect();
        self.successes.extend(&observed);
        let mut note = |expr: &Expr| {
            let is_count =
                |it: &Number| observed.iter().any(|&count| t.as_number(count) == Some(it)) || named_rest == Some(it);
            if matches!(&expr.kind, ExprKind::Int(it) | ExprKind::Real(it) if is_count(it)) {
                self.places.insert(expr.span);
            }
        };
        for statement in &program.body {
            Node::Stmt(statement).walk(&mut |node| {
                match node {
                    Node::Stmt(Stmt { kind: StmtKind::Assign(_, value), .. }) => note(value),
                    Node::Expr(Expr { kind: ExprKind::Sequence(_, items), .. }) => items.iter().for_each(&mut note),
                    Node::Expr(Expr { kind: ExprKind::Call(_, all), .. }) => all.iter().for_each(|it| note(&it.value)),
                    _ => {}
                }
                true
            });
        }
        true
    }

    /// A sample that is computed from constants may come from any list of numbers that is long enough.
    fn learn_origins(&mut self, t: &Terms, program: &Program, sample: Term) -> bool {
        let number = |expr: &Expr| match &expr.kind {
            ExprKind::Int(value) | ExprKind::Real(value) => Some(t.number(value.clone())),
            _ => None,
        };
        let signed = |expr: &Expr| match &expr.kind {
            ExprKind::Unary(UnaryOperator::Negate, inner) => number(inner).map(|x| t.negate(x)),
            _ => number(expr),
        };
        let combines = |callee: &Expr| match &callee.kind {
            ExprKind::Var(name) | ExprKind::Library(name) => last_name(name) == "c",
            _ => false,
        };
        let mut lists = Vec::new();
        for statement in &program.body {
            Node::Stmt(statement).walk(&mut |node| {
                let items = match node {
                    Node::Expr(Expr { kind: ExprKind::Sequence(_, items), .. }) => items.iter().map(signed).collect(),
                    Node::Expr(Expr { kind: ExprKind::Call(callee, arguments), .. }) if combines(callee) => {
                        arguments.iter().map(|argument| signed(&argument.value)).collect()
                    }
                    _ => None,
                };
                lists.extend(items.map(|items: Vec<Term>| t.tuple(&items)));
                true
            });
        }
        let own = t.items(sample).map(|items| t.tuple(items));
        let is_written = own.is_some_and(|own| lists.contains(&own));
        let is_row = |list: &Term| own.is_some_and(|own| t.args(own).iter().any(|&row| t.items(row) == t.items(*list)));
        let shortest = own.map_or(0, |own| t.args(own).len()).max(3);
        lists.retain(|list| !is_written && (is_row(list) || t.args(*list).len() >= shortest));
        let known = self.samples.len();
        self.samples.extend(lists);
        self.samples.len() > known
    }
}

fn observed(t: &Terms, what: &str, span: Span, numbers: Term) -> Term {
    t.make(
        Head::Observation(Box::new(Origin { what: what.into(), span, serial: 0, is_unknown_call: false })),
        &[numbers],
    )
}

impl Evaluator<'_> {
    pub(super) fn typed_in_sample(&mut self, content: Term) -> Option<Term> {
        let t = self.t;
        let items = t.items(content).filter(|_| !self.typed_in.samples.is_empty())?;
        let numbers = Some(t.tuple(items)).filter(|numbers| self.typed_in.samples.contains(numbers))?;
        let sample = observed(t, SAMPLE, Span::default(), numbers);
        self.add_fact(t.equal(t.length(sample), t.length(numbers)), Span::default(), Basis::Derived);
        Some(sample)
    }

    /// A number that is written at this place, as an observation if a contract calls it a count of successes.
    pub(super) fn typed_in_count(&self, number: &Number, span: Span) -> Option<Term> {
        (!self.typed_in.successes.is_empty() && !self.specifying).then_some(())?;
        let (t, number) = (self.t, self.t.number(number.clone()));
        let TypedIn { successes, rests, places, .. } = &self.typed_in;
        let is_placed = places.contains(&span);
        (successes.contains(&number) && (is_placed || t.as_int(number) > Some(SMALL))
            || is_placed && rests.contains(&number))
        .then(|| observed(t, TYPED_COUNT, Span::default(), number))
    }

    /// The number behind a typed-in count of successes.
    fn typed_in_successes(&self, count: Term) -> Option<Term> {
        matches!(self.t.head(count), Head::Observation(origin) if origin.what == TYPED_COUNT)
            .then(|| self.t.args(count)[0])
    }

    /// The sample for which typed-in numbers of successes and of trials stand, in an assumption or elsewhere.
    pub(super) fn typed_in_counts(&self, pair: Term, is_stated: bool) -> Option<Term> {
        let t = self.t;
        let &[successes, trials] = t.items(pair).filter(|_| !self.typed_in.counts.is_empty())? else { return None };
        let written = [successes, trials].map(|count| self.typed_in_successes(count));
        let numbers = t.tuple(&[written[0].unwrap_or(successes), written[1].unwrap_or(trials)]);
        let is_typed_in = written[0].is_some() && t.as_int(t.args(numbers)[1]).is_some();
        (is_typed_in || self.typed_in.counts.contains(&numbers)).then(|| match written[0] {
            _ if self.typed_in.twice.contains(&numbers) => {
                self.opaque("two samples with the same counts", Span::default(), &[numbers])
            }
            // What it is computed from would pass for fixed.
            None if !is_stated => self.opaque("a count that is computed from constants", Span::default(), &[numbers]),
            _ => observed(t, TRIALS, Span::default(), numbers),
        })
    }

    /// The same for typed-in numbers of successes and of failures. Both are observations, and only their sum is fixed.
    pub(super) fn typed_in_outcomes(&self, successes: Term, failures: Term) -> Option<Term> {
        let t = self.t;
        let written = [successes, failures].map(|count| self.typed_in_successes(count));
        let [k, rest] = [written[0].unwrap_or(successes), written[1].unwrap_or(failures)];
        t.as_int(k).and(t.as_int(rest))?;
        let numbers = t.tuple(&[k, t.add(k, rest)]);
        self.typed_in.with_failures.borrow_mut().insert(numbers);
        let counts = t.tuple(&[written[1].map_or(k, |_| successes), t.add(k, rest)]);
        Some(self.typed_in_counts(counts, false).unwrap_or(numbers))
    }

    /// An argument of a word about samples, where a pair of typed-in counts is one sample.
    pub(super) fn as_sample(&mut self, value: Term) -> Term {
        let t = self.t;
        let Some(sample) = self.typed_in_counts(value, self.typed_in.is_assuming) else { return value };
        let trials = t.args(t.args(sample)[0])[1];
        self.add_fact(t.equal(t.length(sample), trials), Span::default(), Basis::Derived);
        sample
    }

    /// What `sampled(sample, source, by=labels)` says of each level, where both vectors are typed in.
    pub(super) fn typed_in_levels(&mut self, sample: Term, source: Term, labels: Term, span: Span) -> Option<Term> {
        let (t, count) = (self.t, self.typed_in_values(sample)?.len());
        let is_label = |&label: &Term| t.as_text(label).is_some() || t.as_number(label).is_some();
        let labels = t.items(labels).filter(|all| all.len() == count && all.iter().all(is_label))?;
        let (mut seen, mut groups, mut statements) = (FxHashSet::default(), Vec::new(), Vec::new());
        for &level in labels.iter().filter(|&&level| seen.insert(level)) {
            let flags: Vec<Term> = labels.iter().map(|&label| (label == level).into()).collect();
            let mask = t.sequence(SequenceKind::Array, &flags);
            let group = if self.has_vectors() {
                self.keep_rows(sample, mask, span)
            } else {
                t.make(Head::Index, &[sample, mask])
            };
            let size = flags.iter().filter(|&&flag| flag == Term::TRUE).count();
            self.add_fact(t.equal(t.length(group), t.int(size as i64)), Span::default(), Basis::Derived);
            statements.push(t.statement(Word::Sampled, &[group, t.at_level(source, level)]));
            groups.push(group);
        }
        statements.extend((groups.len() > 1).then(|| t.statement(Word::Independent, &groups)));
        Some(t.and(&statements))
    }

    /// Whether a mask has a constant for each observation of a typed-in sample.
    pub(super) fn picks_typed_in(&self, sample: Term, mask: Term) -> bool {
        let flags = self.t.items(mask).filter(|_| !self.t.has(mask, Contents::VARIABLE));
        flags.zip(self.typed_in_values(sample)).is_some_and(|(flags, values)| flags.len() == values.len())
    }

    /// Each observation of a typed-in sample.
    pub(super) fn typed_in_values(&self, sample: Term) -> Option<Vec<Term>> {
        let t = self.t;
        let (Head::Observation(origin), &[numbers]) = t.view(sample) else { return None };
        let count = t.args(numbers).len() as i64;
        (origin.what == SAMPLE).then(|| (0..count).map(|at| t.make(Head::Index, &[sample, t.int(at)])).collect())
    }

    /// A number that is written at this place, as the observation that it is if a contract calls it a p-value.
    pub(super) fn typed_in_number(&self, number: Term, span: Span) -> Term {
        match self.typed_in.repeated.contains(&number) {
            true => observed(self.t, P_VALUE, Span::default(), number),
            false if self.typed_in.p_values.contains(&number) && span != Span::default() => {
                observed(self.t, P_VALUE, span, number)
            }
            false => number,
        }
    }

    /// The items of a list that is written here, with any 0 or 1 among typed-in p-values as one of them.
    pub(super) fn among_typed_in(&self, mut items: Vec<Term>, places: &[Expr]) -> Vec<Term> {
        let t = self.t;
        let is_typed_in = |&item: &Term| matches!(t.head(item), Head::Observation(origin) if origin.what == P_VALUE);
        if !self.typed_in.extremes.is_empty() && items.len() == places.len() && items.iter().any(is_typed_in) {
            let extremes = items.iter_mut().zip(places).filter(|(item, _)| self.typed_in.extremes.contains(item));
            extremes.for_each(|(item, place)| *item = observed(t, P_VALUE, place.span, *item));
        }
        items
    }

    /// Columns of constants beside typed-in samples are a table of data like one that is read.
    pub(super) fn typed_in_table(&self, columns: &[(Term, Term)]) -> Option<Term> {
        let t = self.t;
        let is_sample = |x: Term| matches!(t.head(x), Head::Observation(origin) if origin.what == SAMPLE);
        columns.iter().any(|column| is_sample(column.1)).then_some(())?;
        let cells = |&(name, values): &(Term, Term)| [name, if is_sample(values) { t.args(values)[0] } else { values }];
        let cells = t.tuple(&columns.iter().flat_map(cells).collect::<Vec<_>>());
        let table = observed(t, "a typed-in table", Span::default(), cells);
        (!t.has(cells, Contents::VARIABLE)).then(|| t.tabular(Tabular::Read, &[table]))
    }
}
