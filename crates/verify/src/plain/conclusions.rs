//! What a program says in words when a test is significant, and when it is not.

use rustc_hash::{FxHashMap, FxHashSet};
use statproof_catalogue::{Design, Subject, Tail};
use statproof_core::{Family, Span};
use statproof_logic::term::{Contents, Head, Sort, Study, Term};
use statproof_report::{Finding, Rule};

use super::decisions::{Decision, Level};
use super::phrases::{has, name_words};
use super::statements::{self, Topic};
use super::{Review, Run, wording};
use crate::evaluate::UsageKind;

pub const SMALL_SPEAKS: &str = "it is a small p-value that speaks against the null hypothesis";

/// The texts that a program gives, one after another, under a condition on tests.
pub struct Message {
    pub text: String,
    /// Where each of them starts in `text`, and in the source.
    parts: Vec<(usize, Span)>,
    is_null_label: bool,
    pub condition: Term,
}

impl Message {
    fn place_of(&self, offset: usize) -> Span {
        self.parts[self.parts.partition_point(|part| part.0 <= offset).saturating_sub(1)].1
    }
}

/// A null hypothesis that is taken to be true in these words.
pub fn accepted_null(words: &str, run: &Run, span: Span) -> Finding {
    let test = if run.called == "summary" { "the model's test".to_owned() } else { format!("`{}`", run.called) };
    let message = format!("\"{}\" is concluded because {test} is not significant", brief(words));
    Finding::warning(Rule::AcceptsNull, span, message)
        .note("a large p-value also comes from a real effect and too little data")
        .fix("say \"no significant difference\" and give the confidence interval, or run an equivalence test")
}

pub fn brief(words: &str) -> String {
    if !words.contains(char::is_alphanumeric) {
        return words.trim().to_owned();
    }
    let words: Vec<&str> = words.split_whitespace().filter(|word| !word.chars().all(|c| "#*'".contains(c))).collect();
    super::cut_short(words.join(" ").trim_end_matches('.'), 80)
}

impl<'a> Review<'a> {
    pub(super) fn read_messages(&mut self) {
        let t = self.t;
        let mut said: Vec<_> =
            self.usages(UsageKind::Text).map(|usage| (usage.value, usage.path, usage.span)).collect();
        let written = said.len();
        for usage in self.usages(UsageKind::Output) {
            said.extend(t.args(usage.value).iter().map(|&text| (text, usage.path, usage.span)));
        }
        for usage in self.usages(UsageKind::Call) {
            said.extend(self.labels_given(usage.value).into_iter().map(|(text, holds)| (text, holds, usage.span)));
        }
        for usage in self.usages(UsageKind::Output).chain(self.usages(UsageKind::Result)) {
            said.extend(self.labels_in(usage.value).into_iter().map(|(text, holds)| (text, holds, usage.span)));
        }
        // A text that is written in a branch is judged there, with its neighbours.
        let in_branches: FxHashSet<Term> = said[..written].iter().map(|said| said.0).collect();
        let parts = |(at, (text, condition, span)): (usize, (Term, Term, Span))| {
            let parts = if *t.head(text) == Head::Format { t.args(text).to_vec() } else { vec![text] };
            parts.into_iter().map(move |part| (at, part, condition, span))
        };
        for (at, text, condition, span) in said.into_iter().enumerate().flat_map(parts) {
            let is_new = at < written || !in_branches.contains(&text);
            let Some(text) = t.as_text(text).filter(|_| is_new && t.has(condition, Contents::TEST)) else { continue };
            // A variable that is printed after a caption goes on with it.
            let is_open = |message: &Message| message.condition == condition && message.text.ends_with(' ');
            let captioned = self.messages.iter().rposition(|message| at >= written && is_open(message));
            if captioned.is_none() && self.messages.last().is_none_or(|last| last.condition != condition) {
                self.messages.push(Message { text: String::new(), parts: Vec::new(), is_null_label: false, condition });
            }
            let latest = self.messages.len() - 1;
            let message = &mut self.messages[captioned.unwrap_or(latest)];
            message.is_null_label |= text.len() < 40 && statements::is_null_label(text);
            message.parts.push((message.text.len(), span));
            // What follows a colon is part of its sentence.
            message.text.extend([text, if text.trim_end_matches(' ').ends_with(':') { " " } else { "\n" }]);
        }
    }

