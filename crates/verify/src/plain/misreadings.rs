//! Something other than a test's p-value is judged or shown as that, or the p-value is held against the wrong thing.

use statproof_core::{Number, Span};
use statproof_logic::term::{Contents, Head, Sort, Term};
use statproof_report::{Finding, Rule};

use super::Review;
use super::corrections::ADJUSTS;
use super::decisions::polarities;
use super::provenance::{is_listed, is_statistic, readings};
use super::wording::{self, PName};
use crate::evaluate::{Usage, UsageKind};

pub const COMPARE_WITH_LEVEL: &str = "compare the p-value with the significance level, such as 0.05";

impl Review<'_> {
    pub(super) fn misreadings(&mut self) {
        let t = self.t;
        let mut misread: Vec<(Term, Span, &str)> = Vec::new();
        let mut findings = Vec::new();
        for usage in self.usages(UsageKind::Comparison) {
            misread.extend(self.judged_statistic(usage).map(|x| (x, usage.span, "compared with a significance level")));
            findings.extend(self.wrong_bound(usage));
        }
        for usage in self.usages(UsageKind::Output) {
            misread.extend(self.captioned(usage.value).into_iter().map(|x| (x, usage.span, "shown as a p-value")));
        }
        for usage in self.usages(UsageKind::Call).filter(|usage| is_listed(ADJUSTS, self.callee(usage))) {
            let test = t.args(usage.value).get(2).and_then(|&given| self.statistic_of(given));
            misread.extend(test.map(|test| (test, usage.span, "adjusted like a p-value")));
        }
        for (test, span, how) in misread {
            let Some(run) = self.run_of(test) else {
                let finding = Finding::error(Rule::NotAPValue, span, format!("a statistic of the model is {how}"));
                let is_of_model = t.fit_of(test).is_some() || t.entry(test).is_unlisted();
                findings.extend(is_of_model.then(|| finding.fix("take the model's p-value")));
                continue;
            };
            findings.push(if run.event.span == span && t.entry(test).is_unlisted() {
                Finding::error(Rule::NotAPValue, span, format!("`{}` judges what is not a p-value", self.quote(span)))
                    .fix("take the area of the distribution's tail beyond the statistic, and compare that")
            } else {
                Finding::error(Rule::NotAPValue, span, format!("a statistic of `{}` is {how}", run.called))
                    .related(run.event.span, "the test")
                    .fix(match self.language.uses_r_stats() {
                        true => "take the p-value: `$p.value`, or the column `p` of rstatix",
                        false => "take the p-value; SciPy names it `.pvalue`, and gives it after the statistic",
                    })
            });
        }
        findings.extend(self.stale_p_values());
        findings.into_iter().for_each(|finding| self.report(finding));
    }

    /// The test of which this is nothing but the statistic.
    fn statistic_of(&self, value: Term) -> Option<Term> {
        let all = readings(self.t, value);
        let first =
            all.first().filter(|_| all.iter().all(|x| is_statistic(self.t, x.atom) && x.factor == Some(Number::ONE)));
        first.map(|first| self.t.args(first.atom)[0])
    }

    fn is_announced(&self, comparison: &Usage) -> bool {
        let t = self.t;
        let atoms = polarities(t, t.args(comparison.value)[2]);
        self.is_spoken_of(|path| polarities(t, path).iter().any(|x| atoms.iter().any(|atom| atom.0 == x.0)))
    }

    fn judged_statistic(&self, usage: &Usage) -> Option<Term> {
        let t = self.t;
        let &[a, b, _] = t.args(usage.value) else { return None };
        let (value, _) = [(a, b), (b, a)].into_iter().find(|&(_, level)| crate::evaluate::is_level(t, level))?;
        let size = crate::evaluate::without_absolute(t, value);
        let estimated = super::salvage::estimated_by(t, value);
        let test = self.statistic_of(size.unwrap_or(value)).or(estimated);
        let test = test.filter(|test| !self.decisions_by_test.contains_key(test))?;
        // The size of a correlation, or a distance between distributions, may well be compared with a small number.
        let is_distance = || {
            let names_p =
                usage.span.text(self.source).split(['<', '>']).any(|side| wording::p_name(side.trim()).is_some());
            t.entry(test).name.starts_with("ks_") && !names_p
        };
        (size.or(estimated).is_none() && !is_distance() || self.is_announced(usage)).then_some(test)
    }

    /// A p-value that is compared with its statistic, a critical value or an absurd level; or flags with a level.
    fn wrong_bound(&self, usage: &Usage) -> Option<Finding> {
        let t = self.t;
        let &[a, b, _] = t.args(usage.value) else { return None };
        let is_flag = |x: Term| t.sort(x) == Sort::Bool && t.has(x, Contents::TEST);
        let what = [(a, b), (b, a)].into_iter().find_map(|(value, bound)| match (t.view(value), t.view(bound)) {
            _ if is_flag(value) && crate::evaluate::is_level(t, bound) => Some("compares a decision with a level"),
            _ if let Some(what) = self.mangled(value).filter(|_| crate::evaluate::is_level(t, bound)) => Some(what),
            ((Head::PValue(..), _), (Head::Number(level), _)) if *level > Number::ONE && self.is_announced(usage) => {
                Some("uses a level that every p-value passes")
            }
            ((Head::PValue(..), own), (Head::Statistic, other)) if own == other => {
                Some("compares a p-value with its statistic")
            }
            ((Head::PValue(..), &[test]), _) if t.samples(test) == [bound] => {
                Some("compares a p-value with its statistic")
            }
            ((Head::PValue(..), _), (Head::Apply(path), _))
                if is_listed("ppf isf qt qnorm qchisq qf", path) && !path.starts_with("method.") =>
            {
                Some("compares a p-value with a critical value")
            }
            ((Head::PValue(..), &[test]), (Head::Number(level), _))
                if *level >= Number::ratio(1, 2)
                    && *level < Number::ONE
                    && !t.entry(test).is_unlisted()
                    && self.decisions_on(test).all(|other| other.usage.span == usage.span)
                    && self.is_announced(usage) =>
            {
                Some("uses a level that half of all p-values pass by chance")
            }
            _ => None,
        })?;
        let finding = Finding::warning(Rule::NotAPValue, usage.span, format!("`{}` {what}", self.quote(usage.span)));
        let takes_flags = (is_flag(a) || is_flag(b)) && self.source.contains("multipletests(");
        Some(finding.fix(if takes_flags {
            "`multipletests` gives the adjusted p-values second: take `[1]`"
        } else {
            COMPARE_WITH_LEVEL
        }))
    }

    /// What has been done to p-values that leaves none.
    fn mangled(&self, value: Term) -> Option<&'static str> {
        let t = self.t;
        let is_own = |p: Term| match t.view(p) {
            (Head::PValue(..), &[test]) => self.run_of(test).is_some_and(|run| run.is_hypothesis()),
            _ => false,
        };
        let is_whole = |part: Term| matches!(t.view(part), (Head::Round | Head::Floor, &[p]) if is_own(p));
        let are_several = |all: &[Term]| all.len() > 1 && all.iter().all(|&p| is_own(p));
        match t.view(value) {
            (Head::If, &[_, _, cut]) if is_whole(cut) => Some("judges a p-value that is cut to a whole number"),
            _ if is_whole(value) => Some("judges a p-value that is cut to a whole number"),
            (Head::Product, all) if are_several(all) => Some("judges a product of p-values, which is far too small"),
            (Head::Sum(by), all) if are_several(all) && by[0] == Number::ratio(1, all.len() as u64) => {
                Some("judges a mean of p-values, which is no p-value unless it is doubled")
            }
            _ => None,
        }
    }

    /// The tests whose statistics stand in an output just after words that announce a p-value.
    fn captioned(&self, output: Term) -> Vec<Term> {
        let t = self.t;
        let mut tests = Vec::new();
        t.walk(&[output], |part| {
            let captions: Vec<(&str, Term)> = match t.view(part) {
                (Head::Mapping, entries) => {
                    let is_p = |key: Term| t.as_text(key).and_then(wording::p_name) == Some(PName::Explicit);
                    entries.chunks(2).filter(|entry| is_p(entry[0])).map(|entry| ("p =", entry[1])).collect()
                }
                (Head::Format, &[template, Term::NOTHING, values])
                    if let Some(text) = t.as_text(template).filter(|x| x.contains('%')) =>
                {
                    let values = t.items(values).map_or(vec![values], <[Term]>::to_vec);
                    text.split('%').zip(values).filter(|_| !text.contains("%%")).collect()
                }
                (Head::Apply(path), [template, values @ ..]) if path == "method.format" => {
                    let text = t.as_text(*template).unwrap_or_default();
                    let is_in_order = text.split('{').skip(1).all(|field| field.starts_with(['}', ':']));
                    text.split('{').zip(values.iter().copied()).filter(|_| is_in_order).collect()
                }
                (head, parts) if *head == Head::Format || part == output => {
                    parts.windows(2).filter_map(|pair| Some((t.as_text(pair[0])?, pair[1]))).collect()
                }
                _ => Vec::new(),
            };
            let named = captions.into_iter().filter(|x| t.has(x.1, Contents::TEST) && wording::labels_p_value(x.0));
            tests.extend(named.filter_map(|(_, value)| self.statistic_of(value)));
            t.has(part, Contents::TEST) && !matches!(t.head(part), Head::Test(_))
        });
        tests
    }

    /// A pasted decision that still reads the p-value of the test before, so that the new one is never judged.
    fn stale_p_values(&self) -> Vec<Finding> {
        let is_straight = |usage: &Usage| usage.loops.is_empty() && usage.frame == self.runs[0].usage.frame;
        let mut findings = Vec::new();
        for (at, pair) in self.runs.windows(2).enumerate() {
            let [old, new] = pair else { continue };
            let end = self.runs.get(at + 2).map_or(u32::MAX, |next| next.event.span.start);
            let is_due = |span: Span| (new.event.span.end..end).contains(&span.start);
            let (mut earlier, mut later) = (self.decisions_on(old.test), self.decisions_on(old.test));
            if is_straight(old.usage)
                && is_straight(new.usage)
                && old.is_check == new.is_check
                && !new.is_adjusted
                && !self.decisions_by_test.contains_key(&new.test)
                && let Some(first) = earlier.find(|x| x.usage.span.end <= new.event.span.start && is_straight(x.usage))
                && let Some(stale) = later.find(|x| is_due(x.usage.span) && x.level == first.level)
                && self.source[new.event.span.end as usize..stale.usage.span.start as usize].lines().count() <= 8
                && new.event.path == old.event.path
                && self.is_announced(stale.usage)
                && self.t.entry(old.test).design == self.t.entry(new.test).design
            {
                let message = format!(
                    "`{}` judges the p-value of an earlier `{}` again, and that of the last test is never judged",
                    self.quote(stale.usage.span),
                    old.called
                );
                let finding = Finding::warning(Rule::NotAPValue, stale.usage.span, message);
                findings.push(finding.related(new.event.span, "the last test").fix("check the name of the variable"));
            }
        }
        findings
    }
}
