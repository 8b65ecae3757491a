//! Whether the levels at which a family's tests are judged fit into one error rate.

use rustc_hash::{FxHashMap, FxHashSet};
use statproof_catalogue::{Design, Subject};
use statproof_core::Number;
use statproof_logic::term::{Contents, Fold, Head, Term};
use statproof_report::{Finding, Rule, Severity};

use super::conclusions::Message;
use super::decisions::{Decision, Level};
use super::families::{Bond, MAX_PASTED};
use super::mentions::Matter;
use super::provenance::{is_listed, readings};
use super::samples::{has_more, sample_set, unbound_name};
use super::untraced::Unjudged;
use super::{Review, Run, wording};
use crate::evaluate::{Usage, UsageKind};

/// Layers of R's plots that test and draw in one step, so that there are no p-values to collect.
const BRACKETS: &[&str] = &["stat_compare_means", "geom_signif", "stat_signif"];
const BRACKETS_FIX: &str =
    "test with rstatix's `wilcox_test` or `t_test`, and draw its `p.adj` with `stat_pvalue_manual`";

pub fn is_drawn(call: &str) -> bool {
    BRACKETS.iter().any(|layer| call.starts_with(layer))
}

impl<'a> Review<'a> {
    pub(super) fn multiplicity(&mut self) {
        let open = |run: &&Run| run.is_hypothesis() && !self.explained.contains(&run.test);
        let runs: Vec<Run> = self.runs.iter().filter(open).cloned().collect();
        let conjoined = self.conjoined();
        let mut found: Vec<(Finding, FxHashSet<Term>)> = Vec::new();
        for (bond, members) in self.families(&runs) {
            if self.is_closed_by_an_omnibus_test(&members) {
                continue;
            }
            let finding = self.judge_decided(bond, &members, &conjoined).or_else(|| self.judge_shown(bond, &members));
            if self.unjudged.is_none() && finding.as_ref().is_none_or(|it| it.severity == Severity::Note) {
                self.unjudged = self.left_unjudged(bond, &members);
            }
            found.extend(finding.map(|finding| {
                (self.with_adjustment_fix(finding, members[0]), members.iter().map(|run| run.test).collect())
            }));
        }
        found.sort_by_key(|(finding, _)| std::cmp::Reverse(finding.severity));
        for (finding, tests) in found {
            if tests.iter().filter(|&&test| self.explained.insert(test)).count() * 2 > tests.len() {
                let is_drawn = is_drawn(finding.span.text(self.source));
                self.report(if is_drawn { finding.fix(BRACKETS_FIX) } else { finding });
            }
        }
    }

    /// A family on whose raw p-values no decision is seen.
    fn left_unjudged(&self, bond: Bond, members: &[&Run]) -> Option<Unjudged> {
        let is_raw =
            |run: &&Run| !self.decisions_by_test.contains_key(&run.test) && !self.corrected.contains_key(&run.test);
        (matches!(bond, Bond::Repeated | Bond::Overlapping | Bond::Pasted) && members.iter().all(is_raw))
            .then_some(())?;
        let count = self.t.as_int(self.size(members, false)).map(|count| count as usize);
        count.is_none_or(|count| count >= Bond::Pasted.limits().1).then(|| Unjudged {
            tests: members[0].event.span,
            description: self.describe(members, count),
            harm: false_alarms(count, &Number::ratio(1, 20)),
            fix: self.correction(count, &Number::ratio(1, 20)),
        })
    }

