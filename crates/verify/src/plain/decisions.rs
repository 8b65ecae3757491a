//! Turns comparisons into claims: `p < alpha` says that the test's hypothesis is believed at that level.

use rustc_hash::FxHashSet;
use statproof_catalogue::{Math, Tail};
use statproof_core::{Number, SequenceKind};
use statproof_logic::term::{Contents, Fold, Head, Study, Tabular, Term, Terms};

use super::corrections::ADJUSTS;
use super::provenance::{Reading, is_listed, is_statistic, readings};
use super::{Review, wording};
use crate::evaluate::{HOLDS, Usage, UsageKind};

const ASKS: &str = "input(|slider(|selectbox(|commandArgs(|readline(|getenv(";

pub struct Decision<'a> {
    pub test: Term,
    /// The raw p-value, even where its adjusted one is compared.
    pub p: Term,
    /// Holds where the p-value is small.
    pub significant: Term,
    pub level: Level,
    /// What the p-value has been multiplied by, where that is a constant.
    pub factor: Option<Number>,
    /// Later decisions have higher numbers.
    pub order: usize,
    pub usage: &'a Usage,
}

impl Decision<'_> {
    pub fn is_halved(&self) -> bool {
        self.factor == Some(Number::ratio(1, 2))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Level {
    /// The raw p-value must be below this constant.
    Constant(Number),
    /// A level that is set elsewhere, such as a parameter.
    Named(Term),
    /// The p-value or the level has been adjusted in a way that is not a constant factor.
    Adjusted,
}

impl Level {
    /// Whether this is one of the customary levels for a single test.
    pub fn is_customary(&self) -> bool {
        match self {
            Self::Constant(level) => {
                *level >= Number::ratio(1, 20) || (1..=4).any(|per_cent| *level == Number::ratio(per_cent, 100))
            }
            Self::Named(_) => true,
            Self::Adjusted => false,
        }
    }

    pub fn is_corrected(&self) -> bool {
        !self.is_customary() && !self.is_cosmetic()
    }

    /// Whether this only picks the number of stars or of digits.
    pub fn is_cosmetic(&self) -> bool {
        let Self::Constant(level) = self else { return false };
        [200, 1_000, 10_000, 100_000].iter().any(|&over| *level == Number::ratio(1, over))
    }
}

/// The raw p-values behind a reading, and whether a procedure stands between.
pub fn raw_p_values(t: &Terms, atom: Term) -> (Vec<Term>, bool) {
    let inputs = match t.head(atom) {
        Head::PValue(..) => return (vec![atom], false),
        Head::Adjusted(_) => t.adjusted_input(atom).map_or(t.args(atom)[0], |input| input.value),
        Head::Combined(_) => t.args(atom)[0],
        _ => return (Vec::new(), false),
    };
    (t.find(&[inputs], Contents::TEST, |head| matches!(head, Head::PValue(..))), true)
}

/// The conditions that a path or a condition is built from, each with whether it must hold.
pub fn polarities(t: &Terms, condition: Term) -> Vec<(Term, bool)> {
    let (mut found, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![(condition, true)]);
    while let Some((part, holds)) = pending.pop() {
        match t.view(part) {
            _ if !t.has(part, Contents::TEST) || !seen.insert((part, holds)) => {}
            (Head::Not, &[inner]) => pending.push((inner, !holds)),
            (Head::And | Head::Or | Head::Truth | Head::Fold(Fold::Any | Fold::All) | Head::Sequence(_), parts)
            | (Head::Each, [_, parts @ ..]) => pending.extend(parts.iter().map(|&inner| (inner, holds))),
            _ => found.push((part, holds)),
        }
    }
    found
}

/// `-log10(a) < -log10(b)` as `b < a`.
fn without_logarithms(t: &Terms, small: Term, large: Term) -> (Term, Term) {
    let inside = |side: Term| match (t.view(t.negate(side)), t.as_number(side)) {
        ((Head::Math(Math::Log10), &[inner]), _) => Some(inner),
        (_, Some(height)) if let Some(digits @ 2..=3) = height.to_i64() => {
            Some(t.number(Number::ratio(1, 10u64.pow(digits as u32))))
        }
        (_, Some(height)) if (1.3..1.31).contains(&height.to_f64()) => Some(t.number(Number::ratio(1, 20))),
        (_, Some(height)) if *height == Number::from(2) => Some(t.number(Number::ratio(1, 100))),
        _ => None,
    };
    let is_logarithm =
        |side: Term| matches!(t.view(side), (Head::Sum(_), &[only]) if matches!(t.head(only), Head::Math(_)));
    (is_logarithm(small) || is_logarithm(large))
        .then(|| inside(large).zip(inside(small)))
        .flatten()
        .unwrap_or((small, large))
}

/// `1 - p > 0.95` as `p < 0.05`, also in per cent.
fn without_complement(t: &Terms, small: Term, large: Term) -> (Term, Term) {
    let whole = |side: Term| match t.view(side) {
        (Head::Sum(by), &[only]) if by[1].is_positive() && by[0] == -&by[1] && t.has(only, Contents::TEST) => {
            Some(t.number(by[1].clone()))
        }
        _ => None,
    };
    whole(small).or(whole(large)).map_or((small, large), |whole| (t.subtract(whole, large), t.subtract(whole, small)))
}

/// Whether this is the one p-value that a loop leaves in a variable or at the end of a list, after it has run all its rounds.
fn is_of_the_last_round(t: &Terms, value: Term) -> bool {
    if let (Head::Index, &[all, last]) = t.view(value) {
        return t.as_int(last) == Some(-1) && matches!(t.args(all), &[rounds] if *t.head(rounds) == Head::Each);
    }
    let (Head::Opaque(_), &[mark, .., end, stop]) = t.view(value) else { return false };
    let only = |rounds: Term| t.pieces(rounds).and_then(|all| Some(all.first()?.value));
    t.as_text(mark) == Some(HOLDS)
        && only(stop) == Some(Term::FALSE)
        && only(end).is_some_and(|p| matches!(t.head(p), Head::PValue(..)))
        && t.pieces(end)
            .is_some_and(|all| all[0].positions.iter().all(|&at| !matches!(t.head(t.count(at)), Head::Opaque(_))))
}

/// Whether this is the one member of a family of unknown size that a constant name or level picks.
fn is_one_by_name(t: &Terms, value: Term) -> bool {
    let (all, keys) = match t.view(value) {
        _ if !t.has(value, Contents::TEST) || !t.free_positions(value).is_empty() => return false,
        (Head::Index | Head::Table(Tabular::Column), &[all, ref keys @ ..]) => (all, keys.to_vec()),
        (Head::Field(name), &[all]) if t.pieces(all).is_some() => (all, vec![t.text(name)]),
        _ => return false,
    };
    let names_a_row = |&key: &Term| {
        t.as_text(key).is_some_and(|name| !super::salvage::may_hold_p_values(name) && !wording::names_correction(name))
            && !t.mentions(all, key)
    };
    keys.iter().any(names_a_row) && readings(t, all).iter().any(|it| !t.free_positions(it.atom).is_empty())
}

impl<'a> Review<'a> {
    pub(super) fn read_decisions(&mut self) {
        let t = self.t;
        let mut noted = FxHashSet::default();
        for usage in self.usages(UsageKind::Comparison) {
            let &[small, large, holds] = t.args(self.after_a_round(usage.value)) else { continue };
            noted.extend(polarities(t, holds).into_iter().map(|(atom, _)| atom));
            if self.decide_by_limit(small, large, holds, usage) {
                continue;
            }
            let is_one =
                |&side: &Term| is_of_the_last_round(t, side) || usage.loops.is_empty() && is_one_by_name(t, side);
            if [small, large].iter().any(is_one) || self.is_of_one_row(holds, usage) {
                self.last_looks.push(usage.span);
                continue;
            }
            let (small, large) = without_logarithms(t, small, large);
            let (small, large) = without_complement(t, small, large);
            let [below, above] = [(small, large), (large, small)]
                .map(|(side, other)| super::salvage::compared(t, side, other, usage.span.text(self.source)));
            // A tail area that a library's p-value is held against is a level.
            let is_by_hand = |all: &[Reading]| {
                all.iter().all(|x| matches!(t.view(x.atom), (Head::PValue(..), &[test]) if t.entry(test).is_unlisted()))
            };
            let has_one_by_hand = is_by_hand(&below) != is_by_hand(&above);
            let is_scaled =
                |all: &[Reading]| all.iter().all(|x| x.factor.is_none()) || has_one_by_hand && is_by_hand(all);
            if above.is_empty() || !below.is_empty() && is_scaled(&above) {
                self.decide(&below, large, holds, usage);
            } else if below.is_empty() || is_scaled(&below) {
                self.decide(&above, small, t.not(holds), usage);
            } else {
                self.picks.push((t.tuple(&[small, large]), usage));
            }
        }
        self.usages(UsageKind::Call).for_each(|usage| self.decide_in_call(usage, &mut noted));
        for (at, decision) in self.decisions.iter().enumerate() {
            self.decisions_by_test.entry(decision.test).or_default().push(at);
            let (atom, holds) = polarities(t, decision.significant).first().copied().unwrap_or((Term::TRUE, true));
            self.decisions_by_atom.entry(atom).or_default().push((at, holds));
        }
    }

    /// Whether a comparison of a family's column decides a branch outside any loop, and so must be of one row.
    fn is_of_one_row(&self, holds: Term, usage: &Usage) -> bool {
        let t = self.t;
        let is_column = |value: Term| matches!(t.view(value), (Head::Truth, &[all]) if t.pieces(all).is_some_and(|rows| rows.iter().any(|row| !row.positions.is_empty())));
        let decides = |condition: &Usage| condition.span == usage.span && is_column(condition.value);
        self.language.uses_r_stats()
            && usage.loops.is_empty()
            && t.has(holds, Contents::POSITION)
            && self.usages(UsageKind::Condition).any(decides)
    }

    /// A confidence limit on the far side of the null value is a significant result.
    fn decide_by_limit(&mut self, small: Term, large: Term, holds: Term, usage: &'a Usage) -> bool {
        let t = self.t;
        let null_of = |test: Term| if t.fit_of(test).is_some() { Term::ZERO } else { t.args(test)[1] };
        let limit = |side: Term, null: Term| match t.view(side) {
            (&Head::Study(Study::Limit(tail)), &[test, error]) if null_of(test) == null => {
                Some((tail, test, t.as_number(error)?))
            }
            _ => None,
        };
        let found =
            limit(large, small).map(|it| (it, Tail::Greater)).or(limit(small, large).map(|it| (it, Tail::Less)));
        let Some(((tail, test, error), excluding)) = found else { return false };
        self.decisions.push(Decision {
            test,
            p: t.p_value(test, Tail::Both, 0),
            significant: if tail == excluding { holds } else { t.not(holds) },
            level: Level::Constant(error * &Number::from(2)),
            factor: Some(Number::ONE),
            order: self.decisions.len(),
            usage,
        });
        true
    }

    /// Comparisons that a library makes: a filter, a correction's flags, or bins of p-values.
    fn decide_in_call(&mut self, usage: &'a Usage, noted: &mut FxHashSet<Term>) {
        let (t, call) = (self.t, self.t.args(usage.value));
        let level = t.number(Number::ratio(1, 20));
        if is_listed("cut digitize symnum findInterval", self.callee(usage))
            && call[3..].iter().any(|&bins| t.args(bins).contains(&level))
        {
            self.decide(&readings(t, call[2]), level, Term::TRUE, usage);
        }
        let is_unknown = matches!(t.head(call[1]), Head::Opaque(_));
        if is_unknown && wording::names_stars(self.callee(usage)) {
            let mut given = readings(t, t.sequence(SequenceKind::List, &call[2..]));
            // A table of comparisons has both kinds, and the call names the one that it takes.
            let takes_raw = usage.span.text(self.source).contains("unadj");
            let is_raw = |reading: &Reading| matches!(t.head(reading.atom), Head::PValue(..));
            given.retain(|reading| !is_statistic(t, reading.atom) && (is_raw(reading) || !takes_raw));
            self.decide(&given, level, Term::TRUE, usage);
        }
        if !is_listed("filter between is_between query col", self.callee(usage))
            && !is_listed(ADJUSTS, self.callee(usage))
        {
            return;
        }
        for atom in t.find(&call[1..2], Contents::TEST, |head| {
            matches!(head, Head::Positive | Head::Test(_) | Head::Adjusted(_))
        }) {
            let (Head::Positive, &[excess]) = t.view(atom) else { continue };
            let linear = t.linear(excess);
            // A procedure's flags are a decision only where they are used.
            let is_raw = |value: Term| readings(t, value).iter().all(|x| matches!(t.head(x.atom), Head::PValue(..)));
            if let [(value, sign)] = &linear.addends[..]
                && is_raw(*value)
                && noted.insert(atom)
            {
                let significant = if sign.is_negative() { atom } else { t.not(atom) };
                self.decide(&readings(t, *value), t.number(linear.constant.abs()), significant, usage);
            }
        }
    }

    /// A comparison of what the last round left, as in `while p > alpha`, is one of what each round leaves.
    fn after_a_round(&self, comparison: Term) -> Term {
        let (t, sides) = (self.t, &self.t.args(comparison)[..2]);
        let mut steps = self.unit.record.loops.iter().flat_map(|open| &open.steps);
        match steps.find(|step| sides.contains(&step.0)) {
            Some(&step) if sides.iter().all(|&side| readings(t, side).is_empty()) => t.substitute(comparison, &[step]),
            _ => comparison,
        }
    }

    fn decide(&mut self, compared: &[Reading], threshold: Term, significant: Term, usage: &'a Usage) {
        let t = self.t;
        let is_adjusted = |reading: &Reading| matches!(t.head(reading.atom), Head::Adjusted(_) | Head::Combined(_));
        let any_adjusted = compared.iter().any(is_adjusted);
        if self.is_running_best(threshold) {
            let plain =
                compared.iter().filter(|reading| reading.factor == Some(Number::ONE)).map(|reading| reading.atom);
            return self.picks.push((t.tuple(&plain.collect::<Vec<_>>()), usage));
        }
        // Doubling the level is halving the p-value.
        let is_doubled = super::phrases::has(usage.span.text(self.source), "2 * alpha|2*alpha|alpha * 2|alpha*2");
        let half = Number::ratio(1, 2);
        let threshold = if is_doubled { t.scale(threshold, &half) } else { threshold };
        let scaled = |it: &Reading| Reading {
            atom: it.atom,
            factor: it.factor.as_ref().map(|by| if is_doubled { by * &half } else { by.clone() }),
        };
        for reading in compared.iter().map(scaled) {
            let halved = reading.factor == Some(Number::ratio(1, 2));
            let level = match (&reading.factor, t.as_number(threshold)) {
                (Some(factor), Some(level)) if !any_adjusted => {
                    let level = if halved { level.clone() } else { level * &factor.inverse().unwrap_or(Number::ONE) };
                    if !level.is_positive() || level > Number::ratio(1, 2) {
                        continue;
                    }
                    Level::Constant(level)
                }
                (Some(factor), None)
                    if !any_adjusted && (factor.is_one() || halved) && self.is_bare_level(threshold, compared) =>
                {
                    Level::Named(threshold)
                }
                _ => Level::Adjusted,
            };
            for p in raw_p_values(t, reading.atom).0 {
                self.decisions.push(Decision {
                    test: t.args(p)[0],
                    p,
                    significant,
                    level: level.clone(),
                    factor: reading.factor.clone(),
                    order: self.decisions.len(),
                    usage,
                });
            }
        }
    }

    /// A variable that starts at 1 or more, and that earlier rounds of a loop have lowered.
    fn is_running_best(&self, threshold: Term) -> bool {
        let t = self.t;
        let (whole, key) = match t.view(threshold) {
            (Head::Index | Head::Table(Tabular::Column), &[whole, key]) => (whole, Some(key)),
            _ => (threshold, None),
        };
        let at_first = |&before: &Term| match (t.view(before), key) {
            ((Head::Mapping, entries), Some(key)) => entries.chunks(2).find(|entry| entry[0] == key).map(|it| it[1]),
            ((Head::Sequence(_), items), Some(key)) => items.get(usize::try_from(t.as_int(key)?).ok()?).copied(),
            _ => key.is_none().then_some(before),
        };
        // A tuple that a loop carries stands as the sequence of its items.
        let whole = t.pieces(whole).and_then(|all| t.args(all.first()?.value).first().copied()).unwrap_or(whole);
        let start = t.args(whole).iter().filter_map(at_first).find_map(|part| t.as_number(part));
        self.is_carried(whole) && start.is_some_and(|start| *start >= Number::ratio(1, 20))
    }

    /// Whether a threshold is used as it was given, and its name does not say that it is adjusted already.
    fn is_bare_level(&self, threshold: Term, compared: &[Reading]) -> bool {
        let t = self.t;
        let name = match t.view(threshold) {
            // Each level of a given list is tried on the same p-value.
            (Head::Index, &[levels, at]) if matches!(t.head(at), Head::Position(_)) => {
                return compared.iter().all(|reading| !t.mentions(reading.atom, at))
                    && !t.has(t.count(at), Contents::TEST)
                    && self.is_bare_level(levels, compared);
            }
            (Head::Sum(by), &[confidence]) if by[1].is_one() && by[0] == -&by[1] => {
                return self.is_bare_level(confidence, compared);
            }
            (Head::Apply(path), &[_, key, ..])
                if path == "method.get"
                    && let Some(name) = t.as_text(key) =>
            {
                name
            }
            (Head::Symbol(symbol), _) => symbol.name.as_str(),
            (Head::Field(name) | Head::Library(name), _) => name.as_str(),
            (Head::Index | Head::Table(Tabular::Column), &[_, key]) if let Some(name) = t.as_text(key) => name,
            (Head::Opaque(_), []) if let Some(name) = self.labels.get(&threshold) => name.as_str(),
            (Head::Index, &[given, _]) if matches!(t.head(given), Head::Library(_)) => "",
            // What the user is asked for.
            (Head::Opaque(origin), _) if super::phrases::has(origin.span.text(self.source), ASKS) => {
                self.labels.get(&threshold).map_or("", |name| name.as_str())
            }
            (Head::Index, &[given, at]) if t.as_int(at).is_some() && matches!(t.head(given), Head::Opaque(_)) => {
                return self.is_bare_level(given, compared);
            }
            _ => return false,
        };
        !t.has(threshold, Contents::POSITION) && !wording::names_correction(name)
    }
}
