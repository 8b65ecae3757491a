//! Sorts the tests of the history: hypotheses, checks, adjusted comparisons and replications of a simulation.

use rustc_hash::FxHashMap;
use statproof_catalogue::{BY_HAND, Design, PERHAPS_BY_HAND};
use statproof_core::{SequenceKind, Span, is_among};
use statproof_logic::term::{Contents, Head, Tabular, Term};
use statproof_logic::trace::{Event, EventKind};

use super::conclusions::Message;
use super::decisions::Decision;
use super::phrases::has;
use super::provenance::{self, is_listed};
use super::{Review, Run, samples, wording};
use crate::evaluate::{STORES, Usage, UsageKind};
use crate::forks::ended_loop;

const R_METHODS: &str = "anova.lm Anova.lm TukeyHSD.aov leveneTest.formula leveneTest.default glht.Tukey glht.Dunnett \
    glht.adjusted pairs.emmGrid tukey_hsd.data.frame pairwise_wilcox_test t_tests";

impl<'a> Review<'a> {
    pub(super) fn read_runs(&mut self) {
        let t = self.t;
        self.find_vectors();
        let is_array = |condition: &Term| matches!(t.view(*condition), (Head::Truth, &[all]) if *t.head(all) == Head::Sequence(SequenceKind::Array));
        let arrays: Vec<Term> = self.usages(UsageKind::Condition).map(|usage| usage.value).filter(is_array).collect();
        self.scalars = t.tests_in(&arrays).into_iter().collect();
        let balance_messages: Vec<&Message> = self
            .messages
            .iter()
            .filter(|it| has(&it.text, "mbalance|are balanced|not balanced") && wording::checks_balance(&it.text))
            .collect();
        let mut balance: FxHashMap<Span, bool> = FxHashMap::default();
        for usage in &self.unit.record.usages {
            let UsageKind::Test(at) = usage.kind else { continue };
            let event = &self.unit.trace.history[at];
            let EventKind::Test { test, tail } = event.kind else { continue };
            let entry = t.entry(test);
            if *entry == PERHAPS_BY_HAND && !self.is_spoken_of(|condition| t.mentions(condition, test)) {
                continue;
            }
            let checks_model = entry.checks_assumption()
                || self.compares_sizes(test)
                || self.is_asserted(test)
                || self.filters_features(event);
            let place = usage.loops.first().map_or(event.span, |round| round.span);
            let is_called_so = || {
                let is_own = |message: &&Message| self.decided_in(message.condition).iter().any(|x| x.0.test == test);
                balance_messages.iter().any(is_own)
            };
            let is_check =
                checks_model || is_called_so() || *balance.entry(place).or_insert_with(|| self.is_balance_check(place));
            let is_adjusted = matches!(entry.design, Design::AllPairs | Design::AgainstControl);
            let samples = samples::sample_set(t, test);
            let is_asked = |part: Term| match (t.head(part), usage.loops.last()) {
                (Head::Opaque(origin), Some(round)) => {
                    origin.serial > round.serial && origin.span.text(self.source).starts_with("input(")
                }
                _ => false,
            };
            let is_on_request = !usage.loops.is_empty() && t.any_part(t.args(test)[0], is_asked);
            let mut run = Run {
                at,
                test,
                tail,
                samples,
                event,
                usage,
                called: self.name_of(event),
                is_check,
                is_adjusted,
                is_simulated: false,
                is_on_request,
            };
            run.is_simulated = self.is_simulated(&run) || self.vectors.contains(&test) && self.draws_since(&run, 0);
            self.runs_by_test.entry(test).or_insert(self.runs.len());
            self.runs.push(run);
        }
        // A script that collects p-values has no caller who could still adjust them.
        let collects = |usage: &&Usage| self.unit.function.is_none() && self.callee(usage).ends_with(".append");
        let kept = self.usages(UsageKind::Call).filter(collects).flat_map(|usage| t.args(usage.value).get(3).copied());
        let seen: Vec<Term> = self.usages(UsageKind::Output).map(|usage| usage.value).chain(kept).collect();
        let shown =
            provenance::readings(t, t.sequence(SequenceKind::List, &seen)).into_iter().map(|reading| reading.atom);
        self.shown.extend(shown.filter(|&p| matches!(t.head(p), Head::PValue(..))).map(|p| t.args(p)[0]));
    }