    /// Decisions that only count when all of them are significant. They need no correction, unless they
    /// are only conjoined within each round of a loop, which is the value here.
    fn conjoined(&self) -> FxHashMap<Term, bool> {
        let t = self.t;
        let roots = self.acted_on();
        let mut conjoined = FxHashMap::default();
        for all in t.find(&roots, Contents::TEST, |head| {
            matches!(head, Head::And | Head::Or | Head::Fold(Fold::All | Fold::Any) | Head::Test(_))
        }) {
            let decided = self.decided_in(all);
            let is_any = matches!(t.head(all), Head::Or | Head::Fold(Fold::Any));
            let several =
                !matches!(t.head(all), Head::And | Head::Or) || decided.iter().any(|x| x.0.test != decided[0].0.test);
            let is_the_only_use = || {
                let span = decided.first().map(|x| x.0.usage.span);
                decided.iter().flat_map(|x| self.decisions_on(x.0.test)).all(|other| Some(other.usage.span) == span)
            };
            // That any fails is the other side of all being significant.
            if several && decided.iter().all(|x| x.1 != is_any) && (!is_any || is_the_only_use()) {
                let is_of_one_round = matches!(t.head(all), Head::And | Head::Or)
                    && decided.iter().all(|x| !t.free_positions(x.0.test).is_empty())
                    && !t.free_positions(all).is_empty();
                conjoined.extend(decided.iter().map(|x| (x.0.significant, is_of_one_round)));
            }
        }
        conjoined
    }

    fn judge_decided(&self, bond: Bond, members: &[&Run], conjoined: &FxHashMap<Term, bool>) -> Option<Finding> {
        let t = self.t;
        let counts = |decision: &&Decision| {
            conjoined.get(&decision.significant).is_none_or(|&in_rounds| in_rounds && bond == Bond::Repeated)
                && (!decision.level.is_cosmetic() || self.screens(decision))
        };
        let counts =
            |decision: &&Decision| counts(decision) && !self.only_denies(decision) && !self.is_called_nominal(decision);
        let decided = |run: &Run| self.decisions_on(run.test).filter(counts).collect::<Vec<_>>();
        let runs: Vec<&Run> = members
            .iter()
            .copied()
            .filter(|run| !decided(run).is_empty() && !self.gates_adjusted(run) && !self.is_in_sequence(run, members))
            .collect();
        let decisions: Vec<&Decision> = runs.iter().flat_map(|run| decided(run)).collect();
        if members.iter().any(|run| self.settled.contains(&run.test)) {
            return self.judge_corrected(bond, &runs, &decisions);
        }
        let constant =
            |decision: &Decision| if let Level::Constant(level) = &decision.level { Some(level.clone()) } else { None };
        let first = *decisions
            .iter()
            .rev()
            .max_by_key(|decision| constant(decision).map(|level| level.min(Number::ratio(1, 20))))?;
        let size = self.size(&runs, bond == Bond::Rivals);
        let count = t.as_int(size).map(|count| count as usize);
        let level = constant(first).unwrap_or(Number::ratio(1, 20));
        let alpha = level.clone().max(Number::ratio(1, 20));
        let share = |run: &&Run| {
            let own = decided(run).into_iter().map(constant).max().flatten().unwrap_or(level.clone());
            (self.copies(run), t.divide(t.number(alpha.clone()), t.number(own)))
        };
        if self.is_within_budget(size, &level, &alpha)
            || runs.len() <= MAX_PASTED && t.within_budget(&runs.iter().map(share).collect::<Vec<_>>()) == Term::TRUE
        {
            return None;
        }
        let (suspect, faulty) = bond.limits();
        // A loose level only screens, unless it comes of dividing the p-value where the level should be divided.
        let is_screen = level > Number::ratio(1, 10)
            && first.factor == Some(Number::ONE)
            && (level < Number::ratio(1, 3) || self.usages(UsageKind::Condition).all(|x| x.span != first.usage.span));
        if bond.is_loose() && count.is_none_or(|count| count < suspect) {
            return None;
        }
        let is_said_to_be_corrected = level < alpha && count.is_none() && self.mentions.has(Matter::Correction);
        // A list of comparisons that the file does not make may well hold just one.
        let is_of_unseen_list = is_drawn(first.usage.span.text(self.source))
            && count.is_none()
            && runs.iter().flat_map(|run| t.free_positions(run.test)).all(|at| {
                t.args(t.count(at))
                    .first()
                    .is_some_and(|&list| t.args(list).is_empty() && unbound_name(t, list).is_some())
            });
        let is_large = count.map_or_else(|| self.mentions.has(Matter::Screen), |count| count >= 20);
        let severity = match count.unwrap_or(usize::MAX - 1) {
            _ if is_of_unseen_list || count.is_none() && self.gives_a_rate(runs[0]) && self.counts_only() => {
                Severity::Note
            }
            count if count < suspect || is_screen || is_said_to_be_corrected => Severity::Note,
            // 0.01 may be meant as a correction, but not for so many tests.
            _ if level == Number::ratio(1, 100) && bond == Bond::Repeated && is_large => Severity::Error,
            count if count < faulty || level < alpha => Severity::Warning,
            _ => Severity::Error,
        };
        let message =
            format!("{} judged by `{}` with no correction", self.describe(&runs, count), self.quote(first.usage.span));
        let mut finding =
            Finding::new(severity, Rule::Multiplicity, first.usage.span, message).note(false_alarms(count, &level));
        finding = self.with_runs(finding, &runs);
        Some(match runs.iter().find_map(|run| self.corrected.get(&run.test).copied().flatten()) {
            Some(adjusted) => finding
                .related(adjusted, "adjusted here, but the decision does not use the result")
                .fix("compare the adjusted p-values instead of the raw ones"),
            None if runs.iter().all(|run| self.corrected.contains_key(&run.test)) => {
                finding.fix("compare the adjusted p-values instead of the raw ones")
            }
            // The level that was meant is the one that is written, whatever was done to the p-value.
            None => finding.fix(self.correction(
                count,
                &(&level * first.factor.as_ref().filter(|_| !first.is_halved()).unwrap_or(&Number::ONE)),
            )),
        })
    }

