//! Fixes that change one call as it is written.

use statproof_core::Span;
use statproof_report::{Edit, Finding};

use super::phrases::has;
use super::{Review, Run};

pub const USE_A_PAIRED_TEST: &str = "if the samples are of the same subjects, use a paired test such as the paired t-test or Wilcoxon's signed-rank test";
/// SciPy's tests for independent groups, each with its counterpart for pairs.
const FOR_PAIRS: [(&str, &str); 3] =
    [("ttest_ind", "ttest_rel"), ("mannwhitneyu", "wilcoxon"), ("ranksums", "wilcoxon")];

fn edited(mut finding: Finding, fix: String, at: usize, length: usize, text: &str) -> Finding {
    finding.edits.push(Edit { span: Span::new(at, at + length), text: text.to_owned() });
    finding.fix(fix)
}

impl Review<'_> {
    /// For a test of two aligned samples that should be paired.
    pub(super) fn with_pairing_fix(&self, finding: Finding, run: &Run) -> Finding {
        let (call, start) = (run.event.span.text(self.source), run.event.span.start as usize);
        let is_of_two = run.samples.len() == 2 && !has(call, "~|paired");
        let counterpart = FOR_PAIRS.iter().find(|(own, _)| *own == run.called);
        match counterpart {
            None if is_of_two && matches!(run.called, "t.test" | "wilcox.test") && call.ends_with(')') => {
                let fix = "if each row is one subject, pass `paired = TRUE`".to_owned();
                edited(finding, fix, start + call.len() - 1, 0, ", paired = TRUE")
            }
            Some((own, paired)) if is_of_two => {
                let fix = format!("if each row is one subject, use `{paired}`");
                // A bare name would need another import, and the counterpart may lack an option.
                match call.find(&format!(".{own}(")).filter(|_| !call.contains('=') && call.contains("stats.")) {
                    Some(at) => edited(finding, fix, start + at + 1, own.len(), paired),
                    None => finding.fix(fix),
                }
            }
            _ => finding.fix(USE_A_PAIRED_TEST),
        }
    }

    /// For a call that would adjust its own p-values, but is told not to, or is given one comparison at a time.
    pub(super) fn with_adjustment_fix(&self, finding: Finding, run: &Run) -> Finding {
        let (call, start) = (run.event.span.text(self.source), run.event.span.start as usize);
        let option = |(at, _): &(usize, &str)| {
            let before = call[..*at].strip_suffix(['"', '\'']).unwrap_or_default().trim_end_matches([' ', '=']);
            has(before.rsplit([' ', ',', '(']).next().unwrap_or_default(), "adj|method")
        };
        if let Some((at, none)) = call.match_indices("none").find(option) {
            return edited(finding, "ask for \"holm\" in place of \"none\"".to_owned(), start + at, none.len(), "holm");
        }
        let judged = finding.span.text(self.source);
        if self.language.uses_r_stats() && has(self.source, "group_by(") && super::wording::names_correction(judged) {
            return finding
                .note("after `group_by`, each group is adjusted alone, and one p-value alone stays as it is")
                .fix("adjust over all the groups: `ungroup() |> mutate(p.adj = p.adjust(p, method = \"holm\"))`");
        }
        finding
    }
}