    /// The texts that a call such as `where(mask, a, b)` or `mask.map({...})` gives, each with its condition.
    fn labels_given(&self, call: Term) -> Vec<(Term, Term)> {
        let t = self.t;
        match t.args(call)[2..] {
            [mask, then, otherwise] => vec![(then, mask), (otherwise, t.not(mask))],
            [mask, labels, ..] if *t.head(labels) == Head::Mapping => {
                let label = |entry: &[Term]| (entry[1], if entry[0] == Term::FALSE { t.not(mask) } else { mask });
                t.args(labels).chunks(2).map(label).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The texts in a value that a test chooses between, or that stand before a decision as its caption.
    fn labels_in(&self, value: Term) -> Vec<(Term, Term)> {
        let t = self.t;
        let mut labels = Vec::new();
        t.walk(&[value], |part| {
            labels.extend(self.spelled_out(part, part == value).into_iter().flatten());
            match t.view(part) {
                (Head::If, &[condition, then, otherwise]) => {
                    labels.extend([(then, condition), (otherwise, t.not(condition))]);
                    return false;
                }
                (head, parts) if matches!(head, Head::Format | Head::Mapping) || part == value => {
                    let captions = parts.windows(2).step_by(if *head == Head::Mapping { 2 } else { 1 });
                    let is_null = |text: Term| {
                        t.as_text(text).is_some_and(|x| {
                            statements::outcome(x, Topic::Other).is_none() || statements::is_flag_of_significance(x)
                        })
                    };
                    labels
                        .extend(captions.filter(|x| t.sort(x[1]) == Sort::Bool && is_null(x[0])).map(|x| (x[0], x[1])));
                }
                _ => {}
            }
            t.has(part, Contents::TEST) && !matches!(t.head(part), Head::Test(_))
        });
        labels
    }

    /// The two readings of a text in which a test chooses some words, as in `f"{'not ' if p > 0.05 else ''}different"`.
    fn spelled_out(&self, text: Term, is_printed: bool) -> Option<[(Term, Term); 2]> {
        let t = self.t;
        let parts = match t.view(text) {
            (Head::Format, parts) => parts,
            (Head::Sequence(_), parts @ [_, _, ..]) if is_printed => parts,
            // A caption, and its answer at the end.
            (Head::Apply(path), parts @ &[caption, _])
                if path == "method.format" && t.as_text(caption).is_some_and(|it| it.ends_with("{}")) =>
            {
                parts
            }
            _ => return None,
        };
        let are_texts = |both: &[Term]| both.iter().all(|&side| t.as_text(side).is_some());
        let is_choice = |&&part: &&Term| matches!(t.view(part), (Head::If, [_, both @ ..]) if are_texts(both));
        let condition = t.args(*parts.iter().find(is_choice)?)[0];
        let reading = |side: usize| {
            let chosen = |&part: &Term| match t.view(part) {
                (Head::If, choice) if choice[0] == condition => t.as_text(choice[side]),
                _ => t.as_text(part),
            };
            let words: Vec<&str> = parts.iter().map(|part| chosen(part).unwrap_or(" ")).collect();
            t.text(&words.join(if matches!(t.head(text), Head::Sequence(_)) { " " } else { "" }))
        };
        Some([(reading(1), condition), (reading(2), t.not(condition))])
    }

    /// The decision that was made last on the way to a message, and whether its test is significant there.
    pub(super) fn cause_of(&self, message: &Message) -> Option<(&Decision<'a>, &Run<'a>, bool)> {
        let on_path = self.decided_in(message.condition);
        let (last, _) = on_path.iter().max_by_key(|x| x.0.order)?;
        let is_significant = on_path.iter().any(|x| x.0.test == last.test && x.1);
        Some((last, self.run_of(last.test).filter(|run| !run.is_simulated)?, is_significant))
    }

    /// Whether a condition on this test leads to words about significance or hypotheses.
    pub(super) fn is_spoken_of(&self, condition: impl Fn(Term) -> bool) -> bool {
        self.messages.iter().any(|message| condition(message.condition) && statements::speaks_of_test(&message.text))
    }

    pub(super) fn conclusions(&mut self) {
        let mut findings = Vec::new();
        let mut by_comparison: FxHashMap<Span, Vec<(&Message, &Decision, &Run, bool)>> = FxHashMap::default();
        let mut seen = FxHashSet::default();
        for message in &self.messages {
            let Some((decision, run, is_significant)) = self.cause_of(message) else { continue };
            if seen.insert((decision.usage.span, message.parts[0].1, is_significant, &message.text)) {
                by_comparison.entry(decision.usage.span).or_default().push((message, decision, run, is_significant));
            }
        }
        for (span, said) in by_comparison {
            let is_failure = |message: &Message| {
                !wording::checks_balance(&message.text)
                    && !self.meets_a_margin(message)
                    && !self.has_other_grounds(message)
            };
            let failures: Vec<_> = said.iter().filter(|x| !x.3 && !x.2.is_check && is_failure(x.0)).collect();
            let is_contrasted = said.iter().any(|x| x.3 && statements::states_an_effect(&x.0.text));
            let accepted = failures.iter().find_map(|&&(message, _, run, _)| {
                let label = (message.is_null_label && message.text.len() < 40
                    || failures.len() == 1 && self.is_only_the_null(message))
                .then_some((0, message.text.as_str()));
                let denied =
                    || said.iter().filter(|x| x.3).find_map(|x| statements::denied_by(&message.text, &x.0.text));
                let (at, words) = statements::accepted_null(&message.text, is_contrasted).or(label).or_else(denied)?;
                let start = at + words.len() - words.trim_start().len();
                let place = message.place_of(start);
                (!self.goes_on_with_a_hedge(message, place)).then(|| accepted_null(words, run, place))
            });
            let misdirected = said.iter().filter(|x| x.3).find_map(|x| self.misdirected(x.0, x.2));
            let taken_back = said.iter().filter(|x| x.3 && !x.2.is_check).find_map(|x| self.taken_back(x.0, x.2));
            let all = [accepted, self.swapped(&said).or(taken_back), misdirected];
            findings.extend(all.into_iter().flatten().map(|finding| finding.related(span, "decided here")));
        }
        findings.sort_by_key(|finding| finding.span);
        findings.into_iter().for_each(|finding| self.report(finding));
    }

    /// Whether a few words are set into a sentence that goes on with "significantly".
    fn goes_on_with_a_hedge(&self, message: &Message, place: Span) -> bool {
        let words = message.text.lines().next().unwrap_or_default();
        let goes_on =
            |rest: &str| rest.trim_start_matches([' ', '"', '\'', '`', ',', ')']).starts_with("significantly");
        let mut longer = self.messages.iter().filter_map(|other| other.text.split_once(words));
        words.len() < 30
            && (goes_on(&self.source[place.end as usize..])
                || longer.any(|(_, rest)| goes_on(rest))
                || message.text.contains(&format!("{words} significantly")))
    }

    /// Whether a message rests on a Bayes factor, or on tests of equivalence.
    fn has_other_grounds(&self, message: &Message) -> bool {
        let is_one_sided =
            |test: Term| self.run_of(test).is_some_and(|run| run.tail != Tail::Both || has(run.called, "TOST|tost"));
        let passed = || self.decided_in(message.condition).into_iter().any(|it| it.1 && is_one_sided(it.0.test));
        has(&message.text, "ayes factor") || has(&message.text, "quivalen") && (passed() || has(self.source, "TOSTER"))
    }

    /// Whether a confidence limit is held against a margin on the way to a message, as in a test of equivalence.
    fn meets_a_margin(&self, message: &Message) -> bool {
        let t = self.t;
        let limits = t.find(&[message.condition], Contents::TEST, |head| {
            matches!(head, Head::Study(Study::Inverted(_)) | Head::Test(_))
        });
        limits
            .into_iter()
            .any(|limit| matches!(t.view(limit), (Head::Study(_), &[test, margin, ..]) if t.args(test)[1] != margin))
    }

    /// Whether a message is the text of a variable such as `H0`, with no other words.
    fn is_only_the_null(&self, message: &Message) -> bool {
        let written = (message.parts.len() == 1).then(|| self.source.find(message.text.trim_end())).flatten();
        let assignment = written.and_then(|at| self.source[..at].rsplit('\n').next());
        assignment.is_some_and(|start| start.contains(['=', '<']) && wording::names_null(start))
            && !statements::is_hedged(&message.text)
    }

    /// Each outcome of one comparison gets the other's message.
    fn swapped(&self, said: &[(&Message, &Decision, &Run, bool)]) -> Option<Finding> {
        let &(_, decision, run, _) = said.first().filter(|first| first.1.level != Level::Adjusted)?;
        let topic = match self.t.entry(run.test).subject {
            Subject::Outside(Family::Normal) => Topic::Normality,
            // Two one-sided tests show that there is no difference.
            _ if run.tail == Tail::Both => Topic::Difference,
            _ => Topic::Other,
        };
        let outcomes: Vec<_> =
            said.iter().filter_map(|x| Some((x.0, x.3, statements::outcome(&x.0.text, topic)?))).collect();
        let &(message, ..) = outcomes.iter().find(|x| !x.1)?;
        let is_explicit = || {
            statements::rejects_outright(&message.text)
                || statements::is_flag_of_significance(&message.text) && outcomes.len() == 1
        };
        let is_pasted = || {
            statements::rejects_null(&statements::normalised(&message.text)) == Some(true)
                && outcomes.iter().any(|x| x.1 && x.0.text == message.text && x.0.parts != message.parts)
        };
        (outcomes.iter().all(|x| x.1 != x.2) && (outcomes.iter().any(|x| x.1) || is_explicit()) || is_pasted()).then(
            || {
                let text = format!("\"{}\" is said when `{}` is not significant", brief(&message.text), run.called);
                Finding::error(Rule::ReversedConclusion, message.parts[0].1, text)
                    .note(SMALL_SPEAKS)
                    .fix(format!("turn `{}` round, or swap the two messages", self.quote(decision.usage.span)))
            },
        )
    }

    /// The null hypothesis is rejected, and from that it is inferred that nothing was found.
    fn taken_back(&self, message: &Message, run: &Run) -> Option<Finding> {
        // Two one-sided tests show that there is no difference.
        let (at, words) = statements::taken_back(&message.text).filter(|_| run.tail == Tail::Both)?;
        let text = format!("\"{}\" is said when `{}` is significant", brief(words), run.called);
        Some(Finding::warning(Rule::ReversedConclusion, message.place_of(at), text).note(SMALL_SPEAKS))
    }

    /// A one-sided test of two samples is announced as showing the other direction.
    fn misdirected(&self, message: &Message, run: &Run) -> Option<Finding> {
        let t = self.t;
        let (&[a, b], Design::Independent | Design::Paired) = (t.samples(run.test), t.entry(run.test).design) else {
            return None;
        };
        (run.tail != Tail::Both && t.entry(run.test).subject != Subject::Correlation).then_some(())?;
        let (is_more, before, after) = statements::comparison(&message.text)?;
        let named = |sample: Term| self.labels.get(&sample).map(|name| name.as_str());
        let levels = super::samples::splitting(t, &[a, b]).map_or([None; 2], |split| split.2.map(Some));
        let [a, b] = [named(a).or(levels[0]), named(b).or(levels[1])].map(|name| name.map(name_words));
        let (a, b) = (a?, b?);
        let names = |own: &str, other: &str, part: &str| {
            let telling = own.split(' ').filter(|word| word.len() > 1).map(|word| format!(" {word} "));
            telling.filter(|word| !other.contains(word)).any(|word| part.contains(&word))
        };
        let is_first = match [&before, &after].map(|part| [names(&a, &b, part), names(&b, &a, part)]) {
            [[true, false], [false, true]] => true,
            [[false, true], [true, false]] => false,
            _ => return None,
        };
        ((is_first == is_more) != (run.tail == Tail::Greater)).then(|| {
            let way = if run.tail == Tail::Greater { "greater" } else { "less" };
            let text = format!(
                "\"{}\" is concluded, but `{}` tests whether its first sample is {way}",
                brief(&message.text),
                run.called
            );
            Finding::warning(Rule::ReversedConclusion, message.parts[0].1, text)
                .related(run.event.span, "the test")
                .fix("swap the samples, or name the other alternative")
        })
    }
}