    /// Whether this is the lower rung of a ladder, and what it prints says that it is not corrected.
    fn is_called_nominal(&self, decision: &Decision) -> bool {
        let is_own = |message: &&Message| self.cause_of(message).is_some_and(|x| x.2 && x.0.order == decision.order);
        self.settled.contains(&decision.test)
            && self.messages.iter().filter(is_own).any(|message| wording::names_uncorrected(&message.text))
    }

    /// Whether the smallest p-value is judged only to say that nothing is significant, which claims nothing.
    pub(super) fn only_denies(&self, decision: &Decision) -> bool {
        let t = self.t;
        let is_least = |&side: &Term| matches!(t.head(side), Head::Least | Head::Fold(Fold::Least));
        let causes = self.messages.iter().filter_map(|message| self.cause_of(message));
        let mut said = causes.filter(|cause| cause.0.usage.span == decision.usage.span).peekable();
        t.args(decision.usage.value).iter().any(is_least) && said.peek().is_some() && said.all(|cause| !cause.2)
    }

    /// Whether a level that usually picks stars or digits is here all that picks the hits among very many tests.
    fn screens(&self, decision: &Decision) -> bool {
        let t = self.t;
        let is_loose = matches!(&decision.level, Level::Constant(level) if *level >= Number::ratio(1, 1_000));
        // 0.005 is enough for ten tests, and a loop of unknown length may well run more.
        let is_mild = decision.level == Level::Constant(Number::ratio(1, 200));
        let is_large = |run: &Run| match t.as_int(self.copies(run)) {
            Some(count) => count > if is_mild { 10 } else { 50 },
            None => is_mild || self.mentions.has(Matter::Screen),
        };
        let is_mark = |usage: &Usage| {
            t.as_text(usage.value).is_some_and(|text| text.contains(['*', '<']))
                && self.decided_in(usage.path).iter().any(|x| x.0.test == decision.test)
        };
        is_loose
            && (is_mild || !self.shown.contains(&decision.test))
            && self.decisions_on(decision.test).all(|other| other.level == decision.level)
            && self.run_of(decision.test).is_some_and(is_large)
            && !self.usages(UsageKind::Text).any(is_mark)
            && readings(t, self.unit.result).iter().all(|reading| reading.atom != decision.p)
    }

