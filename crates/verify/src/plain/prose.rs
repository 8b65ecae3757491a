//! Conclusions that the analyst writes under a test, in a comment or in Markdown.

use statproof_core::Span;
use statproof_report::Finding;

use super::conclusions::accepted_null;
use super::lexicon::INFERS;
use super::passages::{Passage, is_code};
use super::phrases::has;
use super::statements::{
    Topic, accepts_by_name, answers_no, calls_alike, denies_effect, normalised, outcome, proves_by_failure,
    rejects_null, sentences,
};
use super::{Review, Run};
use crate::evaluate::UsageKind;

/// How many bytes after a test are read.
const REACH: usize = 12_000;
/// Further on, and up to the next test, a sentence must itself speak of a test. After the last, a report sums up.
const CLOSE_REACH: usize = 3_000;
/// After more lines of code than this, only words about a test are taken to be about this one.
pub const NEARBY: usize = 5;

/// The sentence states a hypothesis, a rule or a plan, and concludes nothing.
pub const SUPPOSES: &str = " if | when | given that there| probability of| probability that| whether | unless | otherwise | else | either | would | should | suppose\
    | under the | assum| in case | to test| to check| to see | to determine| this tests | it tests | test tests | which tests | claim| type i| type 1| type 2\
    | todo | expect| http| ranges from| indicating no|다음과 같| a p value| a high p| a large p| a larger p| a higher p| want | let | lets | will be test\
    | et al | reported that| previous stud| earlier stud| based on which| si | se o | se a | если | проверим| wenn | jika | eğer | nếu |如果|若|이면|경우| ise ";
const PLANS: &str = " we will | i will | we ll | going to | we shall ";
const STATES: &str = " hypothesis is that| hypothesis is there| hypothesis is the| hypothesis states| hypothesis was\
    | hypothesis says| hypothesis here| hypothesis for| hypothesis in this| hypothesis will| supone que| establece que| plantea que| h0 is that| h0 states";
const TREATMENTS: &str =
    " drug| treatment| therap| medic| vaccin| diet| intervention| campaign| training| design| new ";
const TASKS: &str = " estimate the | compute | calculate | predict | hipotesis nula no | hipótesis nula no ";
const NAMES_HYPOTHESIS: &str = " null| h0| nh0| ho | h 0 | h o | h₀| h1| ha | h 1 | h a | h₁| alternat| hypothes| hipótes\
    |гипотез|假设|가설|仮説";
const ABOUT_ASSUMPTIONS: &str = " normal| gaussian| varian| variân| variabilit| homogen| homosced| shapiro| levene| bartlett\
    | stationar| explanatory variable| balance| residual| observations are| samples are independent| groups are independent\
    |дисперси|нормальн|方差|正态|분산|정규";
/// What is the same may be the analyses, or the size of their samples.
const ABOUT_ANALYSIS: &str = " result| output| size| length| number of| shape| column| code| function| method| syntax\
    | as before| as above| as the previous| test is | tests are | test gives| p value| conclusion is| approach| formula| data set\
    | dataset| equivalent to| equivalente a| procedure| process| step| resultado| independent variable| independent sample| plot";
/// It is not a large p-value that the sentence rests on.
const ABOUT_OTHER_THINGS: &str = " equivalence test| tost| equivalent for| equivalent of| plot shows| graph shows\
    | correlation is equal to| correlacion es igual a| correlación es igual a";
/// The sentence names or defines the absence of an effect.
const DEFINES: &str = " model| with no | of no | means no| mean no| identical to| same as| equal to| line ";
const SUMS_UP: &str =
    " conclus| conclui| summary| interpretation| finding| discussion| takeaway|вывод|结论|결론| kesimpulan| fazit";
const CITES_TEST: &str = " p value| pvalue| p val | p 0 | p is | alpha | reject| valor p| p valor|p значени|p值";
const CONCLUDES: &str = " therefore | hence | thus | so | conclu| means that| meaning | which means| implies | indicat\
    | shows | confirms | proves | inference | interpretation | por lo tanto| portanto | donc |следовательно| значит \
    |вывод|所以|因此|따라서";

