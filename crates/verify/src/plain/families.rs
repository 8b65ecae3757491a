//! Which tests share an error rate, and how many they are.

use rustc_hash::{FxHashMap, FxHashSet};
use statproof_catalogue::{Design, GRANGER, Subject};
use statproof_core::Span;
use statproof_logic::term::{Contents, Head, Term};
use statproof_report::Finding;

use super::samples::{bare, roots, single_change};
use super::{Review, Run};
use crate::evaluate::UsageKind;

/// Calls beyond this many are not compared with one another.
pub const MAX_PASTED: usize = 200;
/// Fewer tests than this may be separately stated hypotheses.
const MANY: usize = 6;

/// Why some tests belong together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bond {
    /// One of them being significant is enough.
    Either,
    /// One loop runs them, or one threshold is applied to them all.
    Repeated,
    /// They compare the same samples in different combinations.
    Overlapping,
    /// They differ only in one column or one subgroup.
    Pasted,
    /// They are different tests of the same samples.
    Rivals,
    /// One function judges them, in separate calls.
    Wrapped,
    /// They only share their data.
    SameData,
}

impl Bond {
    /// Whether it takes many tests to make a family at all.
    pub fn is_loose(self) -> bool {
        matches!(self, Self::Wrapped | Self::SameData)
    }

    /// From how many decisions a family is suspect, and from how many it is faulty.
    pub fn limits(self) -> (usize, usize) {
        match self {
            Self::Either => (2, 2),
            Self::Repeated | Self::Overlapping => (3, 3),
            Self::Pasted => (4, 5),
            Self::Rivals => (3, usize::MAX),
            Self::Wrapped => (MANY, usize::MAX),
            Self::SameData => (MANY + 2, usize::MAX),
        }
    }
}

impl<'a> Review<'a> {
    /// The families among these runs. A run may be in several.
    pub(super) fn families<'r>(&self, runs: &'r [Run<'a>]) -> Vec<(Bond, Vec<&'r Run<'a>>)> {
        let mut families: Vec<(Bond, Vec<&Run>)> = Vec::new();
        let mut by_test: FxHashMap<Term, Vec<&Run>> = FxHashMap::default();
        runs.iter().for_each(|run| by_test.entry(run.test).or_default().push(run));
        let of_tests = |tests: &[Term]| {
            let mut members: Vec<&Run> = tests.iter().filter_map(|test| by_test.get(test)).flatten().copied().collect();
            members.sort_by_key(|run| run.at);
            members.dedup_by_key(|run| run.at);
            members
        };
        families.extend(self.disjunctions().iter().map(|tests| (Bond::Either, of_tests(tests))));
        let mut repeated: FxHashMap<(Span, (bool, usize)), Vec<Term>> = FxHashMap::default();
        for decision in &self.decisions {
            repeated.entry((decision.usage.span, decision.usage.occasion())).or_default().push(decision.test);
        }
        for run in runs {
            repeated.entry((run.event.span, run.usage.occasion())).or_default().push(run.test);
        }
        let mut repeated: Vec<_> = repeated.into_iter().collect();
        repeated.sort_by_key(|(site, tests)| (std::cmp::Reverse(tests.len()), *site));
        let pasted = &runs[..runs.len().min(MAX_PASTED)];
        families.extend(repeated.iter().map(|(_, tests)| (Bond::Repeated, of_tests(tests))));
        for bond in [Bond::Overlapping, Bond::Pasted, Bond::Rivals] {
            families.extend(components(pasted, |a, b| self.are_bound(bond, a, b)).into_iter().map(|runs| (bond, runs)));
        }
        let mut by_site: FxHashMap<Span, Vec<Term>> = FxHashMap::default();
        self.decisions.iter().for_each(|decision| by_site.entry(decision.usage.span).or_default().push(decision.test));
        let mut by_site: Vec<_> = by_site.into_iter().filter(|(_, tests)| tests.len() >= MANY).collect();
        by_site.sort_unstable();
        families.extend(by_site.iter().map(|(_, tests)| (Bond::Wrapped, of_tests(tests))));
        if pasted.len() >= MANY {
            let sources: Vec<_> = pasted.iter().map(|run| (run, roots(self.t, &run.samples))).collect();
            let groups = components(&sources, |a, b| a.1.iter().any(|root| b.1.contains(root)));
            families.extend(
                groups
                    .iter()
                    .map(|group| (Bond::SameData, of_tests(&group.iter().map(|x| x.0.test).collect::<Vec<_>>()))),
            );
        }
        // A tutorial may judge many samples that it draws itself.
        for (_, members) in families.iter_mut().filter(|family| family.0.is_loose()) {
            members.retain(|run| !self.is_generated(run));
        }
        families.retain(|(_, members)| !members.is_empty());
        families
    }

    fn are_bound(&self, bond: Bond, a: &Run, b: &Run) -> bool {
        let t = self.t;
        let (x, y) = (t.entry(a.test), t.entry(b.test));
        // A test with no null value asks about no shift.
        let null = |run: &Run| Some(t.args(run.test)[1]).filter(|&null| null != Term::NOTHING).unwrap_or(Term::ZERO);
        let is_same_question = a.samples == b.samples && null(a) == null(b);
        let same_kind = x.design == y.design
            && a.samples.len() == b.samples.len()
            && (x.subject == Subject::Correlation) == (y.subject == Subject::Correlation);
        match bond {
            Bond::Rivals => is_same_question && x != y && same_kind && !self.exclude(a, b),
            _ if !same_kind || is_same_question => false,
            // Factors that are each set against one outcome are pasted calls, not pairs of groups.
            Bond::Overlapping if x.design == Design::Table => false,
            Bond::Overlapping => a.samples.iter().any(|sample| b.samples.contains(sample)),
            _ => {
                let samples = |run: &Run| t.tuple(&t.samples(run.test).iter().map(|&x| bare(t, x)).collect::<Vec<_>>());
                single_change(t, samples(a), samples(b)).is_some()
            }
        }
    }