    /// A constant correction must cover the rounds of the loop that it stands in.
    fn judge_corrected(&self, bond: Bond, runs: &[&Run], decisions: &[&Decision]) -> Option<Finding> {
        let first = decisions.first().filter(|first| decisions.iter().all(|other| other.level == first.level))?;
        let Level::Constant(level) = &first.level else { return None };
        // Looks at growing data are so alike that their boundaries lie above Bonferroni's level.
        if runs.windows(2).any(|two| has_more(self.t, &two[0].samples, &two[1].samples))
            && *level <= Number::ratio(3, 100)
        {
            return None;
        }
        let innermost = |run: &Run| run.usage.loops.last().copied();
        let one_loop: Vec<&Run> = runs.iter().copied().filter(|run| innermost(run) == innermost(runs[0])).collect();
        let Some(count) = self.t.as_int(self.size(&one_loop, false)) else {
            let is_loose =
                *level > Number::ratio(1, 60) && first.factor == Some(Number::ONE) && !first.level.is_customary();
            let is_halved = *level == Number::ratio(1, 40) && self.mentions.has(Matter::Halving);
            return (is_loose && bond == Bond::Repeated && !is_halved).then(|| {
                let message =
                    format!("`{}` corrects for two tests at most, but many are run", self.quote(first.usage.span));
                let finding = Finding::warning(Rule::Multiplicity, first.usage.span, message);
                self.with_runs(finding, &one_loop).fix(self.correction(None, level))
            });
        };
        let is_meant_for = |alpha: Number| (level * &Number::from(count)) == alpha;
        let fits = self.is_within_budget(self.t.int(count), level, &Number::ratio(51, 1000))
            || is_meant_for(Number::ratio(1, 10)) && !first.usage.span.text(self.source).contains(".05");
        // Šidák's level is a little above Bonferroni's.
        let is_sidak = 1.0 - (1.0 - level.to_f64()).powi(count as i32) <= 0.0505;
        (!fits && !is_sidak && bond == Bond::Repeated && (self.is_corrected(first) || first.level.is_cosmetic())).then(
            || {
                let message =
                    format!("`{}` corrects for fewer than the {count} tests of its loop", self.quote(first.usage.span));
                let finding = Finding::warning(Rule::Multiplicity, first.usage.span, message)
                    .note(false_alarms(Some(count as usize), level));
                self.with_runs(finding, &one_loop).fix(self.correction(Some(count as usize), &Number::ratio(1, 20)))
            },
        )
    }

    /// The side condition of the calculus's Or rule, for `size` claims that each spend `level` of `alpha`.
    fn is_within_budget(&self, size: Term, level: &Number, alpha: &Number) -> bool {
        let t = self.t;
        t.within_budget(&[(size, t.divide(t.number(alpha.clone()), t.number(level.clone())))]) == Term::TRUE
    }

    /// Raw p-values that are only shown. The reader decides, so this is at most suspect.
    fn judge_shown(&self, bond: Bond, members: &[&Run]) -> Option<Finding> {
        let t = self.t;
        let is_handled = |run: &&Run| {
            self.settled.contains(&run.test)
                || self.corrected.contains_key(&run.test)
                || self.runs.iter().any(|other| self.adjusts_the_same_pairs(other, run))
                || wording::divides_confidence(run.event.span.text(self.source))
        };
        // Who runs a script line by line sees the results of its top level.
        let is_seen = |run: &Run| {
            self.shown.contains(&run.test)
                || bond == Bond::Overlapping
                    && self.unit.function.is_none()
                    && run.usage.frame == 0
                    && !self.mentions.has(Matter::Estimates)
        };
        let runs: Vec<&Run> = members.iter().copied().filter(|run| is_seen(run) && !self.gates_adjusted(run)).collect();
        let count = t.as_int(self.size(&runs, bond == Bond::Rivals)).map(|count| count as usize);
        // The summaries of a few models, one after another, are no family.
        let is_announced = |run: &&&Run| {
            self.announced.contains_key(&run.test) && (!bond.is_loose() || !t.entry(run.test).is_unlisted())
        };
        let announced = runs.iter().filter(is_announced).count();
        let is_hit = |run: &&Run| self.announced.get(&run.test) == Some(&true);
        let is_picked = matches!(bond, Bond::Repeated | Bond::Pasted | Bond::Overlapping)
            && count.is_none_or(|count| count >= 5)
            && runs.iter().any(is_hit)
            && !self.mentions.has(Matter::Primary);
        let is_announced = is_picked || announced >= if bond == Bond::Overlapping { 3 } else { bond.limits().0.max(6) };
        if bond.is_loose() && !is_announced || members.iter().any(is_handled) || count.is_some_and(|count| count < 3) {
            return None;
        }
        let is_suspect = is_announced || self.compares_all_pairs(&runs) || bond == Bond::Rivals && count > Some(3);
        let severity =
            if is_suspect && !self.mentions.has(Matter::Correction) { Severity::Warning } else { Severity::Note };
        let message = format!("{} reported with no correction", self.describe(&runs, count));
        let finding = Finding::new(severity, Rule::Multiplicity, runs.first()?.event.span, message);
        let level = Number::ratio(1, 20);
        Some(self.with_runs(finding, &runs[1..]).note(false_alarms(count, &level)).fix(self.correction(count, &level)))
    }

