//! A result that is not significant, announced as "no effect".

use statproof_logic::term::{Contents, Head, Term};
use statproof_report::{Finding, Rule};

use super::{Study, wording};
use crate::evaluate::UsageKind;

impl Study<'_> {
    pub(super) fn accepted_nulls(&mut self) {
        let t = self.t;
        let mut said: Vec<_> =
            self.usages(UsageKind::Text).map(|usage| (usage.value, usage.path, usage.span)).collect();
        for usage in self.usages(UsageKind::Output) {
            let direct = t.args(usage.value).iter().filter(|&&part| t.as_text(part).is_some());
            said.extend(direct.map(|&text| (text, usage.path, usage.span)));
        }
        for usage in self.usages(UsageKind::Call) {
            said.extend(
                self.labels_given(usage.value).into_iter().map(|(text, condition)| (text, condition, usage.span)),
            );
        }
        for usage in self.usages(UsageKind::Output).chain(self.usages(UsageKind::Result)) {
            let choices = t.find(&[usage.value], Contents::TEST, |head| matches!(head, Head::If | Head::Test(_)));
            for parts in choices.into_iter().filter(|&choice| *t.head(choice) == Head::If).map(|choice| t.args(choice))
            {
                said.extend([(parts[1], parts[0], usage.span), (parts[2], t.not(parts[0]), usage.span)]);
            }
        }
        let mut reported = Vec::new();
        for (text, path, span) in said.into_iter().filter(|said| t.has(said.1, Contents::TEST)) {
            let Some(words) = t.as_text(text).filter(|words| wording::accepts_null(words)) else { continue };
            let on_path = self.decided_in(path);
            let is_failure = |test: Term| on_path.iter().all(|x| x.0.test != test || !x.1);
            // Only the decision made last speaks for the text.
            let Some((decision, _)) =
                on_path.iter().max_by_key(|x| x.0.usage.span.start).filter(|x| is_failure(x.0.test))
            else {
                continue;
            };
            let Some(run) = self.run_of(decision.test).filter(|run| !run.is_check && !run.is_simulated) else {
                continue;
            };
            if reported.contains(&decision.usage.span) {
                continue;
            }
            reported.push(decision.usage.span);
            let shown: String = words.trim().chars().take(60).collect();
            let message = format!(
                "\"{}\" is concluded because `{}` is not significant",
                shown.replace('\n', " "),
                run.event.callee
            );
            let finding = Finding::warning(Rule::AcceptsNull, span, message)
                .related(decision.usage.span, "decided here")
                .note("a large p-value also comes from a real effect and too little data")
                .fix("say \"no significant difference\" and give the confidence interval, or run an equivalence test");
            self.report(finding);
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
}
