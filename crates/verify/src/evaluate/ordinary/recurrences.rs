//! What a loop with a known number of rounds computes, as a formula: sums, running maxima, and lists that it fills.

use statproof_core::Type;
use statproof_logic::term::{Contents, Fold, Head, Sort, SymbolKind, Term, Terms};

/// What each round does to a number or a truth value: it folds an item into it, and may then limit it.
struct Step {
    fold: Fold,
    item: Term,
    limit: Option<Term>,
}

impl Step {
    fn of(t: &Terms, start: Term, end: Term) -> Option<Self> {
        let by = |fold, item| Some(Self { fold, item, limit: None });
        let step = match t.view(end) {
            (head @ (Head::Least | Head::Greatest | Head::And | Head::Or), parts) => {
                let (own, others): (Vec<Term>, Vec<Term>) = parts.iter().partition(|&&part| t.mentions(part, start));
                let (fold, others) = (fold_of(head), t.rebuild(head, &others));
                match own[..] {
                    [only] if only == start => by(fold, others),
                    [inner] if Some(fold_of(t.head(inner))) == opposite(fold) => Self::of(t, start, inner)
                        .filter(|step| step.limit.is_none() && opposite(fold) == Some(step.fold))
                        .map(|step| Self { limit: Some(others), ..step }),
                    _ => None,
                }
            }
            (Head::Sum(_), _) => by(Fold::Sum, t.subtract(end, start)),
            (Head::If, &[condition, a, b]) if a == start || b == start => {
                let (guard, changed) = if b == start { (condition, a) } else { (t.not(condition), b) };
                // `if ... and x > best: best = x`
                let (own, guard): (Vec<Term>, Vec<Term>) =
                    t.conjuncts(guard).iter().partition(|&&part| t.mentions(part, start));
                let inner = t.choose(t.and(&own), changed, start);
                let step = (inner != end).then(|| Self::of(t, start, inner))?.filter(|step| step.limit.is_none())?;
                by(step.fold, t.when(t.and(&guard), step.item)?)
            }
            _ => None,
        }?;
        (!t.mentions(step.item, start)).then_some(step)
    }
}

fn fold_of(head: &Head) -> Fold {
    match head {
        Head::Least => Fold::Least,
        Head::Greatest => Fold::Greatest,
        Head::And => Fold::All,
        Head::Or => Fold::Any,
        _ => Fold::Sum,
    }
}

fn opposite(fold: Fold) -> Option<Fold> {
    [(Fold::Least, Fold::Greatest), (Fold::Greatest, Fold::Least)].iter().find(|pair| pair.0 == fold).map(|pair| pair.1)
}

/// One value that a loop changes: what it holds before the loop, and at the start and the end of the round at a position.
#[derive(Clone, Copy)]
pub(in crate::evaluate) struct Recurrence {
    pub before: Term,
    pub start: Term,
    pub end: Term,
    pub position: Term,
}

/// The value after all rounds, and formulas for what is read of it at the start of a round.
pub(super) struct Solution {
    pub last: Term,
    pub starts: Vec<(Term, Term)>,
}

impl Recurrence {
    /// A number or a truth value after all rounds.
    pub fn folded(self, t: &Terms) -> Option<Term> {
        let Self { before, start, end, position } = self;
        if end == start {
            return Some(before);
        }
        let Step { fold, item, limit } = Step::of(t, start, end)?;
        let folded = t.fold(fold, t.tuple(&[before, t.fold(fold, t.tuple(&[t.each(position, &[item])]))]));
        match limit {
            _ if fold == Fold::Sum && !t.sort(before).is_number() => None,
            Some(limit) if t.depends_on(limit, position) => None,
            Some(limit) => Some(t.choose(
                t.less(Term::ZERO, t.count(position)),
                t.fold(opposite(fold)?, t.tuple(&[limit, folded])),
                before,
            )),
            None => Some(folded),
        }
    }

    /// The same after the first so many rounds.
    fn after(self, t: &Terms, rounds: Term) -> Option<Term> {
        let (start, position) = (placeholder(t, self.start), t.make(Head::Position(t.serial()), &[rounds]));
        let end = t.substitute(self.end, &[(self.start, start), (self.position, position)]);
        let value = Self { start, end, position, ..self }.folded(t)?;
        // Of the greatest of no items nothing is known.
        let is_extreme = matches!(t.head(value), Head::Least | Head::Greatest);
        Some(if is_extreme { t.choose(t.less(Term::ZERO, rounds), value, self.before) } else { value })
    }

    pub(super) fn solve(self, t: &Terms) -> Option<Solution> {
        if matches!(t.type_of(self.start), Type::Sequence(..)) {
            return self.appending(t).or_else(|| self.storing(t));
        }
        // What each round sets anew is what the last one set.
        if !t.mentions(self.end, self.start) && !t.has(self.end, Contents::RETURNED | Contents::OPAQUE) {
            let set_in = |round| t.substitute(self.end, &[(self.position, round)]);
            let after =
                |rounds| t.choose(t.less(Term::ZERO, rounds), set_in(t.subtract(rounds, Term::ONE)), self.before);
            return Some(Solution {
                last: after(t.count(self.position)),
                starts: vec![(self.start, after(self.position))],
            });
        }
        Some(Solution { last: self.folded(t)?, starts: vec![(self.start, self.after(t, self.position)?)] })
    }

