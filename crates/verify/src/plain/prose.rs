//! Conclusions that the analyst writes under a test, in a comment or in Markdown.

use statproof_core::Span;
use statproof_report::Finding;

use super::conclusions::accepted_null;
use super::phrases::has;
use super::statements::{Topic, accepts_by_name, denies_effect, normalised, outcome, rejects_null, sentences};
use super::{Review, Run};
use crate::evaluate::UsageKind;

/// How many bytes after a test are read.
const REACH: usize = 3_000;
/// After more lines of code than this, only words about a test are taken to be about this one.
const NEARBY: usize = 5;

/// The sentence states a hypothesis, a rule or a plan, and concludes nothing.
const SUPPOSES: &str = " if | when | given that there| probability of| probability that| whether | unless | otherwise | else | either | would | should | suppose\
    | under the | assum| in case | to test| to check| to see | to determine| tests | claim| type i| type 1| type 2\
    | todo | expect| a p value| a high p| a large p| a larger p| a higher p| want | let | lets | will be test\
    | based on which| si | se o | se a | если | проверим| wenn | jika | eğer | nếu |如果|若|이면|경우| ise ";
const STATES: &str = " hypothesis is that| hypothesis is there| hypothesis is the| hypothesis states| hypothesis was\
    | hypothesis says| hypothesis here| hypothesis for| hypothesis in this| hypothesis will| h0 is that| h0 states";
const NAMES_HYPOTHESIS: &str = " null| h0| ho | h 0 | h o | h₀| h1| ha | h 1 | h a | h₁| alternat| hypothes| hipótes\
    |гипотез|假设|가설|仮説";
const ABOUT_ASSUMPTIONS: &str = " normal| gaussian| varian| varia| homogen| homosced| shapiro| levene| bartlett\
    | stationar| balance| residual| observations are| samples are independent| groups are independent\
    |дисперси|нормальн|方差|正态|분산|정규";
const CITES_TEST: &str = " p value| pvalue| p val | p 0 | p is | alpha | reject| valor p| p valor|p значени|p值";
const CONCLUDES: &str = " therefore | hence | thus | so | conclu| means that| meaning | which means| implies | indicat\
    | shows | confirms | proves | inference | interpretation | por lo tanto| portanto | donc |следовательно| значит \
    |вывод|所以|因此|따라서";

/// Lines of comment, one string, or a stretch of Markdown.
struct Passage {
    span: Span,
    /// How many lines of code stand between it and the test.
    distance: usize,
    /// Whether it is a comment in a block or beside code, and so may only describe a branch.
    is_inner: bool,
}

impl<'a> Review<'a> {
    pub(super) fn written_conclusions(&mut self) {
        let sites = self.usages(UsageKind::Caller).filter_map(|usage| Some((usage.span, self.run_of(usage.value)?)));
        let mut sites: Vec<(Span, &Run)> = sites.chain(self.runs.iter().map(|run| (run.event.span, run))).collect();
        // Of the tests at one place, the last that is no check is the one that is talked about.
        sites.sort_by_key(|(span, run)| (span.end, !run.is_check, run.at));
        let (mut findings, mut announced) = (Vec::new(), Vec::new());
        for (at, &(span, run)) in sites.iter().enumerate() {
            let functions = self.unit.record.inlined.iter().filter(|function| function.contains(span));
            let next = sites.get(at + 1).map(|next| next.0.start);
            if run.is_check || run.is_simulated || run.event.role.is_some() || next.is_some_and(|x| x <= span.end) {
                continue;
            }
            let limits =
                functions.map(|function| self.end_of_block(function.end as usize)).chain(next.map(|at| at as usize));
            let end = limits.fold(span.end as usize + REACH, usize::min);
            let passages = self.passages(span.end as usize, self.source.floor_char_boundary(end));
            let is_decided = self.decisions_on(run.test).next().is_some();
            let told = passages.iter().filter(|passage| !(passage.is_inner && is_decided));
            let nearby = passages.iter().take(2).filter(|passage| passage.distance <= NEARBY);
            announced.extend(
                nearby.filter_map(|passage| verdict(passage.span.text(self.source))).take(1).map(|x| (run.test, x)),
            );
            findings.extend(told.into_iter().find_map(|passage| self.conclusion_in(passage, run)));
        }
        self.announced.extend(announced);
        findings.into_iter().for_each(|finding| self.report(finding));
    }

