//! Tests that run, or are chosen, because of what earlier tests gave.

use rustc_hash::FxHashMap;
use statproof_catalogue::{BY_HAND, Design, Subject, Tail};
use statproof_core::Number;
use statproof_logic::term::{Contents, Head, Tabular, Term};
use statproof_report::{Finding, Rule};

use super::decisions::{Decision, Level};
use super::phrases::has;
use super::samples::{
    Relation, bare, has_more, index_of, is_cleaned, is_prefix, is_trimmed, is_typed_part, is_window, relation,
    unbound_name,
};
use super::{Review, Run};
use crate::evaluate::{COUNTED_FROM_ONE, Usage, UsageKind};
use crate::forks::{Fork, ended_loop};

impl Review<'_> {
    /// A test in a loop of unknown length that sees more data in each round, or that ends the loop.
    pub(super) fn repeated_looks(&mut self) {
        let t = self.t;
        for run in self.open_runs().into_iter().filter(|run| !run.event.positions.is_empty()) {
            let Some(decision) = self.decisions_on(run.test).find(|decision| decision.level.is_customary()) else {
                continue;
            };
            let ended = ended_loop(t, &self.unit.record.loops, run.event);
            let stops = ended.is_some();
            let is_endless = ended.is_some_and(|open| matches!(t.head(t.count(open.position)), Head::Opaque(_)));
            let moves = |bound: Term| self.moves_with_the_loop(bound, &run);
            let is_carried = run.samples.iter().any(|&sample| self.holds_carried(sample));
            let is_growing = run.samples.iter().any(|&sample| self.grows(sample));
            let is_cumulative = run.samples.iter().any(|&x| is_prefix(t, x, &moves) && !is_window(t, x, &moves));
            let entry = t.entry(run.test);
            let takes_totals = matches!(entry.design, Design::Table | Design::Counts)
                || entry.subject == Subject::Proportion
                || *entry == BY_HAND;
            let sums = |head: &Head| matches!(head, Head::Apply(path) if super::provenance::is_listed("cumsum", path));
            let expands = |part: Term| unbound_name(t, part) == Some("expanding");
            let is_cumulative = is_cumulative
                || run.samples.iter().any(|&sample| t.any_part(sample, expands))
                || takes_totals
                    && t.has(run.test, Contents::POSITION)
                    && !t.find(&run.samples, Contents::VARIABLE, sums).is_empty();
            let (span, callee) = (decision.usage.span, run.called);
            let varies_model =
                t.fit_of(run.test).is_some_and(|fit| t.args(fit).get(2).is_some_and(|&x| self.holds_carried(x)));
            // An assignment is drawn again until the groups are alike.
            let redraws = ended.is_some_and(
                |open| matches!(&self.decided_in(open.stop)[..], all @ [_, ..] if all.iter().all(|x| !x.1)),
            ) && run.usage.loops.iter().any(|round| self.draws_since(&run, round.serial));
            let finding = if varies_model {
                continue;
            } else if redraws {
                self.explained.insert(run.test);
                continue;
            } else if is_carried && stops && !is_cumulative && !is_growing && self.shrinks(&run) {
                let message = format!("`{callee}` is run again on altered data until `{}` changes", self.quote(span));
                Fork::Retest.error(span, message)
            } else if stops && !is_cumulative && !is_carried && self.is_fresh(&run) && !self.is_generated(&run) {
                let message =
                    format!("`{callee}` is run on new draws from the same data until `{}` changes", self.quote(span));
                Fork::Retest.error(span, message)
            } else if is_cumulative || is_carried && (stops || is_growing) || is_endless || stops && self.is_fresh(&run)
            {
                self.peeking(&run, decision, stops)
            } else {
                continue;
            };
            self.explained.insert(run.test);
            self.report(self.with_runs(finding, &[&run]));
        }
    }

    /// Whether a bound is set by the round, and not by how long that round's data happen to be.
    fn moves_with_the_loop(&self, bound: Term, run: &Run) -> bool {
        let mut moves = false;
        self.t.walk(&[bound], |part| {
            moves |= run.event.positions.contains(&part);
            !matches!(self.t.head(part), Head::Length | Head::Each | Head::Position(_))
        });
        moves
    }

    fn peeking(&self, run: &Run, decision: &Decision, stops: bool) -> Finding {
        let what = if stops { "decides when to stop" } else { "is checked at every look" };
        let message =
            format!("`{}` is repeated as data arrive, and `{}` {what}", run.called, self.quote(decision.usage.span));
        Fork::Peeking.error(decision.usage.span, message)
    }

    pub(super) fn holds_carried(&self, value: Term) -> bool {
        let mut found = false;
        self.t.walk(&[value], |part| {
            found |= self.is_carried(part);
            !found && self.t.has(part, Contents::POSITION) && !matches!(self.t.head(part), Head::Position(_))
        });
        found
    }

    /// Whether each round adds to what earlier rounds left.
    fn grows(&self, value: Term) -> bool {
        let t = self.t;
        let is_earlier =
            |&part: &Term| self.is_carried(bare(t, part)) || *t.head(part) == Head::Each && self.holds_carried(part);
        match t.view(bare(t, value)) {
            (Head::Sequence(_) | Head::Sum(_), parts) => {
                parts.len() > 1 && parts.iter().any(is_earlier) || parts.iter().any(|&part| self.grows(part))
            }
            (Head::When, &[_, item]) => self.grows(item),
            _ => false,
        }
    }

    /// Whether each round takes some of what earlier rounds left.
    fn shrinks(&self, run: &Run) -> bool {
        let t = self.t;
        let removes = |part: Term| match t.view(part) {
            (Head::Index, &[whole, keep]) if self.is_carried(whole) => !t.sort(keep).is_number(),
            // R's `d[-worst, ]`
            (Head::Index, &[counted, dropped, ..]) if matches!(t.head(counted), Head::Apply(name) if name == COUNTED_FROM_ONE) => {
                self.holds_carried(counted) && matches!(t.head(dropped), Head::Sum(by) if by[0].is_negative())
            }
            (Head::Apply(path), [whole, ..]) => {
                super::provenance::is_listed("delete drop filter query", path) && self.holds_carried(*whole)
            }
            (Head::Table(Tabular::Rows), [whole, ..]) => self.is_carried(*whole),
            (Head::When, &[_, item]) => t.args(item).first().is_some_and(|&whole| self.is_carried(whole)),
            _ => false,
        };
        let mut found = false;
        let ends: Vec<Term> = self
            .unit
            .record
            .loops
            .iter()
            .filter(|open| run.event.positions.contains(&open.position))
            .flat_map(|open| open.steps.iter().map(|step| step.1))
            .collect();
        t.walk(&[&run.samples[..], &ends].concat(), |part| {
            found |= removes(part);
            !found && !matches!(t.head(part), Head::Test(_))
        });
        found
    }

    /// A test that runs only where an earlier one was not significant.
    pub(super) fn second_chances(&mut self) {
        let t = self.t;
        // Equivalence is another hypothesis than a difference.
        for run in self
            .open_runs()
            .into_iter()
            .filter(|run| !has(run.event.span.text(self.source), "tost|TOST"))
            .collect::<Vec<_>>()
        {
            let on_path = self.decided_in(run.event.path);
            let failed = |(decision, significant): &&(&Decision, bool)| {
                !significant
                    && decision.level.is_customary()
                    && decision.p != t.p_value(run.test, run.tail, 0)
                    && (!on_path.iter().any(|x| x.1 && x.0.test == decision.test && x.0.level == decision.level))
            };
            let earlier = on_path.iter().filter(failed).filter_map(|x| Some((x.0, self.run_of(x.0.test)?)));
            let Some((decision, first)) = earlier.filter(|x| x.1.is_hypothesis()).min_by_key(|x| x.1.at) else {
                continue;
            };
            // In `a or b` the two tests are one family.
            let holds_both =
                |usage: &Usage| usage.span.contains(first.event.span) && usage.span.contains(run.event.span);
            if first.event.span != run.event.span && self.usages(UsageKind::Condition).any(holds_both) {
                continue;
            }
            let (span, again) =
                (run.event.span, format!("`{}` runs because `{}` found nothing", run.called, first.called));
            let finding = match relation(t, first.test, run.test) {
                Relation::More => self.peeking(&run, decision, true),
                Relation::Same if first.tail != run.tail && run.tail != Tail::Both => {
                    Fork::Tail.error(span, format!("a one-sided {again}"))
                }
                Relation::Sibling | Relation::Unrelated if first.event.span == span && !self.is_fresh(&run) => continue,
                related @ Relation::Unrelated => {
                    Fork::of_second_try(related).warning(span, format!("{again}, on new data"))
                }
                related => {
                    let data = if related == Relation::Same { "the same data" } else { "altered data" };
                    Fork::of_second_try(related).error(span, format!("{again}, on {data}"))
                }
            };
            let is_second_call = |call: &&Usage| call.value == run.test && first.event.span == span;
            let calls = self.usages(UsageKind::Caller).find(is_second_call);
            let finding = calls.into_iter().fold(finding, |it, call| it.related(call.span, "called again here"));
            let finding = finding.related(decision.usage.span, "decided here");
            let finding = Finding {
                related: finding.related.iter().filter(|x| x.0 != finding.span).cloned().collect(),
                ..finding
            };
            self.explained.extend([first.test, run.test]);
            self.report(finding);
        }
    }

    /// Both tests are run, and the second is shown only where the first is not significant.
    pub(super) fn replaced_results(&mut self) {
        let t = self.t;
        let shown: Vec<Term> =
            self.usages(UsageKind::Output).chain(self.usages(UsageKind::Comparison)).map(|it| it.value).collect();
        for choice in t.find(&shown, Contents::TEST, |head| matches!(head, Head::If | Head::Test(_))) {
            let (Head::If, &[condition, then, otherwise]) = t.view(choice) else { continue };
            let [(decision, is_significant)] = self.decided_in(condition)[..] else { continue };
            let (kept, replacement) = if is_significant { (then, otherwise) } else { (otherwise, then) };
            let (Head::PValue(..), &[test]) = t.view(replacement) else { continue };
            let Some((first, second)) = self.run_of(decision.test).zip(self.run_of(test)) else { continue };
            let is_open = |run: &Run| run.is_hypothesis() && !self.explained.contains(&run.test);
            if kept == decision.p && first.test != test && is_open(first) && is_open(second) {
                let (old, new) = (first.called, second.called);
                let message = format!("the p-value of `{new}` is used because `{old}` found nothing");
                let finding =
                    Fork::Retest.error(second.event.span, message).related(decision.usage.span, "decided here");
                self.explained.extend([first.test, test]);
                self.report(finding);
            }
        }
    }

    /// The same test on growing data, or with and without outliers, where no result decides that.
    pub(super) fn repetitions(&mut self) {
        let t = self.t;
        let runs = self.open_runs();
        for (at, run) in runs.iter().enumerate() {
            let only_confirms = |first: &Run| {
                run.usage.loops.is_empty()
                    && self.decided_in(run.event.path).iter().any(|x| x.0.test == first.test && x.1)
            };
            let same_test = |first: &&Run| {
                t.entry(first.test) == t.entry(run.test)
                    && first.samples != run.samples
                    && !self.exclude(first, run)
                    && !only_confirms(first)
            };
            let Some(first) = runs[..at].iter().rev().take(8).filter(same_test).find(|first| {
                if first.event.span == run.event.span && !run.usage.loops.is_empty() {
                    return has_more(t, &first.samples, &run.samples);
                }
                let is_thinned = |&new: &Term| first.samples.iter().any(|&old| is_typed_part(t, new, old));
                run.samples.iter().any(|&new| first.samples.iter().any(|&old| is_trimmed(t, new, old)))
                    && matches!(relation(t, first.test, run.test), Relation::Altered | Relation::Sibling)
                    || run.samples.iter().any(is_thinned)
                        && run.samples.iter().all(|new| first.samples.contains(new) || is_thinned(new))
                    || t.samples(run.test).iter().zip(t.samples(first.test)).all(|(&new, &old)| is_cleaned(t, new, old))
                    || self.tells_of_outliers(first, run)
                    || run.samples.iter().any(|&new| self.drops_rows_by_number(new, first))
            }) else {
                continue;
            };
            let finding = if relation(t, first.test, run.test) == Relation::More {
                let Some(decision) = self.decisions_on(run.test).find(|decision| decision.level.is_customary()) else {
                    continue;
                };
                // Haybittle and Peto spend next to nothing before the last look.
                let is_strict =
                    |it: &Decision| matches!(&it.level, Level::Constant(level) if *level <= Number::ratio(1, 1_000));
                let looks = || runs[..at].iter().filter(|it| it.event.span == run.event.span).map(|it| it.test);
                if self.decisions_on(first.test).next().is_some()
                    && looks().flat_map(|test| self.decisions_on(test)).all(is_strict)
                    && looks().next().is_some()
                {
                    self.explained.extend(looks().chain([run.test]));
                    continue;
                }
                self.with_runs(self.peeking(run, decision, false), &[run])
            } else if self.is_told_significant(first) == Some(true) || self.is_called_a_sensitivity_check(first, run) {
                // A result that stands already is only being checked.
                continue;
            } else {
                let message = format!("`{}` is run again after dropping some of the values that it tested", run.called);
                self.with_runs(Fork::Retest.warning(run.event.span, message), &[first])
            };
            // A second try leaves a family as large as it was.
            self.explained.extend([first.test, run.test].iter().filter(|_| finding.rule == Rule::OptionalStopping));
            self.report(finding);
        }
    }

    /// Whether a sample is taken from the table of an earlier test, less a few rows that are picked by number.
    fn drops_rows_by_number(&self, sample: Term, first: &Run) -> bool {
        let t = self.t;
        let (new, old) = (t.placement(sample), t.placement(first.samples[0]));
        let is_left_out = |&row: &Term| t.as_int(row).is_some_and(|row| row < 0);
        let drops = |condition: Term| {
            index_of(t, condition).is_some_and(|rows| t.items(rows).unwrap_or(&[rows]).iter().all(is_left_out))
                && !t.mentions(old.rows.condition, condition)
        };
        new.values == old.values && t.conjuncts(new.rows.condition).into_iter().any(drops)
    }

    /// Whether the same columns are tested in fewer rows, and the text between the two tests speaks of outliers.
    fn tells_of_outliers(&self, first: &Run, again: &Run) -> bool {
        let t = self.t;
        let name = |&sample: &Term| super::samples::column(t, sample).map(|column| column.1);
        let between = self.source.get(first.event.span.end as usize..again.event.span.start as usize);
        let is_cut = |(&new, &old): (&Term, &Term)| {
            name(&new).is_some() && name(&new) == name(&old) && (new == old || super::samples::is_part(t, new, old))
        };
        t.samples(again.test).iter().zip(t.samples(first.test)).all(is_cut)
            && between.is_some_and(|text| {
                text.lines().any(|line| has(line, "utlier") && has(line, "emov|ithout|xclud|rop|_outlier"))
            })
    }

    fn is_called_a_sensitivity_check(&self, first: &Run, again: &Run) -> bool {
        let between = self.source.get(first.event.span.end as usize..again.event.span.start as usize);
        let lead_in = between.unwrap_or_default().lines().rev().take(super::prose::NEARBY + 1);
        lead_in.into_iter().any(|line| has(line, "ensitivity analys|ensitivity check|obustness check"))
    }

    fn is_told_significant(&self, run: &Run) -> Option<bool> {
        self.announced.get(&run.test).copied().or(self.pasted.get(&run.test).map(|&p| p < 0.05))
    }

    /// The text calls one test not significant, and then another test of the same samples significant.
    pub(super) fn told_retests(&mut self) {
        let t = self.t;
        let mut failed: FxHashMap<_, &Run> = FxHashMap::default();
        let mut findings = Vec::new();
        for run in self.runs.iter().filter(|run| run.is_hypothesis() && !self.explained.contains(&run.test)) {
            let Some(is_significant) = self.is_told_significant(run) else { continue };
            // A p-value that is pasted in may fail, but only words claim a result.
            if is_significant && !self.announced.contains_key(&run.test) {
                continue;
            }
            let has_grown = |first: &&&Run| {
                t.entry(first.test) == t.entry(run.test) && relation(t, first.test, run.test) == Relation::More
            };
            if is_significant && let Some(first) = failed.values().filter(has_grown).min_by_key(|first| first.at) {
                let message = format!("`{}` is called significant on more data, after it found nothing", run.called);
                findings.push(self.with_runs(Fork::Peeking.warning(run.event.span, message), &[first]));
            }
            let question = (&run.samples, t.args(run.test)[1], run.tail, t.entry(run.test).design);
            let is_within = |first: &&&Run| {
                let is_part = |(&part, &whole): (&Term, &Term)| super::samples::is_subgroup(t, part, whole);
                t.entry(first.test) == t.entry(run.test)
                    && t.samples(run.test).iter().zip(t.samples(first.test)).all(is_part)
            };
            if is_significant && let Some(first) = failed.values().filter(is_within).min_by_key(|first| first.at) {
                let message = format!(
                    "`{}` is called significant in a subgroup after it found nothing in all the rows",
                    run.called
                );
                findings.push(self.with_runs(Fork::Retest.warning(run.event.span, message), &[first]));
            }
            match failed.get(&question) {
                Some(first)
                    if is_significant
                        && first.test != run.test
                        && run.samples.len() == 2
                        && t.fit_of(run.test).is_none() =>
                {
                    let message = format!(
                        "`{}` is called significant after `{}` found nothing in the same samples",
                        run.called, first.called
                    );
                    findings.push(self.with_runs(Fork::Retest.warning(run.event.span, message), &[first]));
                }
                None if !is_significant => _ = failed.insert(question, run),
                _ => {}
            }
        }
        findings.into_iter().for_each(|finding| self.report(finding));
    }

    /// A loop over outcomes that drops outliers from the same table in each round.
    pub(super) fn accumulating_filters(&mut self) {
        let t = self.t;
        let runs: Vec<Run> = self
            .runs
            .iter()
            .filter(|run| !run.is_simulated && !run.is_check && !run.usage.loops.is_empty())
            .cloned()
            .collect();
        for (at, run) in runs.iter().enumerate() {
            let placed = t.placement(run.samples[0]);
            let was_trimmed_for = |earlier: &Run| {
                let old = t.placement(earlier.samples[0]);
                let trims = |&part: &Term| {
                    t.mentions(part, old.values)
                        && !matches!(t.head(part), Head::Table(_))
                        && t.conjuncts(old.rows.condition).contains(&part)
                };
                earlier.event.span == run.event.span
                    && earlier.usage.loops == run.usage.loops
                    && old.values != placed.values
                    && t.conjuncts(placed.rows.condition).iter().any(trims)
                    && !t.narrows(old.rows, placed.rows)
            };
            let varies =
                super::samples::column(t, run.samples[0]).is_some_and(|(_, name)| t.has(name, Contents::POSITION));
            if runs[..at].last().is_some_and(was_trimmed_for)
                || varies && self.shrinks(run) && self.holds_carried(run.samples[0])
            {
                let message =
                    format!("`{}` also loses the rows that were dropped for the outcomes before it", run.called);
                self.report(
                    Finding::warning(Rule::WrongTest, run.event.span, message)
                        .fix("filter into a new variable in each round"),
                );
            }
        }
    }
}
