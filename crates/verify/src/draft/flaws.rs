//! What the code itself shows to be no sample, or no independent or paired samples.

use statproof_catalogue::Design;
use statproof_core::{SequenceKind, is_among};
use statproof_logic::term::{Contents, Head, Rows, Study, Tabular, Term, Terms};

use super::lineage::{Call, column_name, computed, follow, joined, lineage, measures, positions};
use super::text::called_name;
use super::wording::is_paired;
use crate::context::File;
use crate::plain::{bare, is_part, unbound_name};

const SORTS: &str = "sort sorted sort_values";
/// They give the positions of a vector's values in their order.
const ORDERS: &str = "argsort order";
const TAKE_AN_END: &str = "head tail slice_head slice_tail";
const TAKE_EXTREMES: &str = "nlargest nsmallest slice_max slice_min top_n";
const CUTS: &str = "cut qcut ntile";
/// These draw with replacement unless they are told not to.
const REPLACE: &str = "choice choices randint integers";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Copied,
    Resampled,
    Selected,
    Accumulated,
    Overlapping,
    Unaligned,
}

impl Flaw {
    /// What a test is given.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Copied => "copies of the same observations, which are no sample",
            Self::Resampled => "values drawn from the data with replacement, which are no new sample",
            Self::Selected => "a part that the tested values chose, which is no sample",
            Self::Accumulated => "running totals or averages, which share observations and are no sample",
            Self::Overlapping => "samples that are made from the same observations, and so are not independent",
            Self::Unaligned => "samples that were each sorted on their own, and so are not paired",
        }
    }

    pub fn of(file: &File, test: Term) -> Option<Self> {
        let (t, entry) = (file.t, file.t.entry(test));
        if entry.is_unlisted() || t.fit_of(test).is_some() {
            return Sample::new(file, response(t, t.fit_of(test).unwrap_or(t.args(test)[0]))).flaw();
        }
        let samples = t.samples(test);
        let is_measured = entry.design != Design::Table && entry.design != Design::Counts;
        let is_sorted = |&sample: &Term| Call::of(t, bare(t, sample)).is_some_and(|it| is_among(SORTS, it.name));
        let is_made_from = |part: Term, whole: Term| part != whole && measures(t, part).contains(&whole);
        let overlaps = |&whole: &Term| samples.iter().any(|&part| is_made_from(bare(t, part), bare(t, whole)));
        samples.iter().find_map(|&sample| Sample::new(file, sample).flaw()).or_else(|| match samples {
            _ if !is_measured => None,
            [_, _, ..] if is_paired(entry) => samples.iter().all(is_sorted).then_some(Self::Unaligned),
            // A typed-in variable of a paired test may well be the design, such as a dose.
            _ if samples.iter().any(|&it| is_typed_in_twice(t, it)) => Some(Self::Copied),
            _ => samples.iter().any(overlaps).then_some(Self::Overlapping),
        })
    }
}

struct Sample<'a> {
    file: &'a File<'a>,
    t: &'a Terms,
    value: Term,
    /// What is tested, in each form that it has had: one list for each variable that it is computed from.
    tested: Vec<Vec<Term>>,
}

impl<'a> Sample<'a> {
    fn new(file: &'a File<'a>, value: Term) -> Self {
        let t = file.t;
        let whole = t.placement(bare(t, value)).values;
        let variables = t.itemwise_leaves(whole).into_iter();
        let is_vector = |&it: &Term| t.has(it, Contents::VARIABLE) && (it == whole || !t.sort(it).is_number());
        Self { file, t, value, tested: variables.filter(is_vector).map(|it| measures(t, it)).collect() }
    }

    fn flaw(&self) -> Option<Flaw> {
        lineage(self.t, self.value).into_iter().find_map(|step| match () {
            _ if self.copies(step) => Some(Flaw::Copied),
            _ if self.resamples(step) => Some(Flaw::Resampled),
            _ if self.selects(step) => Some(Flaw::Selected),
            _ if self.accumulates(step) => Some(Flaw::Accumulated),
            _ => None,
        })
    }

