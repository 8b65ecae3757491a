//! The best of several p-values, reported as if it were the only one.

use statproof_catalogue::Tail;
use statproof_core::{Number, SequenceKind};
use statproof_logic::term::{Contents, Fold, Head, Tabular, Term};
use statproof_report::{Finding, Rule};

use super::corrections::ADJUSTS;
use super::provenance::{is_listed, is_statistic, readings};
use super::samples::unbound_name;
use super::wording::names_holdout;
use super::{Review, Run};
use crate::evaluate::{Usage, UsageKind};
use crate::forks::Fork;

const PICKS: &str = "min amin nanmin minimum pmin argmin nanargmin idxmin arg_min which.min slice_min";
const OPTIMISERS: &str = "minimize minimize_scalar fmin fminbound optimize optimise optim";
const SORTS: &str = "sorted sort sort_values argsort order arrange";
/// They take as many rows as their last number says.
const TAKES: &str = "head nsmallest";

impl<'a> Review<'a> {
    pub(super) fn selection(&mut self) {
        let t = self.t;

        let mut picks = std::mem::take(&mut self.picks);
        picks.extend(self.usages(UsageKind::Comparison).filter_map(|usage| Some((self.strongest(usage)?, usage))));
        picks.extend(self.usages(UsageKind::Call).filter_map(|usage| Some((self.picked_from(usage)?, usage))));
        picks.extend(self.usages(UsageKind::First).filter_map(|usage| Some((self.sorted_from(usage.value)?, usage))));
        picks.extend(self.runs.iter().filter_map(|run| Some((self.minimised(run)?, run.usage))));
        // A running best meets its rivals one at a time, at one place.
        picks.sort_by_key(|(_, usage)| (usage.span, usage.occasion()));
        for site in picks.chunk_by(|a, b| (a.1.span, a.1.occasion()) == (b.1.span, b.1.occasion())) {
            let mut all: Vec<_> = site.iter().flat_map(|pick| readings(t, pick.0)).collect();
            // The keys of a mapping that is not followed seem to hold all that its values came with.
            all.retain(|x| !is_statistic(t, x.atom) || !site[0].1.span.text(self.source).ends_with(".get)"));
            let is_raw = |atom: Term| matches!(t.head(atom), Head::PValue(..));
            if all.iter().all(|x| is_raw(x.atom) && x.factor == Some(Number::ONE)) {
                let finding = self.judge_pick(&all.iter().map(|x| x.atom).collect::<Vec<_>>(), site[0].1);
                finding.into_iter().for_each(|(finding, tests)| {
                    self.explained.extend(tests);
                    self.report(finding);
                });
            }
        }
    }

    /// The p-value that an optimiser is given to make small.
    fn minimised(&self, run: &Run) -> Option<Term> {
        let t = self.t;
        let round = run.usage.loops.last()?;
        round.span.text(self.source).split('(').next().filter(|name| is_listed(OPTIMISERS, name))?;
        let gives = |result: &Term| {
            readings(t, *result)
                .iter()
                .any(|it| it.factor == Some(Number::ONE) && t.args(it.atom) == [run.test] && !is_statistic(t, it.atom))
        };
        let results = self.unit.record.usages.iter().flat_map(|usage| {
            t.find(
                &[usage.value],
                Contents::TEST,
                |head| matches!(head, Head::Opaque(origin) if origin.span == round.span),
            )
        });
        results.into_iter().any(|result| gives(&result)).then(|| t.p_value(run.test, run.tail, 0))
    }

    /// The p-values of a loop that keeps the test with the largest statistic, and shows no other.
    fn strongest(&self, usage: &Usage) -> Option<Term> {
        let t = self.t;
        let &[best, next, _] = t.args(usage.value) else { return None };
        let statistics = |side: Term| {
            readings(t, side).into_iter().map(|x| x.atom).filter(|&x| is_statistic(t, x)).collect::<Vec<_>>()
        };
        let (own, earlier) = (t.tests_in(&statistics(next)), t.tests_in(&statistics(best)));
        let &[test] = &own[..] else { return None };
        let has_rival = earlier.iter().any(|&other| other != test) || earlier.is_empty() && self.holds_carried(best);
        let is_listed = || self.usages(UsageKind::Output).any(|shown| shown.loops.starts_with(&usage.loops));
        let p_values = || earlier.iter().chain(&own).map(|&test| t.p_value(test, Tail::Both, 0)).collect::<Vec<_>>();
        (has_rival && !usage.loops.is_empty() && self.shown.contains(&test) && !is_listed())
            .then(|| t.sequence(SequenceKind::List, &p_values()))
    }