    /// The end of a function, with the comments that close it.
    fn end_of_block(&self, end: usize) -> usize {
        let lines = self.source[end..].split_inclusive('\n').enumerate();
        end + lines
            .take_while(|(at, line)| *at == 0 || line.starts_with([' ', '\t']) && line.trim_start().starts_with('#'))
            .map(|(_, line)| line.len())
            .sum::<usize>()
    }

    /// What is written for the reader between two places. Code that is commented out is left alone.
    fn passages(&self, mut at: usize, end: usize) -> Vec<Passage> {
        let (mut passages, mut distance): (Vec<Passage>, usize) = (Vec::new(), 0);
        while at < end {
            let rest = &self.source[at..end];
            let line = rest.split_inclusive('\n').next().unwrap_or(rest);
            let (text, is_whole) = (line.trim_start(), self.source[..at].ends_with('\n'));
            let start = at + line.len() - text.len();
            let markdown = self.prose.get(self.prose.partition_point(|part| part.end as usize <= at + 1));
            let marks = if start == at { self.language.notation.prose_quotes } else { ["\"\"\"", "'''"] };
            let quotes = marks.into_iter().find(|quotes| is_whole && text.starts_with(quotes));
            let (from, to, is_inner) = match (markdown, quotes) {
                (Some(part), _) if (part.start as usize) < at + line.len() => {
                    (at.max(part.start as usize), end.min(part.end as usize), false)
                }
                (_, Some(quotes)) => {
                    let length = self.source[start + quotes.len()..end]
                        .find(quotes)
                        .map_or(end - start, |close| close + 2 * quotes.len());
                    (start, start + length, start > at)
                }
                _ if text.starts_with('#') && is_whole => {
                    let comments = rest.split_inclusive('\n').take_while(|line| line.trim_start().starts_with('#'));
                    (start, at + comments.map(str::len).sum::<usize>(), start > at)
                }
                _ if let Some(words) = printed(line).filter(|_| is_whole) => (at + words, at + line.len(), false),
                _ => {
                    distance += usize::from(is_whole && !text.is_empty());
                    let is_outside_strings =
                        |&mark: &usize| line[..mark].matches(['"', '\'']).count().is_multiple_of(2);
                    (at + line.find('#').filter(is_outside_strings).unwrap_or(line.len()), at + line.len(), true)
                }
            };
            let span = Span::new(from, to);
            if from < to
                && (markdown.is_some_and(|part| part.contains(span)) || !span.text(self.source).lines().any(is_code))
            {
                passages.push(Passage { span, distance, is_inner });
            }
            at = to.max(at + line.len().min(1));
        }
        passages
    }