    /// The item that a round writes, where it may read the one that the round before wrote.
    fn written(self, t: &Terms, item: Term, previous: Term, first: Term) -> Option<Term> {
        let Self { start: list, position, .. } = self;
        if !t.mentions(item, list) {
            return Some(item);
        }
        let start = placeholder(t, previous);
        let item = Some(t.substitute(item, &[(previous, start)])).filter(|&item| !t.mentions(item, list))?;
        let is_later = [(t.less(Term::ZERO, position), Term::TRUE), (t.equal(position, Term::ZERO), Term::FALSE)];
        let (end, at_first) = (t.substitute(item, &is_later), |term| t.substitute(term, &[(position, Term::ZERO)]));
        // A first round that has no earlier item does what a later one would do after its own.
        let own = Step::of(t, start, end).filter(|step| opposite(step.fold).is_some() && t.is_single(step.item));
        let before = match own.map(|step| at_first(step.item)) {
            _ if end == item => first,
            Some(own) if t.substitute(at_first(end), &[(start, own)]) == at_first(item) => own,
            _ => return None,
        };
        Self { before, start, end, position }.after(t, t.add(position, Term::ONE))
    }

    fn appending(self, t: &Terms) -> Option<Solution> {
        let (Self { before, start, position, .. }, Type::Sequence(kind, _)) = (self, t.type_of(self.start)) else {
            return None;
        };
        let (mut items, mut starts) = (appended(t, start, self.end)?, Vec::new());
        if let [item] = items[..]
            && t.is_single(item)
        {
            let length = t.add(t.length(before), position);
            starts.push((t.length(start), length));
            let previous = t.item_within(start, t.subtract(length, Term::ONE));
            let first = t.item(before, t.subtract(t.length(before), Term::ONE));
            items[0] = self.written(t, t.substitute(item, &starts), previous, first)?;
        }
        let run = (!items.is_empty()).then(|| t.each(position, &items));
        let last = t.sequence(kind, &t.runs(before).into_iter().chain(run).collect::<Vec<_>>());
        (!t.mentions(last, start)).then_some(Solution { last, starts })
    }

    /// Each round stores at a place of its own.
    fn storing(self, t: &Terms) -> Option<Solution> {
        let Self { before, start, end, position } = self;
        let Type::Sequence(kind, _) = t.type_of(start) else { return None };
        let (place, stored) = store(t, start, end)?;
        let mut starts = vec![(t.length(start), t.length(before))];
        let [place, stored] = [place, stored].map(|term| t.substitute(term, &starts));
        t.inverted(place, position, position).filter(|_| !t.mentions(place, start))?;
        starts.push((t.item_within(start, place), t.item(before, place)));
        let in_round = |round: Term| t.substitute(place, &[(position, round)]);
        let previous = t.item_within(start, in_round(t.subtract(position, Term::ONE)));
        let stored = t.substitute(stored, &[(starts[1].0, t.item_within(before, place))]);
        let stored = self.written(t, stored, previous, t.item(before, in_round(t.int(-1))))?;
        let fills = t.length(before) == t.count(position) && t.permutes(place, position);
        if fills && place == position {
            return Some(Solution { last: t.sequence(kind, &[t.each(position, &[stored])]), starts });
        }
        let last = t.listing(kind, t.length(before), |at| {
            let round = t.inverted(place, position, at).unwrap_or(at);
            let is_stored = if fills { Term::TRUE } else { t.is_in_range(round, t.count(position)) };
            t.choose(is_stored, t.substitute(stored, &[(position, round)]), t.item_within(before, at))
        });
        Some(Solution { last, starts })
    }
}

/// Stands for a value that depends on the position, where that dependence must not be followed.
fn placeholder(t: &Terms, value: Term) -> Term {
    let of = if t.sort(value) == Sort::Unknown { Type::Real } else { t.type_of(value) };
    t.symbol(&format!("earlier#{}", t.serial()), SymbolKind::Input, Some(of))
}

/// The one place at which two lists may differ, and what the later holds there.
fn store(t: &Terms, start: Term, end: Term) -> Option<(Term, Term)> {
    if let (Head::If, &[condition, a, b]) = t.view(end) {
        let (place, stored) = store(t, start, if a == start { b } else { a })?;
        let kept = t.item_within(start, place);
        return (a == start || b == start).then(|| {
            if a == start {
                (place, t.choose(condition, kept, stored))
            } else {
                (place, t.choose(condition, stored, kept))
            }
        });
    }
    let (other, item) = t.only_run(end).filter(|run| t.count(run.0) == t.length(start))?;
    let (is_here, place) = t.single_place(item, other)?;
    let [kept, stored] = [Term::FALSE, Term::TRUE].map(|holds| t.substitute(item, &[(is_here, holds)]));
    (kept == t.item_within(start, other)).then(|| (place, t.substitute(stored, &[(other, place)])))
}

fn appended(t: &Terms, start: Term, end: Term) -> Option<Vec<Term>> {
    match t.view(end) {
        _ if end == start => Some(Vec::new()),
        (Head::If, &[condition, a, b]) => {
            let under = |guard, side| Some(appended(t, start, side)?.into_iter().filter_map(move |x| t.when(guard, x)));
            Some(under(condition, a)?.chain(under(t.not(condition), b)?).collect())
        }
        (Head::Sequence(_), items) => items.strip_prefix(&t.runs(start)[..]).map(<[Term]>::to_vec),
        _ => None,
    }
}