impl<'a> Review<'a> {
    pub(super) fn written_conclusions(&mut self) {
        let sites = self.usages(UsageKind::Caller).filter_map(|usage| Some((usage.span, self.run_of(usage.value)?)));
        let mut sites: Vec<(Span, &Run)> = sites.chain(self.runs.iter().map(|run| (run.event.span, run))).collect();
        // Of the tests at one place, the last that is no check is the one that is talked about.
        sites.sort_by_key(|(span, run)| (span.end, !run.is_check, run.at));
        let (mut findings, mut announced, mut pasted) = (Vec::new(), Vec::new(), Vec::new());
        for (at, &(span, run)) in sites.iter().enumerate() {
            let functions = self.unit.record.inlined.iter().filter(|function| function.contains(span));
            let next = sites.get(at + 1).map(|next| next.0.start);
            if run.is_simulated || run.event.role.is_some() || next.is_some_and(|x| x <= span.end) {
                continue;
            }
            let limits =
                functions.map(|function| self.end_of_block(function.end as usize)).chain(next.map(|at| at as usize));
            let end = limits.fold(span.end as usize + REACH, usize::min);
            let passages = self.passages(span.end as usize, self.source.floor_char_boundary(end));
            let is_decided = self.decisions_on(run.test).next().is_some();
            let told = passages.iter().filter(|passage| !(passage.is_inner && is_decided));
            let nearby = passages.iter().take(2).filter(|passage| passage.distance <= NEARBY);
            findings.extend(self.slips_in(told.clone(), run));
            if run.is_check {
                continue;
            }
            let texts = || nearby.clone().map(|passage| passage.span.text(self.source));
            announced.extend(texts().find_map(verdict).map(|x| (run.test, x)));
            pasted.extend(texts().next().and_then(super::sizes::told_value).map(|p| (run.test, p)));
            let far = next.map_or(usize::MAX, |_| span.end as usize + CLOSE_REACH);
            findings.extend(told.into_iter().find_map(|passage| self.conclusion_in(passage, run, far)));
        }
        self.announced.extend(announced);
        self.pasted.extend(pasted);
        findings.into_iter().for_each(|finding| self.report(finding));
    }

    fn conclusion_in(&self, passage: &Passage, run: &Run, far: usize) -> Option<Finding> {
        let text = passage.span.text(self.source);
        let all: Vec<(usize, &str, String)> =
            sentences(text).into_iter().map(|(at, sentence)| (at, sentence, normalised(sentence))).collect();
        let said = |at: Option<usize>| at.and_then(|at| all.get(at)).map_or("", |sentence| sentence.2.as_str());
        let (start, sentence) = all.iter().enumerate().find_map(|(at, (start, sentence, own))| {
            (passage.span.start as usize + start < far || has(own, CITES_TEST)).then_some(())?;
            let is_named = accepts_by_name(own);
            let (before, after) = (said(at.checked_sub(1)), said(Some(at + 1)));
            let follows_failure = || [before, own].iter().any(|near| rejects_null(near) == Some(false));
            if at > 0
                && all[at - 1].1.trim_end().ends_with('?')
                && answers_no(before, own)
                && !has(before, ABOUT_ASSUMPTIONS)
            {
                return Some((all[at - 1].0, &text[all[at - 1].0..start + sentence.len()]));
            }
            let is_sequel = || {
                all[at.saturating_sub(2)..at]
                    .iter()
                    .any(|earlier| rejects_null(&earlier.2) == Some(false) && !has(&earlier.2, SUPPOSES))
                    && !has(own, ABOUT_ANALYSIS)
            };
            (is_named || denies_effect(own) || proves_by_failure(own) || calls_alike(own) && follows_failure())
                .then_some(())?;
            let is_idle = has(&own.replace(" when compar", " compar").replace(" a p value of 0 ", " 0 "), SUPPOSES)
                && !has(own, " can assume| can safely assume")
                || has(own, STATES) && !has(own, " has to be accepted| must be accepted")
                || has(own, PLANS) && !is_named && !has(own, " conclude| say ")
                || has(own, ABOUT_OTHER_THINGS)
                || is_about_code(own)
                || sets_a_task(own)
                || !is_named && sentence.contains("H_{")
                || sentence.contains(['?', '|', '→'])
                || sentence.contains("->") && !has(own, CITES_TEST)
                || sentence.lines().any(is_code) && sentence.starts_with('#')
                || is_in_block(&text[..*start]);
            // Where both outcomes are spelled out, this is how to read the test.
            let is_decisive = rejects_null(own) == Some(false) && has(own, " conclude that| confirm that")
                || is_named && INFERS.iter().any(|word| own.starts_with(word));
            let is_rule = !is_decisive && [before, own, after].iter().any(|near| rejects_null(near) == Some(true));
            // An item of a list that "we conclude that:" opens.
            let is_item = |sentence: &str| sentence.trim_start_matches(['#', ' ', '\n']).starts_with(['*', '-']);
            let lead_in = all[..=at].iter().rfind(|earlier| !is_item(earlier.1)).filter(|_| is_item(sentence));
            let is_listed =
                lead_in.is_some_and(|lead| lead.2.ends_with(" conclude that ") || lead.2.ends_with(" conclude "));
            let is_heading =
                |sentence: &str| passage.is_markdown && sentence.trim_start_matches(['`', '\n']).starts_with('#');
            let heading = all[..=at].iter().rfind(|earlier| is_heading(earlier.1));
            let is_summary = heading.map_or(has(&all[0].2, SUMS_UP) && all[0].2.len() < 40, |it| has(&it.2, SUMS_UP));
            let is_beneath = passage.looks_back && passage.distance <= NEARBY && heading.is_none() && at < 4;
            let is_remark = (is_summary || is_beneath)
                && !has(own, ABOUT_ANALYSIS)
                && !has(own, DEFINES)
                && !all[..at].iter().any(|earlier| states_hypothesis(&earlier.2, ""));
            let is_conclusion = is_named
                || is_listed
                || is_decisive
                || !states_hypothesis(own, before)
                    && !all[at.saturating_sub(1)..=at].iter().any(|near| reports_significance(near.1, &near.2))
                    && !has(own, " assum")
                    && (has(own, CITES_TEST)
                        || is_remark
                        || is_sequel()
                        || has(before, CITES_TEST) && !has(before, SUPPOSES) && !starts_paragraph(&text[..*start])
                        || passage.distance <= NEARBY && (has(own, CONCLUDES) || has(before, " conclusion")));
            let is_assumption = has(own, ABOUT_ASSUMPTIONS) || is_named && has(after, ABOUT_ASSUMPTIONS);
            // Much is written under a model's summary, so there only words about a hypothesis count.
            let is_of_test = run.event.callee != "summary"
                || passage.distance <= 1 && is_beneath
                || is_named
                || [before, own].iter().any(|near| {
                    rejects_null(near) == Some(false) || has(near, " not significant| not statistically significant")
                });
            (is_conclusion && is_of_test && !is_idle && !is_rule && !is_assumption).then_some((*start, *sentence))
        })?;
        let (words, span) = placed(passage, start, sentence);
        Some(accepted_null(words, run, span).related(run.event.span, "the test"))
    }
}

