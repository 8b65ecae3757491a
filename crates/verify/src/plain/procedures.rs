//! Corrections that are given the wrong p-values, or are not the ones that they are taken for.

use statproof_catalogue::Control;
use statproof_logic::term::{Contents, Head, Piece, Term};
use statproof_report::{Finding, Rule, Severity};

use super::decisions::ADJUSTS;
use super::provenance::is_listed;
use super::{Study, wording};
use crate::evaluate::{Usage, UsageKind};

impl Study<'_> {
    pub(super) fn procedures(&mut self) {
        for usage in self.usages(UsageKind::Call) {
            if !is_listed(ADJUSTS, self.callee(usage)) {
                continue;
            }
            let given = self.t.pieces(self.t.args(usage.value)[2]).unwrap_or_default();
            let is_survivor = |piece: &Piece| self.decided_in(piece.guard).iter().any(|x| x.1 && x.0.p == piece.value);
            if given.iter().any(is_survivor) {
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
        let is_nan = |part: Term| matches!(t.head(part), Head::Library(path) if path.to_lowercase().ends_with(".nan"));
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
        let line = self.source[..usage.span.start as usize].rsplit('\n').next().unwrap_or_default();
        let is_default =
            self.callee(usage).ends_with("multipletests") && call[3..].iter().all(|&x| t.as_text(x).is_none());
        (is_default && wording::names_false_discoveries(line)).then(|| {
            let message = format!("by default this is {}, not a false discovery rate", procedure.title);
            Finding::new(Severity::Note, Rule::Multiplicity, usage.span, message).fix("pass method=\"fdr_bh\"")
        })
    }
}