    /// What a call takes the least of.
    fn picked_from(&self, usage: &Usage) -> Option<Term> {
        let t = self.t;
        let (name, given) = (self.callee(usage), &t.args(usage.value)[2..]);
        if is_listed(PICKS, name) {
            let is_cap = is_listed("minimum pmin", name) && given.iter().any(|&side| !t.has(side, Contents::TEST));
            (!is_cap).then_some(())?;
            // The least and the greatest together are a range.
            let is_other_end =
                |other: &Usage| is_listed("max amax nanmax", self.callee(other)) && t.args(other.value)[2..] == *given;
            let is_judged = || self.decisions.iter().any(|it| t.mentions(it.usage.value, t.args(usage.value)[1]));
            return (!self.usages(UsageKind::Call).any(is_other_end) || is_judged()).then(|| self.keys(usage));
        }
        // polars' expressions are followed cell by cell, also inside a `min`.
        if name == "polars.col" {
            let is_least = |head: &Head| {
                *head == Head::Fold(Fold::Least) || matches!(head, Head::Apply(path) if is_listed(PICKS, path))
            };
            let least = t.find(given, Contents::TEST, is_least);
            return Some(t.sequence(SequenceKind::List, t.args(*least.first()?)));
        }
        let has_key = given.iter().any(|&it| matches!(t.head(it), Head::Closure(_)));
        if is_listed("argmax nanargmax idxmax which.max", name) || is_listed("max", name) && has_key {
            // The largest statistic belongs to the smallest p-value.
            let largest = readings(t, self.keys(usage));
            let tests = t.tests_in(&largest.iter().map(|it| it.atom).collect::<Vec<_>>());
            let are_tested =
                tests.iter().any(|test| self.shown.contains(test) || self.decisions_on(*test).next().is_some());
            let p_values: Vec<Term> = tests.iter().map(|&test| t.p_value(test, Tail::Both, 0)).collect();
            let is_estimate = |test: &Term| t.entry(*test).subject == statproof_catalogue::Subject::Correlation;
            // The strongest correlation may be of interest in itself.
            let is_its_p_value = |seen: &Usage| {
                let picked = t.args(usage.value)[1];
                let is_taken = |part: Term| {
                    matches!(t.head(part), Head::Field(_) | Head::Index)
                        && t.mentions(part, picked)
                        && readings(t, part).iter().any(|it| !is_statistic(t, it.atom))
                };
                t.args(seen.value).iter().any(|&shown| t.any_part(shown, is_taken))
            };
            return (are_tested
                && largest.iter().all(|it| *t.head(it.atom) == Head::Statistic)
                && (!has_key && !tests.iter().any(is_estimate) || self.usages(UsageKind::Output).any(is_its_p_value)))
            .then(|| t.sequence(SequenceKind::List, &p_values));
        }
        let takes_one = is_listed(TAKES, name) && given.contains(&Term::ONE);
        if takes_one && name.ends_with("head") || name == "method.row" && given.get(1) == Some(&Term::ZERO) {
            self.sorted_from(given[0])
        } else {
            takes_one.then(|| self.keys(usage))
        }
    }

    /// What a sorted value is sorted by.
    fn sorted_from(&self, value: Term) -> Option<Term> {
        let t = self.t;
        match t.view(value) {
            (Head::Field(_) | Head::Construct(_) | Head::Table(Tabular::Listed), &[inner]) => {
                return self.sorted_from(inner);
            }
            (Head::Mapping, entries) => return entries.chunks(2).find_map(|entry| self.sorted_from(entry[1])),
            (Head::Apply(name), &[_, keys, Term::TRUE]) if name == "sorted by" => return t.args(keys).first().copied(),
            _ => {}
        }
        let gives = |usage: &&Usage| {
            let is_in_place = self.callee(usage).ends_with("method.sort");
            t.args(usage.value)[1..=1 + usize::from(is_in_place)].contains(&value)
                && is_listed(SORTS, self.callee(usage))
        };
        self.usages(UsageKind::Call).find(gives).map(|usage| self.keys(usage))
    }

    /// The column that a call names, the results of its key function, or else its arguments.
    fn keys(&self, usage: &Usage) -> Term {
        let t = self.t;
        let (result, given) = (t.args(usage.value)[1], &t.args(usage.value)[2..]);
        let has_key = given.iter().any(|&argument| matches!(t.head(argument), Head::Closure(_)));
        match (given.iter().find(|&&argument| t.as_text(argument).is_some()), t.view(result)) {
            (Some(&name), _) => t.make(Head::Index, &[given[0], name]),
            (None, (Head::Apply(_) | Head::Opaque(_), parts)) if has_key => {
                parts.iter().copied().rfind(|&part| matches!(t.head(part), Head::Sequence(_))).unwrap_or(result)
            }
            // The key has run the tests.
            (None, (Head::If, &[is_last_the_least, ..])) if has_key && !t.has(t.tuple(given), Contents::TEST) => {
                let is_p_value = |head: &Head| matches!(head, Head::PValue(..));
                t.sequence(SequenceKind::List, &t.find(&[is_last_the_least], Contents::TEST, is_p_value))
            }
            _ => t.tuple(&[t.each(Term::NOTHING, given)]),
        }
    }