    fn conclusion_in(&self, passage: &Passage, run: &Run) -> Option<Finding> {
        let text = passage.span.text(self.source);
        let all: Vec<(usize, &str, String)> =
            sentences(text).into_iter().map(|(at, sentence)| (at, sentence, normalised(sentence))).collect();
        let said = |at: Option<usize>| at.and_then(|at| all.get(at)).map_or("", |sentence| sentence.2.as_str());
        let (start, sentence, _) = all.iter().enumerate().find_map(|(at, found @ (start, sentence, own))| {
            let is_named = accepts_by_name(own);
            (is_named || denies_effect(own)).then_some(())?;
            let (before, after) = (said(at.checked_sub(1)), said(Some(at + 1)));
            let is_idle = has(&own.replace(" when compar", " compar"), SUPPOSES)
                && !has(own, " can assume| can safely assume")
                || has(own, STATES)
                || sentence.contains(['?', '|', '→'])
                || sentence.contains("->")
                || is_in_block(&text[..*start]);
            // Where both outcomes are spelled out, this is how to read the test.
            let is_decisive = rejects_null(own) == Some(false) && has(own, " conclude that");
            let is_rule = !is_decisive && [before, own, after].iter().any(|near| rejects_null(near) == Some(true));
            // An item of a list that "we conclude that:" opens.
            let is_item = |sentence: &str| sentence.trim_start_matches(['#', ' ', '\n']).starts_with(['*', '-']);
            let lead_in = all[..=at].iter().rfind(|earlier| !is_item(earlier.1)).filter(|_| is_item(sentence));
            let is_listed =
                lead_in.is_some_and(|lead| lead.2.ends_with(" conclude that ") || lead.2.ends_with(" conclude "));
            let is_conclusion = is_named
                || is_listed
                || is_decisive
                || !states_hypothesis(own, before)
                    && !all[at.saturating_sub(1)..=at].iter().any(|near| reports_significance(near.1, &near.2))
                    && !has(own, " assum")
                    && (has(own, CITES_TEST)
                        || has(before, CITES_TEST) && !has(before, SUPPOSES) && !starts_paragraph(&text[..*start])
                        || passage.distance <= NEARBY && (has(own, CONCLUDES) || has(before, " conclusion")));
            let is_assumption = has(own, ABOUT_ASSUMPTIONS) || is_named && has(after, ABOUT_ASSUMPTIONS);
            // Much is written under a model's summary, so there only words about a hypothesis count.
            let is_of_test = run.event.callee != "summary"
                || is_named
                || [before, own].iter().any(|near| {
                    rejects_null(near) == Some(false) || has(near, " not significant| not statistically significant")
                });
            (is_conclusion && is_of_test && !is_idle && !is_rule && !is_assumption).then_some(found)
        })?;
        let words = sentence.trim_start_matches(|c: char| !c.is_alphanumeric());
        let start = passage.span.start as usize + start + sentence.len() - words.len();
        let span = Span::new(start, start + words.trim_end().len());
        Some(accepted_null(words, run, span).related(run.event.span, "the test"))
    }
}

/// Where the text starts, in a line that only prints it whatever the test gave.
fn printed(line: &str) -> Option<usize> {
    let call = ["print(", "cat(", "message(", "writeLines("].into_iter().find(|call| line.starts_with(call))?;
    let inside = line[call.len()..].trim_end().strip_suffix(')')?;
    let quote = inside.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    (inside.matches(quote).count() == 2 && inside.ends_with(quote)).then_some(call.len())
}

fn is_code(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '\t', '#']).trim_end();
    let is_call = line.ends_with(')')
        && line.split('(').next().is_some_and(|head| {
            !head.contains(' ') || head.contains(['=', '<']) && head.ends_with(char::is_alphabetic)
        });
    is_call || line.ends_with(':') && ["if ", "else", "for ", "def "].iter().any(|word| line.starts_with(word))
}

/// Whether a passage calls a test significant, or not, if it does either.
fn verdict(passage: &str) -> Option<bool> {
    let is_large = || passage.contains('>') && !passage.contains('<') && has(&normalised(passage), CITES_TEST);
    let in_short = || has(passage, " sig.| sig |#sig").then(|| !has(passage, "not sig|no sig|non sig|non-sig"));
    outcome(passage, Topic::Other).or_else(|| is_large().then_some(false)).or_else(in_short)
}

/// Whether a sentence says that the p-value is small. What is denied next to that is not the null hypothesis's effect.
fn reports_significance(sentence: &str, said: &str) -> bool {
    let is_small =
        has(sentence, "<|0.00|e-0") || has(said, " less than| smaller than| lower than| below | tiny| small | low ");
    let is_large = sentence.contains('>')
        || has(said, " greater| more than| above| higher than| larger than| not less| not below");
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

/// Whether a sentence is led by the name of a hypothesis, or stands under one.
fn states_hypothesis(own: &str, before: &str) -> bool {
    let is_verdict = |said: &str| rejects_null(said).is_some() || accepts_by_name(said);
    has(own, NAMES_HYPOTHESIS) && !is_verdict(own) && !has(own, " is true| holds")
        || has(before, NAMES_HYPOTHESIS) && !is_verdict(before) && !has(own, CONCLUDES)
}
