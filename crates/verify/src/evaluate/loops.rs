//! Loops. What is concrete is unrolled; any other loop is run once, at a position that stands for every round.

use statproof_core::{Expr, Loop, LoopHead, SequenceKind, Span, Stmt};
use statproof_logic::term::{Contents, Fold, Head, Term};
use statproof_logic::trace::{Basis, ObligationKind};

use super::ordinary::has_contract;
use super::state::{Cell, ExitKind, State};
use super::{Evaluator, OpenLoop};

/// A range or a `while` with more rounds than this is not unrolled.
pub(super) const MAX_ROUNDS: usize = 500;
/// The same where nothing is to be proved, and the number of rounds is all that matters.
const MAX_PLAIN_ROUNDS: usize = 8;
/// A `while` is unrolled for at most this many rounds whose end the data decide.
const MAX_UNDECIDED_ROUNDS: usize = 32;

const CHANGES_ITS_ITEMS: &str = "this loop may change what it goes through";

/// A cell that a round of a loop changes.
struct Carried {
    cell: Cell,
    before: Option<Term>,
    /// Stands for its value, or for a list's items so far, at the start of a round.
    start: Term,
}

impl Evaluator<'_> {
    pub(super) fn run_loop(&mut self, repeat: &Loop, span: Span) {
        let first_exit = self.exits.len();
        let mut walked = Vec::new();
        match &repeat.head {
            LoopHead::While(condition) => self.repeating(span, |this| this.run_while(condition, repeat, span)),
            LoopHead::For(pattern, over) => {
                let over = self.eval(over);
                self.require_finite(over, span);
                self.require_items(over, span);
                self.with_items_of(over, span, |this, items| {
                    walked.extend(items);
                    let items = if this.for_with_invariant(repeat, over, items, span) { &[] } else { items };
                    this.expect_changes(items, pattern, &repeat.body);
                    this.flat_map(items, span, &mut |this, item| {
                        this.assign(pattern, item, span);
                        this.round(&repeat.body);
                        Vec::new()
                    })
                });
            }
        }
        // An `else` may itself leave an enclosing loop.
        let breaks: Vec<_> = self.exits.extract_if(first_exit.., |exit| exit.kind == ExitKind::Break).collect();
        self.depth += usize::from(!breaks.is_empty());
        self.block(&repeat.otherwise);
        self.depth -= usize::from(!breaks.is_empty());
        for exit in breaks.into_iter().rev() {
            self.merge(exit.state, Term::NOTHING, Term::NOTHING);
        }
        if let LoopHead::For(variable, _) = &repeat.head {
            self.clear_if_no_round(variable, &walked, span);
        }
    }

    pub(super) fn max_rounds(&self) -> usize {
        if self.lenient { MAX_PLAIN_ROUNDS } else { MAX_ROUNDS }
    }

    /// Hands the items of a value to `run`. They are taken at the start, so `run` must leave them alone.
    pub(super) fn with_items_of(
        &mut self,
        over: Term,
        span: Span,
        mut run: impl FnMut(&mut Self, &[Term]) -> Vec<Term>,
    ) -> Vec<Term> {
        let items = self.iterate(over, span);
        let content = self.load(over);
        if self.shown_by(over).is_some() && self.t.items(content).is_some() {
            return self.with_entries_in_turn(over, items.len(), span, run);
        }
        let watch = self.new_cell(None);
        self.state.set(watch, Some(over));
        let first_write = self.cells.writes.len();
        let results = run(self, &items);
        let is_listed = matches!(self.t.head(content), Head::Sequence(_));
        let was_spoiled = self.cells.writes[first_write..].iter().any(|write| write.cell == watch);
        if was_spoiled && (self.ordinary.is_unit || !self.trace.history.is_empty())
            || is_listed && self.state.is_alive() && self.load(over) != content
        {
            self.gap(span, CHANGES_ITS_ITEMS);
        }
        self.state.set(watch, None);
        results
    }

    /// A round may store into the mapping that it goes through, so each entry is read when its turn comes.
    fn with_entries_in_turn(
        &mut self,
        view: Term,
        count: usize,
        span: Span,
        mut run: impl FnMut(&mut Self, &[Term]) -> Vec<Term>,
    ) -> Vec<Term> {
        let (mut content, mut mapping) = (self.load(view), self.shown_by(view));
        let mut results = Vec::new();
        for at in 0..count {
            if self.state.is_alive() && self.shown_by(view) != mapping {
                (content, mapping) = (self.load(view), self.shown_by(view));
            }
            match self.t.items(content).filter(|items| items.len() == count) {
                Some(items) => results.extend(run(self, &items[at..=at])),
                None => self.gap(span, CHANGES_ITS_ITEMS),
            }
        }
        results
    }

    pub(super) fn round(&mut self, body: &[Stmt]) {
        let first_exit = self.exits.len();
        self.block(body);
        self.collect_exits(ExitKind::Continue, first_exit, Term::NOTHING);
    }

    fn run_while(&mut self, condition: &Expr, repeat: &Loop, span: Span) {
        let body = &repeat.body;
        let (mark, before) = (self.mark(), self.state.clone());
        let is_endless = matches!(condition.kind, statproof_core::ExprKind::Bool(true));
        for _ in 0..if has_contract(repeat) && !self.specifying { 0 } else { self.max_rounds() } {
            let undecided = self.state.path.len().saturating_sub(before.path.len());
            match self.condition(condition) {
                _ if !self.state.is_alive() => return,
                Term::FALSE => return,
                Term::TRUE if undecided <= if is_endless { 0 } else { MAX_UNDECIDED_ROUNDS } => self.round(body),
                // Going on while a p-value is large is leaving the loop where it is not.
                goes_on
                    if self.t.has(goes_on, Contents::TEST)
                        && !self.lenient
                        && repeat.otherwise.is_empty()
                        && undecided <= MAX_UNDECIDED_ROUNDS =>
                {
                    self.branch(goes_on, &mut |this, holds| {
                        if !holds {
                            this.leave(ExitKind::Break, Term::NOTHING);
                        }
                        Term::NOTHING
                    });
                    self.round(body);
                }
                _ => break,
            }
        }
        self.rewind(mark, &before);
        if self.while_with_invariant(repeat, span) {
            return;
        }
        let rounds = self.opaque("the number of rounds of this loop", span, &[]);
        self.require_safe(ObligationKind::Termination, self.t.truth(rounds), span);
        let position = self.t.make(Head::Position(0), &[rounds]);
        let mut ends = Term::FALSE;
        self.open_loop(position, span, &mut |this| {
            let goes_on = this.condition(condition);
            this.branch(goes_on, &mut |this, holds| {
                if holds {
                    this.round(body);
                }
                Term::NOTHING
            });
            ends = this.t.not(goes_on);
            Vec::new()
        });
        if let Some(open) = self.record.loops.last_mut().filter(|open| open.position == position) {
            open.stop = self.t.or(&[open.stop, ends]);
        }
    }

    /// Runs `body` on each item, and joins the items that it gives.
    pub(super) fn flat_map(
        &mut self,
        items: &[Term],
        span: Span,
        body: &mut dyn FnMut(&mut Self, Term) -> Vec<Term>,
    ) -> Vec<Term> {
        self.repeating(span, |this| this.rounds(items, span, body))
    }

    fn rounds(&mut self, items: &[Term], span: Span, body: &mut dyn FnMut(&mut Self, Term) -> Vec<Term>) -> Vec<Term> {
        let t = self.t;
        let mut all = Vec::new();
        let started = t.work();
        for (at, &item) in items.iter().enumerate() {
            if !self.state.is_alive() || t.exhausted() {
                break;
            }
            if let Some(rest) = self.rolled_up(&items[at..], t.work() - started) {
                all.extend(self.rounds(&[rest], span, body));
                break;
            }
            all.extend(match t.view(item) {
                (Head::When, &[guard, inner]) => {
                    self.items_where(guard, &mut |this| this.flat_map(&[inner], span, body))
                }
                (Head::Each, [bound, inner @ ..]) => {
                    let position = match self.positions.contains(bound) {
                        true => t.make(Head::Position(t.serial()), &[t.count(*bound)]),
                        false => *bound,
                    };
                    let inner: Vec<Term> = inner.iter().map(|&x| t.substitute(x, &[(*bound, position)])).collect();
                    self.open_loop(position, span, &mut |this| this.flat_map(&inner, span, body))
                }
                _ => body(self, item),
            });
        }
        all
    }

    /// The items that `body` gives, present only where the condition holds.
    pub(super) fn items_where(&mut self, condition: Term, body: &mut dyn FnMut(&mut Self) -> Vec<Term>) -> Vec<Term> {
        let mut items = Vec::new();
        self.branch(condition, &mut |this, holds| {
            if holds {
                items = body(this);
            }
            Term::NOTHING
        });
        items.into_iter().filter_map(|item| self.t.when(condition, item)).collect()
    }

    /// Runs a round at an arbitrary position, from a state in which nothing is known of what rounds change.
    pub(super) fn open_loop(
        &mut self,
        position: Term,
        span: Span,
        round: &mut dyn FnMut(&mut Self) -> Vec<Term>,
    ) -> Vec<Term> {
        let t = self.t;
        let (mark, before, first_exit) = (self.mark(), self.state.clone(), self.exits.len());
        let (cells, frames, first_fact) = (self.cells.owners.len() as Cell, self.frames.len(), self.trace.facts.len());
        let first_obligation = self.trace.obligations.len();
        self.positions.push(position);
        let expected = std::mem::take(&mut self.cells.expected_changes);
        let mut is_guess = !expected.is_empty();
        let mut carried: Vec<Carried> = expected.into_iter().map(|cell| self.carry(cell, span)).collect();
        let items = loop {
            for Carried { cell, before, start } in &carried {
                let list = before.and_then(|before| self.list_kind(before));
                self.state.set(*cell, Some(list.map_or(*start, |kind| t.sequence(kind, &[*start]))));
            }
            let first_write = self.cells.writes.len();
            let items = self.repeating(span, &mut *round);
            let mut changed: Vec<Cell> = self.cells.writes[first_write..].iter().map(|write| write.cell).collect();
            changed
                .retain(|&cell| cell < cells || self.cells.owners[cell as usize].is_some_and(|frame| frame < frames));
            let guessed = carried.len();
            if std::mem::take(&mut is_guess) {
                carried.retain(|known| changed.contains(&known.cell));
            }
            changed.retain(|&cell| carried.iter().all(|known| known.cell != cell));
            changed.sort_unstable();
            changed.dedup();
            if changed.is_empty() && carried.len() == guessed || t.exhausted() {
                break items.into_iter().map(|item| self.snapshot(item, cells)).collect::<Vec<_>>();
            }
            self.rewind(mark, &before);
            carried.extend(changed.into_iter().map(|cell| self.carry(cell, span)));
        };
        self.positions.pop();
        // What a call in a round promises is not promised where there is no round.
        let derived = self.trace.facts[first_fact..].iter_mut().filter(|fact| fact.basis == Basis::Derived);
        for fact in derived.filter(|fact| !t.has(fact.term, Contents::STATEMENT)) {
            fact.guard = t.and(&[fact.guard, t.less(position, t.count(position))]);
        }
        if self.exits.len() > first_exit {
            // What is assumed in a round is not assumed of the rounds that are never reached.
            let reached = t.truth(self.opaque("whether a round of this loop is reached", span, &[position]));
            let assumed = self.trace.facts[first_fact..]
                .iter_mut()
                .filter(|fact| fact.basis != Basis::Derived && t.mentions(fact.term, position));
            assumed.for_each(|fact| fact.guard = t.and(&[fact.guard, reached]));
        }
        self.close_loop(position, &carried, before, first_exit, cells, span);
        if let Some(open) = self.record.loops.last().filter(|open| open.stop != Term::FALSE && !self.ordinary.is_unit) {
            // Earlier rounds decide whether the claims of a later one are made.
            let reached = t.truth(self.apply("reached", &[position, t.tuple(&[t.each(position, &[open.stop])])]));
            for claim in self.trace.obligations[first_obligation..].iter_mut() {
                if claim.kind == ObligationKind::Claim && t.has(claim.goal, Contents::STATEMENT) {
                    (claim.path, claim.incidental) = (t.and(&[claim.path, reached]), false);
                }
            }
        }
        if items.is_empty() { items } else { vec![t.each(position, &items)] }
    }

    /// What one round puts into a list. An object that is older than the loop is shared by all rounds, and stays one.
    fn snapshot(&self, value: Term, first_cell: Cell) -> Term {
        self.resolve_from(value, if self.lenient { 0 } else { first_cell })
    }

    fn list_kind(&self, value: Term) -> Option<SequenceKind> {
        if let Head::Sequence(kind) = self.t.head(value) { Some(*kind) } else { None }
    }

    fn carry(&self, cell: Cell, span: Span) -> Carried {
        // R's loops start their results from `NULL`.
        let empty = |value| {
            if value == Term::NOTHING && self.has_vectors() { self.t.sequence(SequenceKind::Array, &[]) } else { value }
        };
        let before = self.state.get(cell).map(empty);
        let value = self.opaque(super::CARRIED, span, before.as_slice());
        if before.and_then(|before| self.list_kind(before)).is_none() {
            return Carried { cell, before, start: before.and_then(|x| self.growing(x, value)).unwrap_or(value) };
        }
        let earlier = self.t.make(Head::Position(0), &[self.t.length(value)]);
        Carried { cell, before, start: self.t.each(earlier, &[self.t.make(Head::Index, &[value, earlier])]) }
    }

    /// Sums up the rounds in the state after the loop, and in each way of leaving it early.
    fn close_loop(
        &mut self,
        position: Term,
        carried: &[Carried],
        before: State,
        first_exit: usize,
        first_cell: Cell,
        span: Span,
    ) {
        let t = self.t;
        let exits = self.exits.split_off(first_exit);
        let taken = |state: &State| t.and(&state.path[before.path.len().min(state.path.len())..]);
        let stop = t.or(&exits.iter().map(|exit| taken(&exit.state)).collect::<Vec<_>>());
        let step = |known: &Carried| Some((known.start, self.resolve(self.state.get(known.cell)?)));
        self.record.loops.push(OpenLoop {
            position,
            stop,
            steps: carried.iter().filter_map(step).collect(),
            span: self.placed(span),
        });
        let in_some_round = |value: Term| t.tuple(&[t.each(position, &[value])]);

        let mut ends: Vec<Vec<Term>> = vec![Vec::new(); carried.len()];
        let (mut returned, mut rebound) = (Vec::new(), Vec::new());
        let last = self.state.clone();
        for (state, value) in exits.iter().map(|exit| (&exit.state, exit.value)).chain([(&last, Term::NOTHING)]) {
            self.state = state.clone();
            returned.push(self.snapshot(value, first_cell));
            for (values, known) in ends.iter_mut().zip(carried) {
                let is_list = known.before.is_some_and(|x| self.list_kind(x).is_some() || self.growing(x, x).is_some());
                rebound.extend(state.get(known.cell).filter(|&x| {
                    matches!(t.head(x), Head::Reference(cell) if *cell < first_cell) && Some(x) != known.before
                }));
                values.extend(
                    state.get(known.cell).map(|x| if is_list { self.snapshot(x, first_cell) } else { self.resolve(x) }),
                );
            }
        }
        self.state = before.clone();
        for (known, values) in carried.iter().zip(&ends) {
            let exact = values
                .last()
                .filter(|_| exits.is_empty())
                .and_then(|&end| self.accumulated(known.before?, known.start, position, end));
            let parts: Vec<Term> =
                known.before.into_iter().chain(values.iter().map(|&end| in_some_round(end))).collect();
            let parts = [parts, vec![in_some_round(stop)]].concat();
            let left = || {
                let rounds = values.iter().map(|&end| t.each(position, &[end]));
                self.one_of(
                    self.holder("what this loop leaves behind", span, &parts),
                    &known.before.into_iter().chain(rounds).collect::<Vec<_>>(),
                )
            };
            self.write(known.cell, exact.unwrap_or_else(left));
        }
        // A variable that is no longer followed may now name these objects.
        rebound.retain(|&object| !self.is_table(self.load(object)) && !self.follows_items());
        self.spoil(&rebound, "an object that this loop gives another name", span);
        for (at, (exit, value)) in exits.iter().zip(returned).enumerate() {
            let mut happens = t.fold(Fold::Any, in_some_round(taken(&exit.state)));
            if at + 1 < exits.len() {
                // Which exit comes first is not known.
                happens = t.and(&[happens, t.truth(self.opaque("which round ends this loop", span, &[]))]);
            }
            let varies = t.free_positions(value).contains(&position);
            let value = if varies {
                let last = t.when(taken(&exit.state), value).unwrap_or(value);
                self.one_of(
                    self.holder("the round that ends this loop", span, &[in_some_round(value)]),
                    &[t.each(position, &[last])],
                )
            } else {
                value
            };
            self.branch(happens, &mut |this, holds| {
                if holds {
                    this.leave(exit.kind, value);
                }
                Term::NOTHING
            });
        }
    }
}