    /// The library's name for a test, unless that is one of a method or a model's part which the program never writes.
    fn name_of(&self, event: &'a Event) -> &'a str {
        let (own, written) = (event.callee.as_str(), event.span.text(self.source));
        let EventKind::Test { test, .. } = event.kind else { return own };
        let is_internal = self.t.fit_of(test).is_some() || is_among(R_METHODS, own) || written.contains("tost");
        let last_step = written.rsplit("%>%").next().and_then(|it| it.rsplit("|>").next()).unwrap_or(written);
        let written = if written.contains(own) { written } else { last_step.trim_start() };
        let outermost = written
            .split_once('(')
            .map(|call| call.0)
            .filter(|name| !name.is_empty() && !name.contains([' ', '[', '$']));
        match outermost {
            _ if own == "lm" && written.contains("glm(") => "glm",
            _ if !is_internal || written.contains(own) => own,
            Some("coef" | "coefficients") if written.contains("summary(") => "summary",
            Some(name) => name,
            None => written.split(['$', '[', ' ', '(']).find(|name| !name.is_empty()).unwrap_or(own),
        }
    }

    /// A screen of the training rows only picks a model's inputs.
    fn filters_features(&self, event: &Event) -> bool {
        matches!(event.callee.as_str(), "f_classif" | "f_regression") && has(event.span.text(self.source), "rain|tr,")
    }

    /// Whether a test is only judged by assertions, as in the test suite of a program.
    fn is_asserted(&self, test: Term) -> bool {
        let is_in_assertion = |decision: &Decision| {
            let line = self.source[..decision.usage.span.start as usize].rsplit('\n').next().unwrap_or_default();
            ["assert", "self.assert", "stopifnot"].iter().any(|word| line.trim_start().starts_with(word))
        };
        self.decisions_by_test.contains_key(&test) && self.decisions_on(test).all(is_in_assertion)
    }

    /// Whether a test of fit is given the sizes of two groups, as in a check of the sample ratio.
    fn compares_sizes(&self, test: Term) -> bool {
        let t = self.t;
        let are_sizes = |&counts: &Term| {
            t.items(counts).is_some_and(|all| all.len() == 2 && all.iter().all(|&x| *t.head(x) == Head::Length))
        };
        t.entry(test).design == Design::Counts && t.samples(test).iter().all(are_sizes)
    }

    /// Marks the tests whose decision is a mask, or whose p-value has items, so that one call must have tested many columns or rows.
    fn find_vectors(&mut self) {
        let t = self.t;
        let counts = |usage: &&Usage| {
            t.args(usage.value).len() == 3
                && is_listed("sum where nonzero flatnonzero argwhere count_nonzero", self.callee(usage))
        };
        let mut used: Vec<Term> = self.usages(UsageKind::Call).filter(counts).map(|x| t.args(x.value)[2]).collect();
        let acted: Vec<Term> =
            self.usages(UsageKind::Output).map(|usage| usage.value).chain([self.unit.result]).collect();
        t.walk(&acted, |part| {
            if let (Head::Index | Head::Table(Tabular::Rows), &[_, mask, ..]) = t.view(part) {
                used.push(mask);
            }
            if let (Head::Opaque(_), &[mark, _, _, mask, ..]) = t.view(part) {
                used.extend((t.as_text(mark) == Some(STORES)).then_some(mask));
            }
            t.has(part, Contents::TEST) && !matches!(t.head(part), Head::Test(_))
        });
        // A statistic by hand that is computed from columns, with no summary, has a value in each row.
        let is_of_each_row = |test: Term| {
            let is_column = |&part: &Term| {
                t.as_tabular(Tabular::Column, part)
                    .is_some_and(|own| *t.head(t.base_table(own[0])) == Head::Table(Tabular::Read))
            };
            let operands = |statistic: Term| match t.view(statistic) {
                (Head::Apply(name), both) if name == "Divide" => both.to_vec(),
                _ => t.itemwise_leaves(statistic),
            };
            *t.entry(test) == BY_HAND
                && t.samples(test).iter().all(|&it| operands(it).iter().all(is_column) && t.has(it, Contents::TABLE))
        };
        let is_whole = |decision: &&Decision| {
            let sides = t.args(decision.usage.value);
            let is_item = |&side: &Term| match t.view(side) {
                (Head::Index, &[all, at, ..]) => all == decision.p && t.has(at, Contents::POSITION),
                _ => false,
            };
            (used.iter().any(|&mask| [mask, t.not(mask)].contains(&decision.significant))
                && sides.contains(&decision.p)
                || sides.iter().any(is_item)
                || self.is_along_an_axis(decision.test)
                || is_of_each_row(decision.test)
                || self.is_of_each_pair_of_columns(decision.test))
                && t.free_positions(decision.test).is_empty()
        };
        self.vectors = self.decisions.iter().filter(is_whole).map(|decision| decision.test).collect();
    }

    /// Given one table, `spearmanr` tests each pair of its columns.
    fn is_of_each_pair_of_columns(&self, test: Term) -> bool {
        let is_own = |event: &&Event| matches!(event.kind, EventKind::Test { test: own, .. } if own == test);
        matches!(self.t.samples(test), &[given] if self.t.args(given).len() == 1 && self.t.entry(test).is_unlisted())
            && self.unit.trace.history.iter().find(is_own).is_some_and(|event| event.callee == "spearmanr")
            && !self.usages(UsageKind::Condition).any(|usage| self.t.mentions(usage.value, test))
    }

    /// Whether a test names an axis, and decides no branch, as an array of p-values cannot.
    fn is_along_an_axis(&self, test: Term) -> bool {
        let is_own = |event: &&Event| matches!(event.kind, EventKind::Test { test: own, .. } if own == test);
        let call = self.unit.trace.history.iter().find(is_own).map_or("", |event| event.span.text(self.source));
        let options = call.rsplit_once("axis=").map_or("", |(_, rest)| rest);
        let is_column = |&sample: &Term| samples::column(self.t, sample).is_some();
        options.starts_with(['0', '1', '-'])
            && !self.t.samples(test).iter().any(is_column)
            && options.matches(')').count() == 1
            && !self.usages(UsageKind::Condition).any(|usage| self.t.mentions(usage.value, test))
    }

    /// Whether the code, the comments just above it or the name of its function say that it checks the design.
    fn is_balance_check(&self, place: Span) -> bool {
        let before = &self.source[..place.start as usize];
        let end = self.source[place.end as usize..].find('\n').map_or(self.source.len(), |at| place.end as usize + at);
        // A comment covers the pasted lines below it.
        let call = place.text(self.source).split('(').next().unwrap_or_default();
        let pasted = before.rsplit('\n').skip(1).take_while(|line| line.contains(call)).count();
        let start = before.rmatch_indices('\n').nth(2.max(pasted + 1)).map_or(0, |(at, _)| at);
        let name = self.unit.function.as_ref().map_or("", |function| function.name.as_str());
        // The names of the data and of their files say nothing of why they are tested.
        let given = place.text(self.source).split(|c: char| !c.is_alphanumeric() && c != '_');
        let is_data = |name: &&str| {
            has(name, "alance|srm")
                && self
                    .labels
                    .iter()
                    .any(|(&it, own)| own == name && self.t.has(it, Contents::TABLE) && !self.t.has(it, Contents::TEST))
        };
        let lines = self.source[start..end].lines().filter(|line| !has(line, "read_|read."));
        let code =
            given.filter(is_data).fold(lines.collect::<Vec<_>>().join("\n"), |code, name| code.replace(name, ""));
        wording::checks_balance(&code) || wording::checks_balance(name)
    }

    /// Whether a loop draws the samples anew in each round, and announces no single result.
    fn is_simulated(&self, run: &Run) -> bool {
        let t = self.t;
        run.usage.loops.iter().any(|round| {
            let is_inside = |usage: &&Usage| !usage.loops.is_empty();
            let speaks_of_it = |usage: &Usage| self.decided_in(usage.path).iter().any(|x| x.0.test == run.test);
            let announces = || self.usages(UsageKind::Output).filter(is_inside).any(speaks_of_it);
            let is_new = |part: Term| match t.view(part) {
                (Head::Apply(path), [_, _, ..]) => is_listed("sample", path),
                (Head::Opaque(origin), [_, ..]) => origin.serial > round.serial && !self.is_carried(part),
                _ => false,
            };
            let is_made_anew = || run.samples.iter().all(|&sample| t.any_part(sample, is_new));
            let ends_on_it =
                || ended_loop(t, &self.unit.record.loops, run.event).is_some_and(|open| open.span == round.span);
            (self.draws_since(run, round.serial)
                || (self.draws_since(run, 0) || is_made_anew()) && self.gives_a_rate(run))
                && !announces()
                && !ends_on_it()
        })
    }

    /// Whether the decisions on a test are averaged.
    pub(super) fn gives_a_rate(&self, run: &Run) -> bool {
        let t = self.t;
        let is_grouped = |value: Term| t.any_part(value, |part| *t.head(part) == Head::Table(Tabular::Grouped));
        let counts = |value: Term| {
            self.decided_in(value).iter().any(|x| x.0.test == run.test)
                || is_grouped(value) && self.decisions_on(run.test).any(|it| t.mentions(value, it.significant))
        };
        let averages =
            |usage: &Usage| provenance::is_listed("mean", self.callee(usage)) && counts(t.args(usage.value)[2]);
        *self.shows_a_share.get_or_init(|| self.divides_decisions()) || self.usages(UsageKind::Call).any(averages)
    }

    fn divides_decisions(&self) -> bool {
        let (t, mut divides) = (self.t, false);
        let shown: Vec<Term> =
            self.usages(UsageKind::Output).map(|usage| usage.value).chain([self.unit.result]).collect();
        t.walk(&shown, |part| {
            let is_share = match t.view(part) {
                (Head::Sum(coefficients), _) => !coefficients[0].is_integer(),
                (head, _) => *head == Head::Product || matches!(head, Head::Apply(name) if name == "Divide"),
            };
            divides |= is_share && !t.find(&[part], Contents::TEST, |head| *head == Head::Positive).is_empty();
            !divides && t.has(part, Contents::TEST)
        });
        divides
    }

    /// Whether the samples are drawn anew in each round of the innermost loop.
    pub(super) fn is_fresh(&self, run: &Run) -> bool {
        run.usage.loops.last().is_some_and(|round| self.draws_since(run, round.serial))
    }

    /// Whether a sample holds a random draw, or what a function gave that was not told which data to take.
    pub(super) fn draws_since(&self, run: &Run, serial: u32) -> bool {
        let t = self.t;
        let mut found = false;
        let data: Vec<Term> = run.samples.iter().copied().chain(t.fit_of(run.test)).collect();
        t.walk(&data, |part| {
            let (Head::Observation(origin) | Head::Opaque(origin), _) = t.view(part) else {
                return !matches!(t.head(part), Head::Position(_));
            };
            found |= origin.serial > serial && wording::draws(&origin.what, origin.span.text(self.source));
            !found
        });
        found
    }
}
