//! A model with its estimates, and the catalogue's entry for its tests.

use statproof_catalogue::{FITTED_MODEL, LINEAR_MODEL, LOGISTIC_MODEL, ROBUST_LINEAR_MODEL, Test};
use statproof_core::{Operator, Span};
use statproof_numerics::distribution::Continuous;
use statproof_numerics::{Alternative, Basis, TestResult};

use super::design::Design;
use super::least_squares::{Decomposition, Fit, Link, generalised};
use super::not_fitted;
use crate::fault::{Eval, Stop};
use crate::machine::Machine;
use crate::ops::member;
use crate::value::{Quantity, Statement, Value, split};

/// The fields in which a model keeps statsmodels' `cov_type` and `cov_kwds`.
pub(super) const COVARIANCE: &str = " covariance";
pub(super) const CLUSTERS: &str = " clusters";
const MAX_PROFILE_STEPS: usize = 50;

pub(super) struct Fitted {
    pub design: Design,
    pub fit: Fit,
    pub entry: &'static Test,
    /// Of an estimate over its standard error.
    pub null: Continuous,
}

impl Design {
    /// `None` for a linear model.
    pub fn link(&self) -> Eval<Option<Link>> {
        match self.class.as_str() {
            "lm" | "aov" | "gaussian" => Ok(None),
            "binomial" => Ok(Some(Link::Logit)),
            "poisson" => Ok(Some(Link::Log)),
            other => Err(not_fitted(&format!("the family {other}"))),
        }
    }

    pub fn residual_df(&self) -> f64 {
        self.y.len() as f64 - self.names.len() as f64
    }

    /// Of the model with only the intercept and the terms that `has` takes.
    pub fn deviance_with(&self, has: impl Fn(usize, &[String]) -> bool) -> Eval<f64> {
        let kept = self.terms.iter().enumerate().filter(|(at, term)| has(*at, &term.0));
        let x = self.x.select_columns(
            &kept.fold(vec![0], |all, (_, term)| all.into_iter().chain(term.1.clone()).collect::<Vec<_>>()),
        );
        Ok(match self.link()? {
            Some(link) => generalised(link, &x, &self.y, None)?.deviance,
            None => Decomposition::of(x)?.fit(&self.y, None).deviance,
        })
    }
}

impl Fitted {
    /// The value of a coefficient at which the signed root of the likelihood ratio is `reach`.
    pub fn profile_limit(&self, link: Link, at: usize, reach: f64) -> Eval<f64> {
        let (x, estimate) = (&self.design.x, self.fit.estimates[at]);
        let (others, mut step) = (x.clone().remove_column(at), reach * self.fit.error(at));
        for _ in 0..MAX_PROFILE_STEPS {
            let held = generalised(link, &others, &self.design.y, Some(x.column(at) * (estimate + step)))?;
            let ratio = reach.abs() / (held.deviance - self.fit.deviance).sqrt();
            step *= ratio;
            if (ratio - 1.0).abs() < 1e-7 {
                break;
            }
        }
        Ok(estimate + step)
    }
}

impl Machine<'_> {
    pub(super) fn fit(&mut self, model: &Value) -> Eval<Fitted> {
        let design = self.design(model)?;
        if let Some(link) = design.link()? {
            self.spend(design.x.len() * design.x.ncols() / 4)?;
            let entry = if link == Link::Logit { &LOGISTIC_MODEL } else { &FITTED_MODEL };
            member(model, COVARIANCE).map_or(Ok(()), |_| Err(not_fitted("this family and robust standard errors")))?;
            return Ok(Fitted {
                fit: generalised(link, &design.x, &design.y, None)?,
                design,
                entry,
                null: Continuous::Normal,
            });
        }
        let decomposition = design.decomposition()?;
        let mut fit = decomposition.fit(&design.y, None);
        let (entry, null) = match member(model, COVARIANCE).as_ref().and_then(Value::as_text) {
            None if design.class == "gaussian" && !self.language.uses_r_stats() => (&FITTED_MODEL, Continuous::Normal),
            None => (&LINEAR_MODEL, Continuous::StudentT(design.residual_df())),
            Some(kind @ ("HC0" | "HC1" | "HC2" | "HC3")) => {
                fit.covariance = decomposition.robust(&fit, kind.as_bytes()[2] - b'0');
                (&ROBUST_LINEAR_MODEL, Continuous::Normal)
            }
            Some("cluster") => {
                let labels = member(model, CLUSTERS).ok_or_else(|| not_fitted("these clusters"))?.sample()?;
                if labels.len() != design.y.len() {
                    return Err(Stop::data("the clusters' labels are not as many as the complete rows"));
                }
                let groups: Vec<Vec<usize>> = split(&labels)?.into_iter().map(|(_, rows)| rows).collect();
                fit.covariance = decomposition.clustered(&fit, &groups);
                (&FITTED_MODEL, Continuous::Normal)
            }
            Some(other) => return Err(not_fitted(&format!("standard errors of the type {other}"))),
        };
        Ok(Fitted { design, fit, entry, null })
    }

    /// Adds to the history the test that one of these terms or coefficients is not 0, and gives its p-value.
    pub(super) fn test_terms(
        &mut self,
        entry: &'static Test,
        design: &Design,
        names: &[&str],
        (statistic, null): (f64, Continuous),
        span: Span,
    ) -> Eval {
        let is_signed = matches!(null, Continuous::Normal | Continuous::StudentT(_));
        let p_value = null.p_value(statistic, if is_signed { Alternative::TwoSided } else { Alternative::Greater });
        let result = TestResult { statistic, p_value, df: null.df(), n: design.y.len(), basis: Basis::Continuous };
        let is_shown = self.ledger.detail == crate::ledger::Detail::Everything;
        let differs = |name: &&str| {
            let effect = if is_shown { design.named_effect(name) } else { design.effect(name) };
            Statement::Compare(Operator::NotEqual, effect, Quantity::Constant(0.0))
        };
        let any =
            || if let [only] = names { differs(only) } else { Statement::Any(names.iter().map(differs).collect()) };
        self.record_statement(entry, any, result, design.origin.as_slice(), span)
    }
}
