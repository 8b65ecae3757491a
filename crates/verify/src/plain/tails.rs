//! One-sided p-values whose side the data choose.

use rustc_hash::FxHashMap;
use statproof_catalogue::{Tail, UNLISTED_TEST};
use statproof_core::{Number, SequenceKind};
use statproof_logic::term::{Contents, Head, Term};
use statproof_report::{Finding, Rule, Severity};

use super::conclusions::Message;
use super::corrections::ADJUSTS;
use super::decisions::polarities;
use super::mentions::Matter;
use super::phrases::{has, words};
use super::provenance::{is_call, is_listed, readings};
use super::samples::{share_data, unbound_name};
use super::statements::sentences;
use super::{Review, Run, wording};
use crate::evaluate::UsageKind;
use crate::forks::{Fork, partings};

/// How many bytes before a test are read for its reasons.
const LEAD_IN: usize = 2_500;

impl Review<'_> {
    pub(super) fn chosen_tails(&mut self) {
        let t = self.t;
        let runs = self.open_runs();
        for run in runs.iter().filter(|run| t.args(t.args(run.test)[3]).contains(&t.text("one-sided"))) {
            let message = format!("with \"one-sided\", `{}` tests the tail that the data point to", run.called);
            self.report(Fork::Tail.warning(run.event.span, message).fix("name the tail: \"greater\" or \"less\""));
        }
        let told: Vec<Finding> = runs.iter().filter_map(|run| self.told_tail(run)).collect();
        told.into_iter().for_each(|finding| self.report(finding));
        for run in
            runs.iter().filter(|run| run.tail != Tail::Both && self.is_oriented_by_the_data(run)).collect::<Vec<_>>()
        {
            let message = format!("`{}` is one-sided, on data that are turned to face that way", run.called);
            self.report(Fork::Tail.error(run.event.span, message));
        }
        let calls = self.runs.chunk_by(|a, b| a.event.span == b.event.span);
        let findings: Vec<Finding> = calls.filter_map(|rounds| self.old_default_tail(&rounds[0])).collect();
        findings.into_iter().for_each(|finding| self.report(finding));
        for (at, run) in runs.iter().enumerate().filter(|(_, run)| run.tail != Tail::Both) {
            // Both tails of a statistic are often computed on the way to one p-value.
            if t.entry(run.test).is_unlisted() && !self.decisions_on(run.test).any(|x| x.level.is_customary()) {
                continue;
            }
            let asks_the_same = |other: &&Run| {
                t.entry(other.test) == t.entry(run.test)
                    && other.samples == run.samples
                    && t.args(other.test)[1] == t.args(run.test)[1]
            };
            let is_opposite = |other: &Run| (other.tail != run.tail) == (t.samples(other.test) == t.samples(run.test));
            let is_asked_for =
                |&condition: &Term| *t.head(condition) == Head::Equal && !t.has(condition, Contents::OBSERVED);
            // A lesson shows what each of the three alternatives gives.
            let tails = || runs.iter().filter(asks_the_same).map(|other| other.tail);
            if [Tail::Both, Tail::Less, Tail::Greater].iter().all(|tail| tails().any(|own| own == *tail))
                && !self.decisions_by_test.contains_key(&run.test)
                && run.event.path == Term::TRUE
            {
                continue;
            }
            let looks = |&condition: &Term| self.looks_at_values(condition, run);
            let finding = runs[..at].iter().filter(asks_the_same).filter_map(|other| {
                let callee = run.called;
                let finding = match (other.tail, &partings(t, run.event.path, other.event.path)[..]) {
                    (Tail::Both, []) if !t.entry(run.test).is_unlisted() => Fork::Tail.warning(
                        run.event.span,
                        format!("`{callee}` is run one-sided after the two-sided result is known"),
                    ),
                    (Tail::Both, _) => return None,
                    (_, partings)
                        if is_opposite(other) && partings.iter().any(looks) && !partings.iter().any(is_asked_for) =>
                    {
                        Fork::Tail.error(run.event.span, format!("the data decide which tail `{callee}` tests"))
                    }
                    (_, []) if is_opposite(other) && self.is_taken_at_face_value(run) => Fork::Tail.warning(
                        run.event.span,
                        format!("`{callee}` is run in both directions, each at the full level"),
                    ),
                    _ => return None,
                };
                Some((self.with_runs(finding, &[other]), other.test))
            });
            if let Some((finding, other)) = finding.max_by_key(|(finding, _)| finding.severity) {
                self.explained.extend([run.test, other]);
                self.report(finding);
            }
        }
    }

    /// Whether values are multiplied by the sign of their mean, or groups are put in the order of theirs.
    fn is_oriented_by_the_data(&self, run: &Run) -> bool {
        let (t, sample) = (self.t, run.samples[0]);
        let signs = |&factor: &Term| {
            is_call(t, factor, "sign")
                && matches!(t.view(t.args(factor)[0]), (Head::Summary(_), [of]) if t.args(sample).contains(of))
        };
        let placed = t.placement(sample);
        let reorders = |part: Term| {
            unbound_name(t, part).is_some_and(|name| is_listed("reorder fct_reorder", name))
                && t.args(part).contains(&placed.values)
        };
        *t.head(sample) == Head::Product && t.args(sample).iter().any(signs)
            || t.any_part(placed.rows.condition, reorders)
    }

    /// The text above a one-sided test says that the data gave its direction.
    fn told_tail(&self, run: &Run) -> Option<Finding> {
        (run.tail != Tail::Both && run.usage.loops.is_empty()).then_some(())?;
        let end = run.event.span.start as usize;
        let start = self.source.floor_char_boundary(end.saturating_sub(LEAD_IN));
        let picks = |text: &str| sentences(text).iter().any(|(_, sentence)| wording::picks_direction(sentence));
        let reason = self.passages(start, end).into_iter().find(|passage| picks(passage.span.text(self.source)))?;
        let message = format!("the tail of `{}` is chosen after a look at the same data", run.called);
        Some(Fork::Tail.warning(run.event.span, message).related(reason.span, "said here"))
    }

    /// One tail is taken by hand from a test's statistic, and again with the samples swapped.
    pub(super) fn swapped_samples(&mut self) {
        let t = self.t;
        let shown: Vec<Term> = self.usages(UsageKind::Output).map(|usage| usage.value).collect();
        let used = readings(t, t.sequence(SequenceKind::List, &shown)).into_iter().map(|reading| reading.atom);
        let mut tried: FxHashMap<(&[Term], Tail), &Run> = FxHashMap::default();
        let mut findings = Vec::new();
        for p in used.chain(self.decisions.iter().filter(|x| x.level.is_customary()).map(|x| x.p)) {
            let (&Head::PValue(tail @ (Tail::Less | Tail::Greater), _), &[test]) = t.view(p) else { continue };
            let Some(run) = self.run_of(test).filter(|run| run.tail == Tail::Both && run.is_hypothesis()) else {
                continue;
            };
            let first = *tried.entry((&run.samples, tail)).or_insert(run);
            if t.samples(first.test) != t.samples(test)
                && t.entry(first.test) == t.entry(test)
                && !self.exclude(first, run)
            {
                let message = format!("`{}` is read one-sided, and again with its samples swapped", run.called);
                findings.push(Fork::Tail.warning(run.event.span, message));
            }
        }
        findings.into_iter().for_each(|finding| self.report(finding));
    }

    /// Whether a p-value is judged at a customary level, or is left to the reader.
    fn is_taken_at_face_value(&self, run: &Run) -> bool {
        match self.decisions_by_test.contains_key(&run.test) {
            true => self.decisions_on(run.test).any(|decision| decision.level.is_customary()),
            false => self.shown.contains(&run.test) && !self.corrected.contains_key(&run.test),
        }
    }

    /// Before SciPy 1.7, `mannwhitneyu` gave half of the two-sided p-value unless it was given an alternative.
    fn old_default_tail(&self, run: &Run) -> Option<Finding> {
        let call = run.event.span.text(self.source);
        (run.event.callee == "mannwhitneyu" && run.tail == Tail::Both).then_some(())?;
        let is_doubled = || self.decisions_on(run.test).any(|x| x.factor == Some(Number::from(2)));
        let is_old = || super::phrases::has(self.source, "print \"|print '");
        let (severity, what) = match call.split_once("alternative") {
            Some((_, given)) if given.trim_start_matches([' ', '=']).starts_with("None") => {
                (Severity::Warning, "with `alternative=None`, `mannwhitneyu` tests the tail that the data point to")
            }
            None if !call.contains("sided") && (is_doubled() || is_old()) => {
                (Severity::Note, "`mannwhitneyu` is two-sided by default since SciPy 1.7, and gave half of that before")
            }
            _ => return None,
        };
        Some(Finding::new(severity, Rule::DataDrivenTail, run.event.span, what).fix("pass alternative=\"two-sided\""))
    }

    /// Whether a condition compares something that is computed from a test's samples, other than their sizes.
    fn looks_at_values(&self, condition: Term, run: &Run) -> bool {
        let t = self.t;
        let mut measured = Vec::new();
        t.walk(&[condition], |part| match t.view(part) {
            _ if crate::evaluate::without_absolute(t, part).is_some() => false,
            (head, _) if t.has(part, Contents::TEST) && !super::provenance::is_statistic(t, part) => {
                !matches!(head, Head::PValue(..) | Head::Test(_) | Head::Position(_))
            }
            (
                Head::Summary(_)
                | Head::Statistic
                | Head::Fold(_)
                | Head::Apply(_)
                | Head::Index
                | Head::Field(_)
                | Head::Study(_),
                _,
            ) => {
                measured.push(part);
                false
            }
            _ if unbound_name(t, part) == Some("cor") => {
                measured.push(part);
                false
            }
            (head, _) => !matches!(head, Head::Length | Head::PValue(..) | Head::Equal | Head::Zero),
        });
        measured.contains(&t.make(Head::Statistic, &[run.test])) || share_data(t, &measured, &run.samples)
    }

    /// Half of a two-sided p-value, where nothing looks at the direction of the effect.
    pub(super) fn halving(&mut self) {
        let t = self.t;
        let mut halved: Vec<_> = self
            .decisions
            .iter()
            .filter(|x| x.is_halved() && x.level.is_customary())
            .map(|x| (x.p, x.usage.span, true))
            .collect();
        let adjusted = self.usages(UsageKind::Call).filter(|usage| is_listed(ADJUSTS, self.callee(usage)));
        for usage in self.usages(UsageKind::Output).chain(self.usages(UsageKind::Result)).chain(adjusted) {
            let halves = readings(t, usage.value).into_iter().filter(|x| x.factor == Some(Number::ratio(1, 2)));
            halved.extend(halves.map(|x| (x.atom, usage.span, false)));
        }
        // A family of halved p-values still needs its correction, so these tests stay open to that.
        let mut blamed = self.explained.clone();
        for (p, span, is_decided) in halved {
            let (&Head::PValue(tail, _), &[test]) = t.view(p) else { continue };
            // One tail of a test by hand is often shown on the way to both.
            if !is_decided && (t.entry(test).is_unlisted() || self.decisions_by_test.contains_key(&test)) {
                continue;
            }
            let Some(run) = self.run_of(test).filter(|run| run.is_hypothesis() && !blamed.contains(&test)) else {
                continue;
            };
            // The test of a variance that is 0 under the null hypothesis has half its mass there.
            if *t.entry(test) == UNLISTED_TEST && self.mentions.has(Matter::RandomEffects) {
                continue;
            }
            let is_sign = |value: Term| *t.head(value) != Head::Length && self.looks_at_values(value, run);
            let signs = self.usages(UsageKind::Comparison).chain(self.usages(UsageKind::Condition));
            if tail == Tail::Both
                && !self.announces_either_way(run)
                && (signs.into_iter().any(|x| is_sign(x.value)) || self.run_conditions().any(is_sign))
            {
                continue;
            }
            let callee = run.called;
            let message = match tail {
                Tail::Both if t.entry(test).is_unlisted() => {
                    format!("`{callee}` gives the one tail that the statistic lies in, whichever that is")
                }
                Tail::Both => format!("the two-sided p-value of `{callee}` is halved whichever way the effect goes"),
                _ => format!("the p-value of `{callee}` is halved, but is one-sided already"),
            };
            let finding = if is_decided { Fork::Tail.error(span, message) } else { Fork::Tail.warning(span, message) };
            let finding = self.with_runs(finding, &[run]);
            blamed.insert(test);
            self.report(finding.fix(match t.fit_of(test).is_some() || t.entry(test).is_unlisted() {
                true => "use `p / 2` only where the estimate has the planned sign, and `1 - p / 2` otherwise",
                false => "pass the planned direction to the test as `alternative`, and do not halve",
            }));
        }
    }

    /// Whether a significant result is announced with a direction, whichever sign the statistic has.
    fn announces_either_way(&self, run: &Run) -> bool {
        let t = self.t;
        let statistic = t.make(Head::Statistic, &[run.test]);
        let signs = [t.less(Term::ZERO, statistic), t.less(statistic, Term::ZERO)];
        let is_halved =
            |message: &Message| self.cause_of(message).is_some_and(|x| x.0.test == run.test && x.0.is_halved() && x.2);
        let side = |message: &Message| {
            let has_direction =
                has(&words(&message.text), " greater| higher| larger| better| less | lower| smaller| worse");
            let conjuncts = (is_halved(message) && has_direction).then(|| t.conjuncts(message.condition))?;
            (0..2).find(|&at| conjuncts.contains(&signs[at]) || conjuncts.contains(&t.not(signs[1 - at])))
        };
        let sides: Vec<usize> = self.messages.iter().filter_map(side).collect();
        let takes_both = |message: &Message| {
            let atoms = polarities(t, message.condition);
            signs.iter().all(|&sign| atoms.contains(&(sign, true)))
                && is_halved(message)
                && t.conjuncts(message.condition).iter().all(|part| !signs.contains(part))
        };
        sides.contains(&0) && sides.contains(&1) || self.messages.iter().any(takes_both)
    }

    /// The conditions under which p-values are used, or that choose between them.
    fn run_conditions(&self) -> impl Iterator<Item = Term> {
        let t = self.t;
        let usages = &self.unit.record.usages;
        let values: Vec<Term> = usages.iter().map(|usage| usage.value).collect();
        let choices = t.find(&values, Contents::IF, |head| matches!(head, Head::If | Head::Test(_)));
        let choices =
            choices.into_iter().filter(move |&part| *t.head(part) == Head::If).map(move |choice| t.args(choice)[0]);
        choices.chain(usages.iter().filter(|usage| usage.kind == UsageKind::Comparison).map(|usage| usage.path))
    }
}