/// The words of a sentence that starts so far into a passage, and their place.
pub fn placed<'s>(passage: &Passage, start: usize, sentence: &'s str) -> (&'s str, Span) {
    let words = sentence.trim_start_matches(|c: char| !c.is_alphanumeric());
    let start = passage.span.start as usize + start + sentence.len() - words.len();
    (words, Span::new(start, start + words.trim_end().len()))
}

/// Whether a passage calls a test significant, or not, if it does either.
fn verdict(passage: &str) -> Option<bool> {
    let is_large = || passage.contains('>') && !passage.contains('<') && has(&normalised(passage), CITES_TEST);
    let in_short = || {
        let said = has(passage, "sig|Sig|ns|NS|n.s")
            .then(|| normalised(passage))
            .filter(|said| has(said, " sig | ns | n s "))?;
        Some(!has(&said, " not sig| no sig| non sig| ns | n s "))
    };
    outcome(passage, Topic::Other).or_else(|| is_large().then_some(false)).or_else(in_short)
}

/// Whether a sentence says that the p-value is small. What is denied next to that is not the null hypothesis's effect.
fn reports_significance(sentence: &str, said: &str) -> bool {
    let is_small =
        has(sentence, "<|0.00|e-0") || has(said, " less than| smaller than| lower than| below | tiny| small | low ");
    let is_large = sentence.contains('>')
        || has(said, " greater| more than| above| higher than| larger than| not less| not lower| not below");
    is_small && !is_large && has(said, CITES_TEST) || outcome(sentence, Topic::Other) == Some(true)
}

fn starts_paragraph(before: &str) -> bool {
    before[before.trim_end_matches(['\n', '\r', ' ', '#']).len()..].matches('\n').count() > 1
}

/// Whether the Markdown so far has opened a block of code or an HTML comment, and not closed it.
fn is_in_block(before: &str) -> bool {
    // The text after a chunk starts with that chunk's closing fence.
    let fences = before.strip_prefix("```").unwrap_or(before).matches("```").count();
    fences % 2 == 1 || before.rfind("<!--") > before.rfind("-->")
}

/// "Does not work" is mostly said of the code.
fn is_about_code(said: &str) -> bool {
    has(said, " not work") && !has(said, TREATMENTS) && !has(said, CITES_TEST)
}

/// Whether a sentence opens as an exercise does, or as the statement of a hypothesis.
fn sets_a_task(said: &str) -> bool {
    TASKS.split('|').any(|opening| said.starts_with(opening))
}

/// Whether a sentence is led by the name of a hypothesis, or stands under one.
fn states_hypothesis(own: &str, before: &str) -> bool {
    let is_verdict = |said: &str| rejects_null(said).is_some() || accepts_by_name(said);
    has(own, NAMES_HYPOTHESIS) && !is_verdict(own) && !has(own, " is true| holds")
        || has(before, NAMES_HYPOTHESIS) && !is_verdict(before) && !has(own, CONCLUDES)
}