    fn judge_pick(&self, p_values: &[Term], usage: &Usage) -> Option<(Finding, Vec<Term>)> {
        let t = self.t;
        let tests = t.tests_in(p_values);
        let runs: Vec<&Run> = self.runs.iter().filter(|run| tests.contains(&run.test) && run.is_hypothesis()).collect();
        let is_handled = |test: &Term| {
            self.settled.contains(test) || self.corrected.contains_key(test) || self.explained.contains(test)
        };
        // The least p-value of each permutation is what the least observed one is then compared with.
        let is_permuted =
            || self.runs.iter().any(|other| other.is_simulated && t.entry(other.test) == t.entry(runs[0].test));
        // A correction across the winners of several searches pays for none of the searches.
        let adjusts_winner = |call: &Usage| {
            let given = t.args(call.value)[2];
            (is_listed(ADJUSTS, self.callee(call)) || super::wording::names_procedure(self.callee(call)))
                && usage.kind == UsageKind::Call
                && t.mentions(given, t.args(usage.value)[1])
                && t.args(usage.value)[1] != Term::NOTHING
                && !usage.loops.is_empty()
                && readings(t, given).iter().all(|x| x.factor == Some(Number::ONE))
        };
        let is_confirmed = || {
            let given = |run: &Run| run.event.span.text(self.source).split_once('(').map_or("", |call| call.1);
            let last = runs.iter().map(|run| run.at).max();
            let mut later = self.runs.iter().filter(|run| Some(run.at) > last && run.is_hypothesis());
            let is_at_another_level = |run: &Run| {
                let [own, tried] = [run, runs[0]].map(|it| t.placement(it.samples[0]).rows.condition);
                let differs = |labels: Term| {
                    let pins_all = |it: &Run, level| {
                        it.samples.iter().all(|&x| t.pinned(t.placement(x).rows.condition, labels) == Some(level))
                    };
                    t.pinned(own, labels).zip(t.pinned(tried, labels)).is_some_and(|(a, b)| {
                        t.equal(a, b) == Term::FALSE && pins_all(run, a) && runs.iter().all(|it| pins_all(it, b))
                    })
                };
                t.has(run.test, Contents::TEST) && t.columns_in(&[tried]).into_iter().any(differs)
            };
            let is_split = |&part: &Term| matches!(t.view(part), (Head::Index, &[all, _]) if unbound_name(t, all).is_some_and(|it| it.ends_with("train_test_split")));
            let part_of_split = |run: &Run| {
                let wholes = std::iter::successors(Some(run.samples[0]), |&part| t.args(part).first().copied());
                wholes.into_iter().find(is_split)
            };
            let is_apart = |run: &Run| {
                part_of_split(run).zip(part_of_split(runs[0])).is_some_and(|(a, b)| a != b)
                    || is_at_another_level(run)
                    || names_holdout(given(run)) && !runs.iter().any(|tried| names_holdout(given(tried)))
            };
            later.any(is_apart) && !tests.iter().any(|test| self.decisions_by_test.contains_key(test))
        };
        if runs.is_empty()
            || is_confirmed()
            || is_permuted()
            || tests.iter().any(is_handled) && !self.usages(UsageKind::Call).any(adjusts_winner)
        {
            return None;
        }
        if self.decisions_on(runs[0].test).any(|x| x.usage.span.contains(usage.span) && self.only_denies(x)) {
            return None;
        }
        let has_tail = |tail: Tail| p_values.iter().any(|&p| matches!(t.head(p), Head::PValue(own, _) if *own == tail));
        let span = usage.span;
        if tests.len() == 1 && has_tail(Tail::Less) && has_tail(Tail::Greater) {
            let finding = Fork::Tail.error(span, format!("`{}` lets the data pick the tail", self.quote(span)));
            return Some((finding, tests));
        }
        let count = t.as_int(self.size(&runs, true)).map(|count| count as usize);
        let message = format!(
            "{} searched for the smallest by `{}`, with no correction",
            self.describe(&runs, count),
            self.quote(span)
        );
        let finding = Finding::error(Rule::Selection, span, message)
            .note("the smallest of several p-values is small far more often than one p-value, even with no real effect")
            .fix(format!(
                "multiply it by {}, or choose on one part of the data and test on the rest",
                count.map_or("the number of tests".to_owned(), |count| count.to_string())
            ));
        count.is_none_or(|count| count > 1).then(|| (self.with_runs(finding, &runs), tests))
    }
}
