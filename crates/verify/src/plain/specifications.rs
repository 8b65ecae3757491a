//! Models and cut-offs that are tried one after another until a term is significant.

use statproof_catalogue::BY_HAND;
use statproof_logic::term::{Contents, Fold, Head, Study as Kind, Term};
use statproof_report::{Finding, Rule};

use super::provenance::{is_call, is_listed};
use super::samples::unbound_name;
use super::{Review, Run};

/// Showing an unadjusted and an adjusted model side by side is no search.
const SIDE_BY_SIDE: usize = 2;

impl Review<'_> {
    /// The term and the response that a run tests, and the formula of its model.
    fn specification(&self, run: &Run) -> Option<([Term; 2], Term)> {
        let t = self.t;
        let (Head::Study(Kind::Fit(_)), &[response, _, formula, _]) = t.view(t.fit_of(run.test)?) else { return None };
        Some(([t.args(run.test)[2], response], formula))
    }

    /// survminer cuts a variable where the log-rank statistic is largest, and gives back the same rows.
    pub(super) fn cutpoint_search(&mut self) {
        let t = self.t;
        let is_cut = |head: &Head| matches!(head, Head::Opaque(origin) if origin.what.starts_with("`surv_categorize`"));
        for run in self.open_runs() {
            let is_of_survival = ["survdiff", "coxph", "summary"].contains(&run.event.callee.as_str());
            if is_of_survival && !t.find(&[run.test], Contents::OPAQUE, is_cut).is_empty() {
                let message = format!("`{}` tests the cut-off that was picked as the best for these data", run.called);
                self.explained.insert(run.test);
                self.report(
                    Finding::error(Rule::Selection, run.event.span, message)
                        .note("each cut-off that was tried is another chance of a false finding")
                        .fix("report the p-value of `maxstat.test`, or test the cut-off on other patients"),
                );
            }
        }
    }

    /// A cut-off that is read off the ROC curve of an outcome, and is then tested against that outcome.
    pub(super) fn best_cut_off(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let is_of_tested_outcome = |part: Term| {
            unbound_name(t, part).is_some_and(|name| is_listed("roc_curve", name))
                && t.args(part).first().is_some_and(|outcome| run.samples.contains(outcome))
        };
        let is_best = |part: Term| is_call(t, part, "argmax argmin") && t.any_part(part, is_of_tested_outcome);
        run.samples.iter().any(|&sample| t.any_part(sample, is_best)).then(|| {
            let message = format!("`{}` tests the cut-off that was picked as the best for these data", run.called);
            Finding::warning(Rule::Selection, run.event.span, message).fix("test the cut-off on other cases")
        })
    }

    /// The largest of several statistics, given the p-value of a single one.
    pub(super) fn largest_statistic(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let (Head::Fold(Fold::Greatest), &[all]) = t.view(*run.samples.first()?) else { return None };
        let are_statistics = t.pieces(all)?.iter().all(|it| *t.head(it.value) == Head::Statistic);
        (are_statistics && *t.entry(run.test) == BY_HAND).then(|| {
            let message = "the largest of several statistics is given the p-value of a single one";
            Finding::error(Rule::Selection, run.event.span, message)
                .fix("compare it with the largest ones of permuted data")
        })
    }

    /// A loop that refits a model to the columns which the p-values of its earlier rounds have left.
    fn stepwise(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let &[response, .., predictors] = t.args(t.fit_of(run.test)?) else { return None };
        let span = self.decisions_on(run.test).next()?.usage.span;
        (self.holds_carried(predictors) && !self.holds_carried(response)).then(|| {
            let message = format!("`{}` picks the terms of the model whose p-values it reads", self.quote(span));
            Finding::warning(Rule::Selection, span, message)
                .note("the terms that stay then look significant far more often than their p-values say")
                .fix("fix the terms in advance, or choose them on one part of the data and test them on the rest")
        })
    }

    pub(super) fn specification_search(&mut self) {
        let t = self.t;
        let runs = self.open_runs();
        for first in &runs {
            let Some((question, formula)) = self.specification(first) else { continue };
            if let Some(finding) = self.stepwise(first) {
                self.explained.insert(first.test);
                self.report(finding);
            }
            let decision = self.decisions_on(first.test).find(|decision| decision.level.is_customary());
            let Some(decision) = decision.filter(|_| !self.explained.contains(&first.test)) else { continue };
            let is_rival =
                |run: &&Run| self.specification(run).is_some_and(|own| own.0 == question && own.1 != formula);
            let rivals: Vec<&Run> = runs.iter().filter(is_rival).collect();
            let follows_failure =
                |run: &&Run| self.decided_in(run.event.path).iter().any(|x| x.0.test == first.test && !x.1);
            let in_loop = rivals.iter().filter(|run| run.event.span == first.event.span && !run.usage.loops.is_empty());
            let is_built_up = t.has(formula, Contents::OPAQUE) && !first.usage.loops.is_empty();
            let varies = self.holds_carried(formula)
                || (t.has(formula, Contents::POSITION) || is_built_up)
                    && !t.has(t.tuple(&question), Contents::POSITION);
            if !(varies || in_loop.count() >= SIDE_BY_SIDE || rivals.iter().any(follows_failure)) {
                continue;
            }
            let span = decision.usage.span;
            let message = format!("one term is tested in several models, and `{}` picks among them", self.quote(span));
            let finding = Finding::error(Rule::Selection, span, message)
                .note("each set of covariates is another chance of a false finding")
                .fix("fix the covariates in advance; mark other models `#@ role sensitivity`");
            let tried = [&[first], &rivals[..]].concat();
            self.explained.extend(tried.iter().map(|run| run.test));
            self.report(self.with_runs(finding, &tried));
        }
    }
}
