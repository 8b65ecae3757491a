//! The history `st`, the p-values composed from it, and beliefs.
//!
//! `!st` is read off the trace, newest test first. Unless the contract says that it starts empty, it ends in a run
//! of earlier tests about which nothing is known.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use statproof_core::{Argument, Contract, Expr, ExprKind, Function, Span, Type, Word, written_name};
use statproof_logic::term::{Contents, Head, Sort, SymbolKind, Term};
use statproof_logic::trace::{Basis, EventKind};

use super::{chain, data, form};
use crate::evaluate::Evaluator;
use crate::statwhy::{Equation, Why};

/// The entries of one history.
#[derive(Default)]
pub struct Index {
    /// The condition under which each is there, and its p-value.
    by_formula: FxHashMap<Term, Vec<[Term; 2]>>,
    has_earlier: bool,
}

/// What `compose_pvs` makes of a formula.
#[derive(Clone, Copy)]
pub struct Composed {
    formula: Term,
    value: Term,
    /// Whether it is `Eq` rather than `Leq`.
    is_exact: Term,
    /// Whether every part of the formula was tested.
    is_tested: Term,
    untested: Option<Term>,
}

impl Evaluator<'_> {
    fn earlier_tests(&self) -> Term {
        self.t.length(self.t.symbol("!st", SymbolKind::Input, None))
    }

    pub(super) fn history(&mut self) -> Term {
        self.dialect.promised.unwrap_or_else(|| self.history_of(self.trace.history.len()))
    }

    /// The value of `old !st`, if that is the call.
    pub(in crate::evaluate) fn old_history(&mut self, callee: &Expr, arguments: &[Argument]) -> Option<Term> {
        let is = |expr: &Expr, wanted: &str| matches!(&expr.kind, ExprKind::Var(name) if name == wanted);
        let (ExprKind::Word(Word::Old), [argument]) = (&callee.kind, arguments) else { return None };
        let ExprKind::Call(read, cell) = &argument.value.kind else { return None };
        (is(read, "!") && is(&cell[0].value, "st")).then(|| self.history_of(self.dialect.entry))
    }

    fn history_of(&mut self, events: usize) -> Term {
        let t = self.t;
        if self.record.dialect.facts_seen < self.trace.facts.len() && !self.record.dialect.starts_empty {
            let empty = t.equal(self.earlier_tests(), Term::ZERO);
            let new = &self.trace.facts[self.record.dialect.facts_seen..];
            self.record.dialect.starts_empty =
                new.iter().any(|x| x.guard == Term::TRUE && t.conjuncts(x.term).contains(&empty));
            self.record.dialect.facts_seen = self.trace.facts.len();
        }
        let (events, starts_empty) = (&self.trace.history[..events], self.record.dialect.starts_empty);
        let signature =
            events.iter().flat_map(|event| [self.event_key(&event.kind), event.path]).chain([starts_empty.into()]);
        let signature = t.tuple(&signature.collect::<Vec<_>>());
        if let Some(&history) = self.dialect.histories.get(&signature) {
            return history;
        }
        let mut items = Vec::new();
        for event in events.iter().rev() {
            let entries = self.dialect.entries.get(&self.event_key(&event.kind)).into_iter().flatten();
            let present = entries.filter_map(|&entry| t.when(event.path, entry));
            items.extend(present.map(|item| event.positions.iter().rfold(item, |item, &at| t.each(at, &[item]))));
        }
        items.extend((!starts_empty).then(|| self.earlier_entries()));
        *self.dialect.histories.entry(signature).or_insert(chain(t, &items))
    }

    fn earlier_entries(&self) -> Term {
        let (t, count) = (self.t, self.earlier_tests());
        let position = t.make(Head::Position(0), &[count]);
        t.each(position, &[t.make(Head::Index, &[t.args(count)[0], position])])
    }

    fn event_key(&self, event: &EventKind) -> Term {
        match *event {
            EventKind::Test { test, tail } => self.t.p_value(test, tail, 0),
            EventKind::Reported { hypothesis, carrier } => self.t.tuple(&[hypothesis, carrier]),
        }
    }

    /// Adds an event, with the `(name, formula, p-value)` entries that it puts in `!st`.
    pub(super) fn add_entries(&mut self, event: EventKind, entries: Vec<Term>, callee: &str, span: Span) {
        self.dialect.entries.insert(self.event_key(&event), entries);
        self.add_event(event, callee, span);
    }

    /// Whether the unit has added to `!st`. A contract need not tell all of that, so its calls are inlined.
    pub(in crate::evaluate) fn has_entries(&self) -> bool {
        self.trace.history.iter().any(|event| self.dialect.entries.contains_key(&self.event_key(&event.kind)))
    }

    /// `None` where the entries cannot be listed.
    fn indexed(&mut self, history: Term) -> Option<Rc<Index>> {
        let t = self.t;
        if let Some(index) = self.dialect.indices.get(&history) {
            return Some(index.clone());
        }
        let (earlier, mut index) = (t.args(self.earlier_entries())[1], Index::default());
        for piece in t.pieces(history)? {
            match t.items(piece.value) {
                _ if piece.value == earlier => index.has_earlier = true,
                Some(&[_, formula, p]) if piece.positions.is_empty() && !t.has(formula, Contents::IF) => {
                    index.by_formula.entry(formula).or_default().push([piece.guard, p]);
                }
                _ => return None,
            }
        }
        Some(self.dialect.indices.entry(history).or_insert(Rc::new(index)).clone())
    }

    /// A p-value's number, and whether it is exact. The paper writes a bare number for `Eq`.
    fn unwrapped(&self, p: Term) -> (Term, Term) {
        let t = self.t;
        let value = t.on_branches(p, &|p| if let ("Eq" | "Leq", &[value]) = form(t, p) { value } else { p });
        (value, t.on_branches(p, &|p| (form(t, p).0 != "Leq").into()))
    }

    fn wrapped(&self, composed: &Composed) -> Term {
        let t = self.t;
        let under = |name| data(t, name, &[composed.value]);
        if composed.is_exact == Term::TRUE {
            under("Eq")
        } else {
            t.choose(composed.is_exact, under("Eq"), under("Leq"))
        }
    }

    /// `None` where nothing is known of the history.
    fn composed(&mut self, formula: Term, history: Term, span: Span) -> Option<Composed> {
        let t = self.t;
        let index = self.indexed(history).filter(|index| !index.has_earlier || !index.by_formula.is_empty())?;
        if index.has_earlier
            && !self.record.dialect.demands.iter().any(|demand| matches!(demand.why, Why::EmptyHistory))
        {
            let written = data(t, "is_empty", &[data(t, "!st", &[])]);
            self.demand(Why::EmptyHistory, t.equal(self.earlier_tests(), Term::ZERO), written, span);
        }
        Some(self.compose(formula, &index))
    }

    fn compose(&self, formula: Term, index: &Index) -> Composed {
        let t = self.t;
        t.spend(1);
        let entries = index.by_formula.get(&formula).map_or(&[][..], Vec::as_slice);
        if let [[Term::TRUE, p]] = *entries {
            let (value, is_exact) = self.unwrapped(p);
            return Composed { formula, value, is_exact, is_tested: Term::TRUE, untested: None };
        }
        let each =
            |part: &dyn Fn(Term, Term) -> Term| entries.iter().map(|&[guard, p]| part(guard, p)).collect::<Vec<_>>();
        let occurs = t.or(&each(&|guard, _| guard));
        let is_single = t.at_most(t.sum(&each(&|guard, _| t.choose(guard, Term::ONE, Term::ZERO))), Term::ONE);
        let own = Composed {
            formula,
            value: t.sum(&each(&|guard, p| t.choose(guard, self.unwrapped(p).0, Term::ZERO))),
            is_exact: t.and(&[is_single, t.and(&each(&|guard, p| t.implies(guard, self.unwrapped(p).1)))]),
            is_tested: occurs,
            untested: entries.is_empty().then_some(formula),
        };
        match (t.view(formula), form(t, formula)) {
            _ if occurs == Term::TRUE || t.exhausted() => own,
            ((Head::If, &[condition, a, b]), _) => {
                self.either(condition, self.compose(a, index), self.compose(b, index), formula)
            }
            (_, (connective @ ("Disj" | "Conj"), &[a, b])) => {
                let (a, b) = (self.compose(a, index), self.compose(b, index));
                let value = if connective == "Disj" { t.add(a.value, b.value) } else { t.least(&[a.value, b.value]) };
                let (is_tested, untested) =
                    (t.and(&[a.is_tested, b.is_tested]), own.untested.and(a.untested.or(b.untested)));
                let by_parts = Composed { formula, value, is_exact: Term::FALSE, is_tested, untested };
                Composed { untested, ..self.either(occurs, own, by_parts, formula) }
            }
            (_, ("Not" | "Impl" | "Equiv" | "Know" | "StatTau" | "StatB", _)) => {
                Composed { value: t.choose(occurs, own.value, t.int(-1000)), ..own }
            }
            _ => own,
        }
    }

    fn either(&self, condition: Term, a: Composed, b: Composed, formula: Term) -> Composed {
        let pick = |x, y| self.t.choose(condition, x, y);
        let (value, is_exact, is_tested) =
            (pick(a.value, b.value), pick(a.is_exact, b.is_exact), pick(a.is_tested, b.is_tested));
        Composed { formula, value, is_exact, is_tested, untested: a.untested.or(b.untested) }
    }

    pub(super) fn compose_pvs(&mut self, formula: Term, history: Term, span: Span) -> Term {
        self.dialect.last_composed = self.composed(formula, history, span);
        self.dialect.last_composed.map_or_else(|| self.apply("compose_pvs", &[formula, history]), |x| self.wrapped(&x))
    }

    /// The equalities that mean more here than elsewhere: with a composed p-value, and of a history with `Nil` or a shorter one.
    pub(in crate::evaluate) fn statwhy_equality(&mut self, a: Term, b: Term, span: Span) -> Option<Term> {
        let t = self.t;
        if let Some(composed) = self.dialect.last_composed.take()
            && let wrapped = self.wrapped(&composed)
            && (wrapped == a || wrapped == b)
        {
            return Some(self.equation(t.equal(a, b), if wrapped == a { b } else { a }, &composed, span));
        }
        let is_open = |list| matches!(t.head(list), Head::Sequence(_)) && t.items(list).is_none();
        let equally_long = (is_open(a) || is_open(b)).then(|| t.equal(t.length(a), t.length(b)))?;
        ([a, b].contains(&chain(t, &[])) || equally_long == Term::FALSE).then_some(equally_long)
    }

    /// An atom defined as the condition. A false condition would otherwise swallow the goals beside it.
    fn equation(&mut self, condition: Term, claimed: Term, composed: &Composed, span: Span) -> Term {
        let t = self.t;
        if condition == Term::TRUE || t.has(condition, Contents::BOUND | Contents::POSITION) {
            return condition;
        }
        let atom = t.make(Head::Returned(self.origin("compose_pvs", span), Some(Type::Bool)), &[]);
        self.add_fact(t.iff(atom, condition), span, Basis::Derived);
        let (formula, untested) = (composed.formula, composed.untested);
        let equation = Equation { condition, formula, claimed, composed: self.wrapped(composed), untested, span };
        self.record.dialect.equations.entry(atom).or_insert(equation);
        atom
    }

    fn reaches(&self, p: Term, composed: &Composed) -> Term {
        let t = self.t;
        let (claimed, is_exact) = self.unwrapped(p);
        if claimed == composed.value {
            return t.implies(is_exact, composed.is_exact);
        }
        t.choose_truth(
            is_exact,
            t.and(&[composed.is_exact, t.equal(claimed, composed.value)]),
            t.at_most(composed.value, claimed),
        )
    }

    /// `StatTau p formula`
    pub(super) fn by_history(&mut self, p: Term, formula: Term, history: Term, span: Span) -> Term {
        match self.composed(formula, history, span) {
            Some(composed) => self.reaches(p, &composed),
            None => self.t.truth(self.apply("StatTau", &[p, formula, history])),
        }
    }

    /// `StatB p formula`. The published rules also ask for the very value that `compose_pvs` gives.
    pub(super) fn belief(&mut self, p: Term, formula: Term, history: Term, span: Span) -> Term {
        let t = self.t;
        let (hypothesis, value) = (self.meaning(formula, history, span), self.unwrapped(p).0);
        let value = if t.sort(value) == Sort::Other {
            self.opaque("a p-value that is not a number", span, &[value])
        } else {
            value
        };
        let belief = t.statement(Word::Belief, &[hypothesis, value]);
        if self.dialect.promised.is_some() {
            self.dialect.promised_beliefs.insert(belief, [formula, p]);
        }
        self.record.dialect.places.push((belief, span));
        let published = (!self.dialect.is_calibrated).then(|| self.composed(formula, history, span)).flatten();
        let Some(composed) = published else { return belief };
        let bound = t.choose(composed.is_tested, composed.value, Term::ONE);
        self.trace.composed.insert((hypothesis, self.trace.history.len()), bound);
        let condition = t.or(&[self.reaches(p, &composed), hypothesis]);
        t.and(&[belief, self.equation(condition, p, &composed, span)])
    }

    /// What a callee's contract gives. A trusted command's may say what it adds to `!st`, or what it makes believed.
    pub(in crate::evaluate) fn promises(
        &mut self,
        function: &Function,
        contract: &Contract,
        result: Term,
        span: Span,
    ) -> Vec<Term> {
        let t = self.t;
        let is_command = function.body.is_none() && self.program.language.uses_statwhy() && !self.specifying;
        let after = is_command.then(|| t.symbol(&format!("!st#{}", t.serial()), SymbolKind::Input, None));
        let outer = (self.dialect.entry, self.dialect.promised);
        (self.dialect.entry, self.dialect.promised) = (self.trace.history.len(), after);
        let mut facts: Vec<Term> =
            self.postconditions(contract, result, span).into_iter().map(|clause| clause.0).collect();
        (self.dialect.entry, self.dialect.promised) = outer;
        let Some(after) = after else { return facts };

        let (name, before) = (written_name(&function.name), self.history());
        let (mut entries, mut believed) = (Vec::new(), Vec::new());
        facts = facts.iter().flat_map(|&fact| t.conjuncts(fact)).collect();
        for fact in facts.extract_if(.., |fact| t.mentions(*fact, after)) {
            let added = match *t.args(fact) {
                [a, b] if *t.head(fact) == Head::Equal => self.added_entries(if a == after { b } else { a }, before),
                _ => None,
            };
            entries.extend(added.unwrap_or_default());
            if added.is_none()
                && !t
                    .find(&[fact], Contents::INPUT, |head| *head == Head::Equal)
                    .iter()
                    .all(|x| !t.args(*x).contains(&after))
            {
                self.gap(span, format!("what `{name}` adds to the history is not understood"));
            }
        }
        for fact in &facts {
            believed.extend(
                self.dialect.promised_beliefs.get(fact).map(|&[formula, p]| t.tuple(&[t.text(name), formula, p])),
            );
        }
        let is_listed = !entries.is_empty();
        for entry in if is_listed { entries } else { believed }.into_iter().rev() {
            let &[_, formula, p] = t.args(entry) else { continue };
            let (hypothesis, carrier) = (self.meaning(formula, before, span), self.unwrapped(p).0);
            self.add_entries(EventKind::Reported { hypothesis, carrier }, vec![entry], name, span);
            let belief = t.statement(Word::Belief, &[hypothesis, carrier]);
            facts.extend((!facts.contains(&belief)).then_some(belief));
        }
        facts
    }
}

impl<'a> Evaluator<'a> {
    /// The entries that one history has in front of, or behind, another.
    fn added_entries(&self, after: Term, before: Term) -> Option<&'a [Term]> {
        let t = self.t;
        let (Head::Sequence(_), items) = t.view(after) else { return None };
        let added = items.strip_suffix(t.args(before)).or_else(|| items.strip_prefix(t.args(before)))?;
        added.iter().all(|&entry| t.items(entry).is_some_and(|parts| parts.len() == 3)).then_some(added)
    }
}