    fn copies(&self, step: Term) -> bool {
        let t = self.t;
        let repeats = |value: Term| {
            let is_several = |&it: &Term| t.as_int(it) > Some(1);
            Call::of(t, value).is_some_and(|call| {
                // A vector of counts spells out a table of frequencies.
                let named = ["times", "each", "repeats", "reps"].map(|name| call.option(t, name));
                is_among("rep repeat tile", call.name)
                    && call.subject.is_some_and(|it| t.has(it, Contents::VARIABLE) && !t.sort(it).is_number())
                    && call.given.first().into_iter().chain(named.iter().flatten()).any(is_several)
            }) || t.pieces(value).is_some_and(|all| {
                let runs: Vec<_> =
                    all.iter().filter(|it| it.positions.iter().any(|&at| t.mentions(it.value, at))).collect();
                let is_same =
                    |at: usize| runs[..at].iter().any(|it| (it.value, it.guard) == (runs[at].value, runs[at].guard));
                (1..runs.len()).any(is_same)
            })
        };
        let is_list_times = matches!(t.view(step), (Head::Sum(by), &[list])
            if by[0].to_i64() > Some(1) && Call::of(t, list).is_some_and(|it| is_among("list tolist to_list", it.name)));
        let parts: Vec<Term> = joined(t, step).into_iter().flatten().map(|part| bare(t, part)).collect();
        let holds_another = |(at, &whole): (usize, &Term)| {
            t.has(whole, Contents::VARIABLE)
                && t.is_single(whole) == t.is_single(self.value)
                && parts.iter().enumerate().any(|(other, &part)| other != at && is_part(t, part, whole))
        };
        is_list_times
            || parts.iter().enumerate().any(holds_another)
            || repeats(step)
            || positions(t, step).is_some_and(repeats)
    }

    fn resamples(&self, step: Term) -> bool {
        let t = self.t;
        let replacing = |value: Term| {
            let call = Call::of(t, value)?;
            let name =
                if let Head::Observation(draw) = t.head(value) { called_name(self.file, draw.span) } else { call.name };
            let flag = call.given.iter().copied().find(|it| [Term::TRUE, Term::FALSE].contains(it));
            let by_default = call.is_draw && is_among(REPLACE, name) || call.path.ends_with("utils.resample");
            let replaces = call.option(t, "replace").or(call.option(t, "with_replacement")).or(flag);
            let draws = by_default || name.contains("sample");
            (draws && replaces.map_or(by_default, |it| it == Term::TRUE)).then_some(call)
        };
        // Draws from a range, from a list of outcomes or from simulated values are a simulation's own sample.
        let is_data = |from: Term| match t.items(from) {
            Some(items) => {
                items.len() > 4
                    && items.iter().all(|&it| t.as_number(it).is_some())
                    && !items.is_sorted_by_key(|&it| t.as_number(it))
            }
            None => {
                t.has(from, Contents::TABLE | Contents::INPUT | Contents::OPAQUE)
                    && !t.sort(from).is_number()
                    && *t.head(from) != Head::Range
            }
        };
        let picks_rows = |at: Term| {
            !t.sort(at).is_number() && replacing(at).is_some() && t.args(step).first().is_some_and(|&it| is_data(it))
        };
        replacing(step).and_then(|call| call.subject).is_some_and(is_data) || positions(t, step).is_some_and(picks_rows)
    }

    fn selects(&self, step: Term) -> bool {
        let t = self.t;
        let call = Call::of(t, step);
        let at = positions(t, step);
        let mut conditions: Vec<Term> = t.pieces(step).into_iter().flatten().map(|item| item.guard).collect();
        conditions.push(t.split_rows(step).1.condition);
        conditions.extend(at.map(|at| {
            let mask = Call::of(t, at).filter(|it| is_among("where nonzero which", it.name));
            mask.and_then(|it| it.subject).unwrap_or(at)
        }));
        let is_cut = |at: Term| *t.head(at) == Head::Slice && t.args(at)[..2] != [Term::NOTHING; 2];
        let takes_an_end = |value: Term| {
            positions(t, value).is_some_and(is_cut)
                || Call::of(t, value).is_some_and(|it| is_among(TAKE_AN_END, it.name))
        };
        let is_an_end = |value: Term| takes_an_end(value) && lineage(t, value).into_iter().any(|it| self.is_sorted(it));
        conditions.into_iter().any(|condition| self.is_bounded_by(condition))
            || is_an_end(step)
            || at.is_some_and(is_an_end)
            || call.is_some_and(|call| is_among(TAKE_EXTREMES, call.name) && self.is_keyed(&call))
    }

    /// Whether the tested values put this in its order.
    fn is_sorted(&self, value: Term) -> bool {
        let t = self.t;
        let Rows { order, .. } = t.split_rows(value).1;
        t.sort_keys(order).first().is_some_and(|&key| self.is_told_by(&measures(t, key)))
            || Call::of(t, value)
                .is_some_and(|it| (is_among(SORTS, it.name) || is_among(ORDERS, it.name)) && self.is_keyed(&it))
    }