    /// The values that decide a branch, are shown, or are returned.
    pub(super) fn acted_on(&self) -> Vec<Term> {
        let usages = self.unit.record.usages.iter();
        let acted = usages.filter(|usage| matches!(usage.kind, UsageKind::Condition | UsageKind::Output));
        acted.map(|usage| usage.value).chain([self.unit.result]).collect()
    }

    /// The tests of each condition that holds when any of them is significant.
    fn disjunctions(&self) -> Vec<Vec<Term>> {
        let t = self.t;
        let roots = self.acted_on();
        let either = t.find(&roots, Contents::TEST, |head| matches!(head, Head::Or | Head::Test(_)));
        let tests = |&or: &Term| self.decided_in(or).into_iter().filter(|x| x.1).map(|x| x.0.test).collect();
        let mut all: Vec<Vec<Term>> = either.iter().filter(|&&part| *t.head(part) == Head::Or).map(tests).collect();
        let mut by_comparison: FxHashMap<Term, Vec<Term>> = FxHashMap::default();
        for decision in &self.decisions {
            let is_least = t.args(decision.usage.value).iter().any(|&side| *t.head(side) == Head::Least);
            by_comparison.entry(decision.significant).or_default().extend(is_least.then_some(decision.test));
        }
        all.extend(by_comparison.into_values());
        all
    }

    /// How many comparisons these runs stand for: each once, and of those that exclude one another only the first.
    pub(super) fn size(&self, runs: &[&Run], by_test: bool) -> Term {
        let t = self.t;
        let mut counted: Vec<&Run> = Vec::new();
        let mut seen = FxHashSet::default();
        for &run in runs {
            let method = by_test.then(|| (t.entry(run.test).name, t.fit_of(run.test).map(|_| run.test)));
            let question = (self.question(run, by_test), method);
            if (counted.len() > MAX_PASTED || !counted.iter().any(|other| self.exclude(run, other)))
                && seen.insert(question)
            {
                counted.push(run);
            }
        }
        let asked = |run: &Run| t.tuple(&[&[self.question(run, by_test)], &t.args(run.test)[2..]].concat());
        t.sum(&counted.iter().map(|run| self.copies_of(run, asked(run))).collect::<Vec<_>>())
    }

    /// The samples and the null value. A parameter has just one value, so tests of several, as in a search for an
    /// interval, can be wrong only once and ask one question.
    fn question(&self, run: &Run, by_test: bool) -> Term {
        let (t, null) = (self.t, self.t.args(run.test)[1]);
        if by_test || *t.entry(run.test) == GRANGER || t.has(null, Contents::TABLE) {
            return t.tuple(&[&run.samples[..], &[null]].concat());
        }
        let unshifted = |&sample: &Term| {
            let mut addends = t.linear(sample).addends;
            addends.retain(|addend| t.has(addend.0, Contents::TABLE));
            if let [(own, by)] = &addends[..]
                && by.is_one()
            {
                *own
            } else {
                sample
            }
        };
        let mut samples: Vec<Term> = run.samples.iter().map(unshifted).collect();
        samples.sort_unstable();
        t.tuple(&samples)
    }

    pub(super) fn copies(&self, run: &Run) -> Term {
        self.copies_of(run, run.test)
    }

    /// How many values this part of a test takes in the loops around it.
    fn copies_of(&self, run: &Run, part: Term) -> Term {
        let t = self.t;
        if self.vectors.contains(&run.test) {
            return t.length(run.test);
        }
        let is_made_by_the_call =
            self.scalars.contains(&run.test) && run.usage.loops.last().is_some_and(|x| x.span == run.event.span);
        let column = run.event.positions.last().filter(|_| is_made_by_the_call);
        t.product(
            &t.free_positions(part)
                .into_iter()
                .filter(|at| Some(at) != column)
                .map(|position| t.count(position))
                .collect::<Vec<_>>(),
        )
    }

    pub(super) fn describe(&self, runs: &[&Run], count: Option<usize>) -> String {
        let callee = runs.first().map(|run| run.called).filter(|name| runs.iter().all(|run| run.called == *name));
        let of = callee.map_or(String::new(), |name| format!(" of `{name}`"));
        count.map_or_else(|| format!("many p-values{of} are"), |count| format!("{count} p-values{of} are"))
    }

    pub(super) fn with_runs(&self, mut finding: Finding, runs: &[&Run]) -> Finding {
        finding.tests.extend(runs.iter().map(|run| run.event.span));
        for run in runs {
            if finding.related.len() < 4
                && run.event.span != finding.span
                && finding.related.iter().all(|x| x.0 != run.event.span)
            {
                let label = if run.usage.loops.is_empty() { "tested here" } else { "tested in each round" };
                finding = finding.related(run.event.span, label);
            }
        }
        finding
    }
}

/// The groups of two or more that `linked` connects.
fn components<T>(items: &[T], linked: impl Fn(&T, &T) -> bool) -> Vec<Vec<&T>> {
    let mut left: Vec<&T> = items.iter().collect();
    let mut groups = Vec::new();
    while !left.is_empty() {
        let (mut group, mut next) = (vec![left.remove(0)], 0);
        while let Some(&member) = group.get(next) {
            group.extend(left.extract_if(.., |other| linked(member, other)).collect::<Vec<_>>());
            next += 1;
        }
        groups.extend((group.len() > 1).then_some(group));
    }
    groups
}
