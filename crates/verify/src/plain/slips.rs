//! Text under a test that is at odds with itself.

use statproof_catalogue::Subject;
use statproof_core::Family;
use statproof_report::{Finding, Rule};

use super::conclusions::{SMALL_SPEAKS, brief};
use super::misreadings::COMPARE_WITH_LEVEL;
use super::passages::Passage;
use super::phrases::has;
use super::prose::{NEARBY, SUPPOSES, placed};
use super::sizes::{concludes_otherwise, told_small};
use super::statements::{normalised, sentences};
use super::{Review, Run, yardsticks};

impl Review<'_> {
    /// The first sentence that decides by the wrong comparison, and the first that concludes the opposite of what the
    /// size of the p-value shows.
    pub(super) fn slips_in<'p>(&self, passages: impl Iterator<Item = &'p Passage>, run: &Run) -> Vec<Finding> {
        let entry = self.t.entry(run.test);
        let checks_normality = entry.subject == Subject::Outside(Family::Normal);
        let (mut misread, mut reversed) = (None, None);
        for passage in passages {
            let is_near = passage.distance <= NEARBY && (checks_normality || !run.is_check);
            for (start, sentence) in sentences(passage.span.text(self.source)) {
                let finding = |rule, what: &str| {
                    let (words, span) = placed(passage, start, sentence);
                    Finding::warning(rule, span, format!("\"{}\" {what}", brief(words)))
                        .related(run.event.span, "the test")
                };
                if misread.is_none() && has(sentence, "eject|ccept") {
                    misread =
                        yardsticks::misread(sentence).map(|it| finding(Rule::NotAPValue, it).fix(COMPARE_WITH_LEVEL));
                }
                // Beside a proportion, `p` is that.
                let is_p_value = || entry.subject != Subject::Proportion || has(sentence, "alue");
                let Some(is_small) = told_small(sentence).filter(|_| reversed.is_none() && is_p_value()) else {
                    continue;
                };
                let said = normalised(sentence);
                let is_idle = has(
                    &said.replace(" we should ", " we ").replace(" has a p value", "").replace(" with a p value", ""),
                    SUPPOSES,
                ) && !has(&said, " can assume")
                    || sentence.contains(['?', '|']);
                if !is_idle && concludes_otherwise(&said, is_small, run.is_check, is_near) {
                    let size = if is_small { "small" } else { "large" };
                    let what = format!("concludes the opposite of what a {size} p-value shows");
                    reversed = Some(finding(Rule::ReversedConclusion, &what).note(SMALL_SPEAKS));
                }
            }
        }
        misread.into_iter().chain(reversed).collect()
    }
}