    /// Whether a call goes by the tested values: it is given those, or a table and their column's name.
    fn is_keyed(&self, call: &Call) -> bool {
        let t = self.t;
        let named = ["by", "columns"].map(|name| call.option(t, name));
        let keys = call
            .given
            .iter()
            .chain(named.iter().flatten())
            .flat_map(|it| t.items(*it).unwrap_or(std::slice::from_ref(it)));
        let names: Vec<&str> = keys.filter_map(|&key| t.as_text(key).or(unbound_name(t, key))).collect();
        let has_own_key = call.given.iter().any(|&it| matches!(t.head(it), Head::Closure(_)));
        let subject = call
            .subject
            .map(|it| t.items(it).and_then(<[Term]>::first).copied().filter(|_| call.name == "order").unwrap_or(it));
        self.is_each_tested(|it| column_name(t, it).is_some_and(|name| names.contains(&name)))
            || !has_own_key && subject.is_some_and(|it| self.is_told_by(&measures(t, it)))
    }

    /// Whether a condition asks how large the tested values are. One that asks for equality weeds out a code.
    fn is_bounded_by(&self, condition: Term) -> bool {
        let t = self.t;
        let is_cut = |part: Term| Call::of(t, part).is_some_and(|it| is_among(CUTS, it.name));
        let parts = follow(condition, |part| match t.view(part) {
            (
                Head::And | Head::Or | Head::Not | Head::Truth | Head::Equal | Head::Zero | Head::Sum(_) | Head::If,
                parts,
            ) => parts.to_vec(),
            (Head::Table(Tabular::Rows), parts) => parts[..1].to_vec(),
            _ if Call::of(t, part).is_some_and(|it| is_among("astype factor as.factor where", it.name)) => {
                t.args(part).to_vec()
            }
            _ => computed(t, part).into_iter().collect(),
        });
        let mut bounds = parts.into_iter().filter(|&part| *t.head(part) == Head::Positive || is_cut(part));
        bounds.any(|bound| t.args(bound).first().is_some_and(|&of| self.is_told_by(&measures(t, of))))
    }

    fn is_told_by(&self, others: &[Term]) -> bool {
        let t = self.t;
        let key = |value: Term| match t.view(value) {
            (Head::Index | Head::Table(Tabular::Column), &[_, key]) => Some(key),
            _ => column_name(t, value).map(|name| t.text(name)),
        };
        // The same column, of the table before some of its rows were taken.
        let is_earlier = |other: Term, own: Term| {
            key(own).is_some() && key(own) == key(other) && lineage(t, own).contains(&t.args(other)[0])
        };
        self.is_each_tested(|own| others.iter().any(|&other| other == own || is_earlier(other, own)))
    }

    /// A bound on only one of the variables in a ratio, say, is none on the ratio.
    fn is_each_tested(&self, holds: impl Fn(Term) -> bool) -> bool {
        !self.tested.is_empty() && self.tested.iter().all(|forms| forms.iter().any(|&it| holds(it)))
    }

    fn accumulates(&self, step: Term) -> bool {
        let t = self.t;
        let summarised = if let (Head::Summary(_), &[windows]) = t.view(step) { windows } else { step };
        let name = Call::of(t, summarised).map_or("", |it| it.name);
        is_among("cumsum cummean cumprod rolling expanding ewm rollmean rollapply", name)
            && self.tested.iter().any(|forms| forms.contains(&step))
    }
}

/// The first of what a test or a model is given. A model is fitted at whatever values its predictors have.
fn response(t: &Terms, given: Term) -> Term {
    match t.view(given) {
        (Head::Sequence(SequenceKind::Tuple) | Head::Study(Study::Fit(_)), &[first, ..]) => response(t, first),
        _ => given,
    }
}

/// Whether typed-in values are one run of several different values, again and again.
fn is_typed_in_twice(t: &Terms, sample: Term) -> bool {
    let items = t.items(bare(t, sample)).unwrap_or_default();
    let is_period = |&length: &usize| items.chunks(length).all(|run| run == &items[..length]);
    let run = (1..=items.len() / 2).find(is_period).map_or(&[][..], |length| &items[..length]);
    run.iter().collect::<rustc_hash::FxHashSet<_>>().len() > 2
}
