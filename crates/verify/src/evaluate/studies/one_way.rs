//! R's models of one factor. Each is a fit, and is also a comparison of groups.

use statproof_core::{Family, Span, Word};
use statproof_logic::term::{Head, Study, Tabular, Term};
use statproof_logic::trace::Basis;

use super::simultaneous::CONFIDENCE;
use crate::evaluate::{Evaluator, Given};

impl Evaluator<'_> {
    /// The tests that the front end gives such a model's formula and data.
    pub(super) fn one_way(&mut self, name: &str, arguments: &[Given], span: Span) -> Option<Term> {
        let [formula, data, rest @ ..] = arguments else { return None };
        if let Some(fit) = self.assumed_fit(formula.value, data.value) {
            if name == "anova.lm" {
                return self.anova_table(fit, Term::ONE, span);
            }
            self.state_groups(fit, span);
        }
        let ("TukeyHSD.aov", [confidence]) = (name, rest) else { return None };
        let result = self.call_r(name, arguments[..2].to_vec(), span);
        Some(self.with_field(result, CONFIDENCE, self.resolve(confidence.value)))
    }

    /// The fit of this formula to this table, if `model` is all that has been said of its response.
    fn assumed_fit(&self, formula: Term, data: Term) -> Option<Term> {
        let t = self.t;
        let &model = self.studies.modelled.iter().find(|&&model| t.args(model).starts_with(&[formula, data]))?;
        let fit = self.fit_behind(model);
        let (Head::Study(Study::Fit(_)), &[response, ..]) = t.view(fit) else { return None };
        let is_stated = |&sample: &Term| t.placement(sample).values == t.placement(response).values;
        (!self.samples.iter().any(is_stated)).then_some(fit)
    }

    /// The model says that the levels are independent normal samples of one variance.
    fn state_groups(&mut self, fit: Term, span: Span) {
        let t = self.t;
        let (&[response, predictors, ..], Some(formula)) = (t.args(fit), self.formula_of(fit)) else { return };
        let stated = t.statement(Word::Model, &[fit]);
        let is_assumed =
            self.trace.facts.iter().any(|x| x.guard == Term::TRUE && t.conjuncts(x.term).contains(&stated));
        let is_plain =
            statproof_catalogue::formula::variables(&formula.response).is_some_and(|x| x == [&formula.response]);
        let (&[labels], true) = (t.args(predictors), is_assumed && is_plain) else { return };
        let (level, name) = (t.tabular(Tabular::AnyLevel, &[]), &formula.response);
        let mean = t.tabular(Tabular::Parameter, &[t.parameter(&format!("mean of {name}")), level]);
        let population =
            t.population(Family::Normal, name, &[mean, t.parameter(&format!("variance of {name}"))], level);
        let sampled = t.statement(Word::Sampled, &[response, population, labels]);
        // Whether the model may be taken at its word is judged as for any of its terms.
        self.require(statproof_logic::trace::ObligationKind::Assertion, stated, span);
        self.add_fact(sampled, span, Basis::Derived);
    }
}
