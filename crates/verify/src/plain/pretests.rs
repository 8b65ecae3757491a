//! A check of assumptions that picks between tests of the same data.

use statproof_logic::term::{Contents, Head, Term};
use statproof_report::Finding;

use super::provenance::{is_listed, readings};
use super::samples::{roots, share_data};
use super::{Review, Run, wording};
use crate::evaluate::{Usage, UsageKind};
use crate::forks::{Fork, causes, partings};
use crate::test_names::is_test_name;

const UNIT_ROOTS: &str = "adfuller kpss adf.test kpss.test pp.test";
/// How many of the later tests are searched for a test's rival.
const RIVALS: usize = 8;
/// Outputs beyond this many are not compared with one another.
const MAX_OUTPUTS: usize = 30;

impl<'a> Review<'a> {
    pub(super) fn pretests(&mut self) {
        if !self.runs.iter().any(|run| run.is_check) {
            return;
        }
        let mut findings = self.picked_runs();
        findings.dedup_by(|a, b| a.related.iter().any(|place| b.related.contains(place)));
        if findings.is_empty() {
            findings.extend(self.picked_result().or_else(|| self.picked_output()).or_else(|| self.picked_name()));
        }
        findings.into_iter().for_each(|finding| self.report(finding));
    }

    fn checks_in(&self, terms: &[Term]) -> Vec<&Run<'a>> {
        let t = self.t;
        // A series is differenced until it is stationary, whatever is then tested.
        let is_check =
            |run: &&Run| run.is_check && run.event.role.is_none() && !is_listed(UNIT_ROOTS, &run.event.callee);
        let checks: Vec<&Run> =
            t.tests_in(terms).into_iter().filter_map(|test| self.run_of(test)).filter(is_check).collect();
        let is_flag = |part: Term| {
            matches!(t.head(part), Head::Opaque(_))
                && self.labels.get(&part).is_some_and(|name| wording::names_assumption(name))
        };
        // A flag such as `is_normal` tells where it came from, even if that is not followed.
        let is_flagged = || terms.first().is_some_and(|&condition| t.any_part(condition, is_flag));
        if checks.is_empty() && is_flagged() { self.runs.iter().filter(is_check).take(1).collect() } else { checks }
    }

    fn is_main(run: &Run) -> bool {
        !run.is_check && !run.is_simulated && run.event.role.is_none()
    }

    /// The check decides which of two tests runs.
    fn picked_runs(&self) -> Vec<Finding> {
        let t = self.t;
        let mains = self.runs.iter().filter(|run| Self::is_main(run));
        let chosen: Vec<(&Run, Vec<&Run>)> = mains.map(|run| (run, self.checks_in(&causes(t, run.event)))).collect();
        let finding = |(at, (run, own)): (usize, &(&Run, Vec<&Run>))| {
            chosen[at + 1..].iter().take(RIVALS).find_map(|(other, theirs)| {
                let shared = own.iter().filter(|check| theirs.iter().any(|x| x.test == check.test));
                let parting =
                    std::cell::LazyCell::new(|| self.checks_in(&partings(t, run.event.path, other.event.path)));
                shared
                    .filter(|check| parting.iter().any(|it| it.test == check.test))
                    .find_map(|check| self.pretest(check, run, other))
            })
        };
        chosen.iter().enumerate().filter_map(finding).collect()
    }

    /// Both tests run, and the check decides whose p-value is used.
    fn picked_result(&self) -> Option<Finding> {
        let t = self.t;
        let used = self.usages(UsageKind::Comparison).chain(self.usages(UsageKind::Output)).map(|usage| usage.value);
        let main = |value: Term| {
            let tests = t.tests_in(&readings(t, value).iter().map(|reading| reading.atom).collect::<Vec<_>>());
            self.run_of(*tests.first()?).filter(|run| Self::is_main(run))
        };
        let mut found = None;
        t.walk(&used.chain([self.unit.result]).collect::<Vec<_>>(), |part| {
            if let (head, &[condition, a, b]) = t.view(part)
                && (*head == Head::If || matches!(head, Head::Apply(path) if is_listed("ifelse where", path)))
                && found.is_none()
                && let Some(check) = self.checks_in(&[condition]).first()
                && let Some((a, b)) = main(a).zip(main(b)).filter(|(a, b)| share_data(t, &a.samples, &b.samples))
            {
                found = self.pretest(check, a, b);
            }
            found.is_none() && t.has(part, Contents::TEST) && !matches!(t.head(part), Head::Test(_))
        });
        found
    }

    /// The check decides whether a test's result is shown, or that of another test or of a model.
    fn picked_output(&self) -> Option<Finding> {
        let t = self.t;
        let gated = self.usages(UsageKind::Output).filter(|usage| t.has(usage.path, Contents::TEST));
        let gated: Vec<&Usage> =
            gated.filter(|usage| t.has(usage.value, Contents::OBSERVED)).take(MAX_OUTPUTS).collect();
        let main = |usage: &Usage| {
            t.tests_in(&[usage.value]).into_iter().filter_map(|test| self.run_of(test)).find(|run| Self::is_main(run))
        };
        let is_model = |part: Term| matches!(t.head(part), Head::Study(statproof_logic::term::Study::Fit(_)));
        gated.iter().filter_map(|usage| Some((usage, main(usage)?))).find_map(|(usage, run)| {
            gated.iter().find_map(|other| {
                let check = *self.checks_in(&partings(t, usage.path, other.path)).first()?;
                match main(other) {
                    Some(rival) if rival.samples == run.samples => self.pretest(check, run, rival),
                    None if t.tests_in(&[other.value]).is_empty() && t.any_part(other.value, is_model) => {
                        Some(self.picks_between(check, run, "a fitted model"))
                    }
                    _ => None,
                }
            })
        })
    }

    /// The check decides which test is named, for a function that is not followed to run it.
    fn picked_name(&self) -> Option<Finding> {
        let t = self.t;
        let texts = self.messages.iter().flat_map(|message| message.text.lines().map(|line| (message.condition, line)));
        let names: Vec<(Term, &str)> = texts.filter(|text| is_test_name(text.1)).take(MAX_OUTPUTS).collect();
        names.windows(2).filter(|pair| pair[0].1 != pair[1].1).find_map(|pair| {
            let check = *self.checks_in(&partings(t, pair[0].0, pair[1].0)).first()?;
            let message = format!("`{}` picks between \"{}\" and \"{}\"", check.called, pair[0].1, pair[1].1);
            Some(Fork::Pretest.warning(check.event.span, message))
        })
    }

    fn picks_between(&self, check: &Run, one: &Run, other: &str) -> Finding {
        let title = self.t.entry(one.test).title;
        let choice =
            if title == other { format!("what {title} is given") } else { format!("between {title} and {other}") };
        let message = format!("`{}` on the same data picks {choice}", check.called);
        self.with_runs(Fork::Pretest.warning(check.event.span, message), &[one])
    }

    fn pretest(&self, check: &Run, one: &Run, other: &Run) -> Option<Finding> {
        let t = self.t;
        let (first, second) = (t.entry(one.test), t.entry(other.test));
        let is_same_data = || share_data(t, &check.samples, &one.samples) || roots(t, &one.samples).is_empty();
        ((first != second || one.samples != other.samples) && is_same_data())
            .then(|| self.with_runs(self.picks_between(check, one, second.title), &[other]))
    }
}