    /// Whether one call compares all the groups of the column that a test takes two of, and adjusts.
    fn adjusts_the_same_pairs(&self, all: &Run, one: &Run) -> bool {
        let t = self.t;
        t.entry(all.test).design == Design::EachPair
            && self.corrected.contains_key(&all.test)
            && all.at > one.at
            && t.placement(all.samples[0]).values == t.placement(one.samples[0]).values
    }

    /// Whether groups are compared with one another in every combination, as against each with one control.
    fn compares_all_pairs(&self, runs: &[&Run]) -> bool {
        let t = self.t;
        let is_difference =
            |run: &&&Run| !matches!(t.entry(run.test).subject, Subject::Correlation | Subject::Dependence);
        let mut pairs = FxHashSet::default();
        for run in runs.iter().filter(is_difference) {
            match (t.entry(run.test).design, &sample_set(t, run.test)[..]) {
                (Design::EachPair | Design::EachPairOfPaired, _) => return true,
                (_, &[a, b]) => {
                    let (x, y) = (t.free_positions(a), t.free_positions(b));
                    let combines =
                        |head: &Head| matches!(head, Head::Apply(path) if is_listed("combinations combn pairs", path));
                    let is_crossed = x.iter().any(|at| !y.contains(at)) && y.iter().any(|at| !x.contains(at));
                    let whole = |item: Term| t.args(item).first().copied().filter(|_| *t.head(item) == Head::Index);
                    let are_of_one_list = !x.is_empty()
                        && !y.is_empty()
                        && whole(a).is_some_and(|list| whole(b) == Some(list) && t.items(list).is_some());
                    let (rows, others) = (t.placement(a).rows.condition, t.placement(b).rows.condition);
                    let varies_apart = |own: Term, other: Term| {
                        t.conjuncts(own)
                            .iter()
                            .any(|it| t.has(*it, Contents::POSITION) && !t.conjuncts(other).contains(it))
                    };
                    // The inner loop starts where the outer one stands.
                    let is_nested = x != y && varies_apart(rows, others) && varies_apart(others, rows);
                    if is_crossed
                        || is_nested
                        || are_of_one_list
                        || !t.find(&x, Contents::VARIABLE, combines).is_empty()
                    {
                        return true;
                    }
                    pairs.extend((a != b).then_some((a, b)));
                }
                _ => {}
            }
        }
        pairs.len() <= MAX_PASTED
            && pairs.iter().any(|&(a, b)| pairs.iter().any(|&(c, d)| c == b && pairs.contains(&(a, d))))
    }

    fn correction(&self, count: Option<usize>, level: &Number) -> String {
        let adjust = crate::explain::holm_call(self.language);
        let divided = count.map_or(String::new(), |count| format!(", or compare each with {level} / {count}"));
        format!("collect the p-values as `ps` and use {adjust}{divided}")
    }
}

fn false_alarms(count: Option<usize>, level: &Number) -> String {
    let tests = count.unwrap_or(20);
    let chance = 100.0 * (1.0 - (1.0 - level.to_f64()).powi(tests.min(1 << 20) as i32));
    format!(
        "with no real effect, {tests} independent tests at {level} give at least one false finding {chance:.0}% of the time"
    )
}
