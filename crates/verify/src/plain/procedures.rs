//! Corrections that are given the wrong p-values, or are not the ones that they are taken for.

use statproof_catalogue::Control;
use statproof_logic::term::{Contents, Head, Piece, Term};
use statproof_report::{Finding, Rule, Severity};

use super::corrections::ADJUSTS;
use super::provenance::{is_listed, masks, readings};
use super::{Review, wording};
use crate::evaluate::{Usage, UsageKind};

impl Review<'_> {
    pub(super) fn procedures(&mut self) {
        for usage in self.usages(UsageKind::Call) {
            if !is_listed(ADJUSTS, self.callee(usage)) {
                continue;
            }
            let t = self.t;
            let inputs = self.t.args(usage.value)[2];
            let (given, p_values) = (self.t.pieces(inputs).unwrap_or_default(), readings(self.t, inputs));
            let survivors = self.decided_in(self.t.tuple(&masks(self.t, inputs)));
            // A p-value that is kept on either branch has not been chosen.
            let is_chosen = |p: Term| survivors.iter().all(|x| x.0.p != p || x.1);
            let is_top = |part: Term| match t.view(part) {
                (Head::Apply(path), _) => is_listed("nsmallest", path),
                (Head::Index, &[sorted, first]) => {
                    matches!(t.view(first), (Head::Slice, &[Term::NOTHING | Term::ZERO, stop, _]) if t.as_int(stop) > Some(1))
                        && matches!(t.view(sorted), (Head::Apply(name), &[_, keys, Term::TRUE]) if name == "sorted by" && t.has(keys, Contents::TEST))
                }
                _ => false,
            };
            if t.any_part(inputs, is_top)
                || survivors.iter().any(|x| p_values.iter().any(|reading| reading.atom == x.0.p) && is_chosen(x.0.p))
            {
                self.explained.extend(self.t.tests_in(&[usage.value]));
                let finding = Finding::error(
                    Rule::Selection,
                    usage.span,
                    "only the p-values that were already small are adjusted",
                );
                self.report(finding.fix("adjust the p-values of all the tests that were run"));
            } else if let Some(finding) = self.procedure_trap(usage, &given) {
                self.report(finding);
            }
        }
    }

    fn procedure_trap(&self, usage: &Usage, given: &[Piece]) -> Option<Finding> {
        let (t, call) = (self.t, self.t.args(usage.value));
        let outputs = t.find(&call[1..2], Contents::TEST, |head| matches!(head, Head::Adjusted(_)));
        let Head::Adjusted(procedure) = t.head(*outputs.first()?) else { return None };
        let is_nan = |part: Term| super::missing::is_nan(t, part);
        let may_be_nan = |piece: &Piece| {
            piece.guard == Term::TRUE
                && *t.head(piece.value) == Head::If
                && t.args(piece.value).iter().any(|&x| is_nan(x))
                || is_nan(piece.value)
        };
        if procedure.controls == Control::FalseDiscovery && given.iter().any(may_be_nan) {
            let message = format!("one NaN among these p-values makes {} give NaN for all of them", procedure.title);
            return Some(
                Finding::warning(Rule::NotAPValue, usage.span, message).fix("use 1 for a test that could not be run"),
            );
        }
        let before = &self.source[..usage.span.start as usize];
        let line = &before[before.rmatch_indices('\n').nth(1).map_or(0, |(at, _)| at)..];
        let is_default =
            self.callee(usage).ends_with("multipletests") && call[3..].iter().all(|&x| t.as_text(x).is_none());
        (is_default && wording::names_false_discoveries(line)).then(|| {
            let message = format!("by default this is {}, not a false discovery rate", procedure.title);
            Finding::new(Severity::Note, Rule::Multiplicity, usage.span, message).fix("pass method=\"fdr_bh\"")
        })
    }
}
