//! Which p-values are corrected, and whether what is reported then follows the correction.

use rustc_hash::FxHashSet;
use statproof_core::Number;
use statproof_logic::term::{Contents, Head, Term};
use statproof_report::{Finding, Rule};

use super::decisions::{Decision, Level, polarities};
use super::mentions::Matter;
use super::phrases::has;
use super::provenance::{Reading, is_listed, lone_p_value, masks, readings};
use super::{Review, wording};
use crate::evaluate::{Usage, UsageKind};

/// Library functions that only pass a p-value on are listed in `provenance`; these say that they correct it.
pub const ADJUSTS: &str =
    "multipletests fdrcorrection fdrcorrection_twostage false_discovery_control multicomp p.adjust";

impl Review<'_> {
    /// 0.01 is a customary level, but also a tenth of 0.1 and a fifth of 0.05.
    pub(super) fn is_corrected(&self, Decision { level, usage, .. }: &Decision) -> bool {
        let is_shared = || has(usage.span.text(self.source), ".05 /|.05/") || self.mentions.has(Matter::Sharing);
        let is_divided = || is_shared() || usage.span.text(self.source).contains('/');
        match level {
            Level::Constant(level) if *level == Number::ratio(1, 100) => is_shared(),
            Level::Constant(own) if *own < Number::ratio(1, 20) && level.is_customary() => is_divided(),
            _ => level.is_corrected(),
        }
    }

    /// Marks the tests whose p-values are corrected anywhere, and those on whose corrected values something is decided.
    pub(super) fn find_corrections(&mut self) {
        let t = self.t;
        let at_corrected_level: Vec<Term> =
            self.decisions.iter().filter(|x| self.is_corrected(x)).map(|decision| decision.test).collect();
        self.settled.extend(at_corrected_level);
        let used = self
            .unit
            .record
            .usages
            .iter()
            .filter(|usage| !matches!(usage.kind, UsageKind::Call | UsageKind::Test(_) | UsageKind::Caller));
        let roots: Vec<Term> = used.map(|usage| usage.value).chain([self.unit.result]).collect();
        let (mut scaled, mut lists, mut judged) = (Vec::new(), Vec::new(), Vec::new());
        t.walk(&roots, |part| {
            match t.view(part) {
                (Head::Positive | Head::Zero, &[excess]) => {
                    let adjusted = t.linear(excess).addends.into_iter().map(|addend| addend.0);
                    judged.extend(adjusted.filter(|&x| matches!(t.head(x), Head::Adjusted(_))));
                    return false;
                }
                (Head::Adjusted(_), &[inputs, ..]) => lists.push(inputs),
                (Head::Sum(_) | Head::Product | Head::Power, _) => scaled.push(part),
                (Head::Apply(name), _) if matches!(name.as_str(), "Multiply" | "Divide") => scaled.push(part),
                _ => return t.has(part, Contents::TEST) && !matches!(t.head(part), Head::Test(_)),
            }
            false
        });
        let is_family = |inputs: Term| t.items(inputs) != Some(&[]) && lone_p_value(t, inputs).is_none();
        lists.retain(|&inputs| is_family(inputs));
        judged.retain(|&adjusted| is_family(t.args(adjusted)[0]));
        self.corrected.extend(t.tests_in(&lists).into_iter().map(|test| (test, None)));
        self.settled.extend(t.tests_in(&judged));
        let is_raised = |factor: &Number| *factor > Number::ONE && *factor != Number::from(100);
        for reading in scaled.into_iter().flat_map(|part| readings(t, part)) {
            if matches!(t.head(reading.atom), Head::PValue(..)) && reading.factor.as_ref().is_none_or(is_raised) {
                self.corrected.insert(t.args(reading.atom)[0], None);
            }
        }
        let changes_a_row = |call: &&Usage| !call.loops.is_empty() && self.callee(call) == "method.update";
        let stored = self.usages(UsageKind::Call).filter(changes_a_row).flat_map(|call| t.args(call.value).get(3..));
        let stored: Vec<Term> =
            stored.flat_map(|given| t.find(given, Contents::TEST, |it| matches!(it, Head::Adjusted(_)))).collect();
        let adjusted = t.tests_in(&stored);
        self.settled.extend(&adjusted);
        self.explained.extend(adjusted);
        // emmeans computes the p-values anew when it is given another adjustment.
        let anew = self.usages(UsageKind::Call).filter(|call| self.callee(call) == "r..contrasts");
        let replaced: Vec<Term> = anew.flat_map(|call| t.tests_in(&t.args(call.value)[2..])).collect();
        self.explained.extend(replaced);
        for reading in self.usages(UsageKind::Lost).flat_map(|usage| readings(t, usage.value)) {
            if !matches!(t.head(reading.atom), Head::PValue(..)) || reading.factor.as_ref().is_none_or(is_raised) {
                self.settled.extend(t.tests_in(&[reading.atom]));
                self.explained.extend(t.tests_in(&[reading.atom]));
            }
        }
        for usage in self.usages(UsageKind::Call) {
            let name = self.callee(usage);
            let changes_nothing = name.starts_with("r.") && t.args(usage.value).get(2) == Some(&t.args(usage.value)[1]);
            if (is_listed(ADJUSTS, name) || self.corrects_by_name(usage))
                && is_family(t.args(usage.value)[2])
                && !changes_nothing
            {
                let is_followed =
                    !t.find(&t.args(usage.value)[1..2], Contents::TEST, |x| matches!(x, Head::Adjusted(_))).is_empty();
                let tests = t.tests_in(&t.args(usage.value)[2..]);
                self.corrected.extend(tests.iter().map(|&test| (test, Some(usage.span))));
                self.settled.extend(tests.into_iter().filter(|_| !is_followed));
            }
        }
    }

    /// Whether a call's name says that it corrects. `corr` and `adjust` say so only if the p-values come out changed.
    fn corrects_by_name(&self, call: &Usage) -> bool {
        let (t, name) = (self.t, self.callee(call));
        let result = t.args(call.value)[1];
        let is_raw = |x: &Reading| matches!(t.head(x.atom), Head::PValue(..)) && x.factor == Some(Number::ONE);
        let changes = || t.has(result, Contents::TEST) && !readings(t, result).iter().any(is_raw);
        wording::names_correction(name) && (wording::names_procedure(name) || changes())
    }

    /// A correction's flags are only saved, and raw p-values then pick what is reported.
    pub(super) fn bypassed_corrections(&mut self) {
        let t = self.t;
        let correction = |decision: &Decision| self.corrected.get(&decision.test).copied().flatten();
        let is_late = |decision: &&Decision| {
            let line = |at: u32| self.source[..at as usize].rfind('\n').map_or(0, |end| end + 1);
            let statement = &self.source[line(decision.usage.span.start)..decision.usage.span.end as usize];
            decision.level.is_customary()
                && self.settled.contains(&decision.test)
                && !self.explained.contains(&decision.test)
                && self.run_of(decision.test).is_some_and(|run| run.is_hypothesis())
                && correction(decision).is_some_and(|call| call.end <= decision.usage.span.start)
                && !wording::names_uncorrected(statement)
        };
        let late: Vec<&Decision> = self.decisions.iter().filter(is_late).collect();
        if late.is_empty() {
            return;
        }
        let outputs = || self.usages(UsageKind::Output).chain(self.usages(UsageKind::Result));
        let picking: Vec<Term> =
            outputs().flat_map(|usage| [masks(t, usage.value), vec![usage.path]].concat()).collect();
        let conditions = self.usages(UsageKind::Condition).map(|usage| usage.value);
        let counted =
            self.usages(UsageKind::Call).filter(|x| is_listed("sum any where count_nonzero map", self.callee(x)));
        let used: Vec<Term> =
            conditions.chain(counted.map(|usage| usage.value)).chain(picking.iter().copied()).collect();
        let flags = |(atom, _): (Term, bool)| match t.view(atom) {
            (Head::Positive, &[excess]) => {
                t.linear(excess).addends.into_iter().flat_map(|addend| readings(t, addend.0)).map(|x| x.atom).collect()
            }
            (Head::Index | Head::Field(_) | Head::Table(_), _) => {
                t.find(&[atom], Contents::TEST, |head| matches!(head, Head::Adjusted(_) | Head::Test(_)))
            }
            _ => Vec::new(),
        };
        let mut adjusted: Vec<Term> = polarities(t, t.tuple(&used)).into_iter().flat_map(flags).collect();
        adjusted.retain(|&x| matches!(t.head(x), Head::Adjusted(_)));
        let heeded: FxHashSet<Term> = t.tests_in(&adjusted).into_iter().collect();
        let picks: FxHashSet<(Term, bool)> = polarities(t, t.tuple(&picking)).into_iter().collect();
        let is_excused = |decision: &Decision| {
            let mut own = self.messages.iter().filter(|message| t.mentions(message.condition, decision.significant));
            heeded.contains(&decision.test)
                || self.decisions_on(decision.test).any(|other| other.level.is_corrected())
                || own.any(|message| wording::names_uncorrected(&message.text))
        };
        let is_picking = |decision: &&&Decision| polarities(t, decision.significant).iter().any(|x| picks.contains(x));
        let Some(decision) = late.iter().filter(is_picking).find(|decision| !is_excused(decision)) else { return };
        let span = decision.usage.span;
        let message = format!("`{}` picks what is reported by the raw p-values", self.quote(span));
        let finding =
            correction(decision).into_iter().fold(Finding::error(Rule::Multiplicity, span, message), |x, call| {
                x.related(call, "adjusted here, but the decision does not use the result")
            });
        self.report(finding.fix("compare the adjusted p-values instead of the raw ones"));
    }
}
