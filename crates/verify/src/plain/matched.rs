//! Samples that the file itself shows to be pairs, given to a test for independent groups.

use statproof_catalogue::{Design, Subject};
use statproof_report::{Finding, Rule};

use super::mentions::{Matter, tells_of_repetition};
use super::phrases::has;
use super::{Review, Run};

impl Review<'_> {
    pub(super) fn matched_samples(&mut self) {
        let t = self.t;
        let is_paired = |run: &Run| {
            let entry = t.entry(run.test);
            entry.design == Design::Paired && !matches!(entry.subject, Subject::Correlation | Subject::Dependence)
        };
        let is_unpaired = |run: &&Run| run.is_hypothesis() && t.entry(run.test).design == Design::Independent;
        // A file that pairs some samples knows how, and its prose may be about those.
        let speaks =
            std::cell::LazyCell::new(|| !self.runs.iter().any(is_paired) && self.mentions.has(Matter::Repetition));
        let has_paired_test = std::cell::LazyCell::new(|| has(self.source, "ttest_rel(|wilcoxon("));
        let mut findings = Vec::new();
        for run in self.runs.iter().filter(is_unpaired).filter(|run| run.usage.loops.is_empty()).take(MAX_TESTS) {
            let &[a, b] = t.samples(run.test) else { continue };
            let is_typed_alike = t.items(a).zip(t.items(b)).is_some_and(|(a, b)| a.len() == b.len() && a.len() > 2);
            // Another function's `x` and `y` are other values.
            let functions = self.unit.record.inlined.iter().chain(self.unit.function.as_ref().map(|own| &own.span));
            let scope =
                functions.filter(|it| it.contains(run.event.span)).max().map_or(self.source, |it| it.text(self.source));
            let why = match self.written_samples(run) {
                Some([a, b]) if (subtracts(scope, a, b) || subtracts(scope, b, a)) && !self.draws_since(run, 0) => {
                    "the code subtracts them pair by pair"
                }
                _ if is_typed_alike && *speaks && self.is_spoken_of_nearby(run) => {
                    "the text calls them measurements of the same subjects"
                }
                _ => continue,
            };
            if *has_paired_test {
                break;
            }
            let message = format!("`{}` treats its samples as independent, but {why}", run.called);
            findings.push(Finding::warning(Rule::WrongTest, run.event.span, message).fix("use a paired test"));
        }
        findings.into_iter().for_each(|finding| self.report(finding));
    }

    /// The first two arguments of a test's call, as they are written.
    pub(super) fn written_samples(&self, run: &Run) -> Option<[&str; 2]> {
        let (_, given) = run.event.span.text(self.source).split_once('(')?;
        let mut parts =
            given.trim_end_matches(')').split(',').map(|part| part.rsplit('=').next().unwrap_or(part).trim());
        let both = [parts.next()?, parts.next()?];
        both.iter().all(|part| !part.is_empty() && part.chars().all(is_in_name)).then_some(both)
    }

    /// Whether the phrase stands between this test and those of other samples.
    fn is_spoken_of_nearby(&self, run: &Run) -> bool {
        let others =
            || self.runs.iter().filter(|other| other.samples != run.samples && !other.is_check).map(|it| it.event.span);
        let own = run.event.span;
        let start = others().map(|span| span.end).filter(|&end| end <= own.start).max().unwrap_or(0) as usize;
        // What follows may introduce the next test.
        let end = if others().any(|span| span.start >= own.end) { own.end as usize } else { self.source.len() };
        tells_of_repetition(&self.source[start..end])
    }
}

/// Each is a search through the source.
const MAX_TESTS: usize = 50;

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || "._$".contains(c)
}

/// Whether a line of code holds `a - b`, with no more to either name.
fn subtracts(code: &str, a: &str, b: &str) -> bool {
    let is_joined = |c: char| is_in_name(c) || "[(".contains(c);
    code.match_indices(a).any(|(at, _)| {
        let (before, after) = (&code[..at], &code[at + a.len()..]);
        let rest = after.trim_start_matches(' ').strip_prefix('-').and_then(|it| it.trim_start().strip_prefix(b));
        let Some(rest_of_line) = rest else { return false };
        !rest_of_line.starts_with(is_joined) && !before.ends_with(is_in_name) && {
            let line = before.rsplit('\n').next().unwrap_or(before);
            let is_assigned =
                ["=", "<-", "sd", "std"].iter().any(|end| line.trim_end_matches([' ', '(']).ends_with(end));
            let is_summarised = line.trim_end_matches([' ', '(']).ends_with("mean") || rest_of_line.starts_with(").");
            (is_assigned || is_summarised) && !line.contains(['#', '"', '\''])
        }
    })
}
