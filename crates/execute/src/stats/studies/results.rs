//! A model's tables, in each library's shape. Asking for one adds its tests to the history.

use statproof_core::{SequenceKind, Span, Statistics};
use statproof_numerics::Alternative;
use statproof_numerics::distribution::Continuous;

use super::anova::Adjusted;
use super::fitting::{CLUSTERS, COVARIANCE};
use super::not_fitted;
use crate::fault::{Cause, Eval, Stop};
use crate::library::Given;
use crate::machine::Machine;
use crate::ops::member;
use crate::value::{Items, Sequence, Table, Value};

/// The field in which a model keeps its table of coefficients.
const COEFFICIENTS: &str = " coefficients";

pub(super) fn table(rows: &[Value], columns: Vec<(&str, Vec<Value>)>) -> Value {
    let column = |(name, cells): (&str, _)| (name.into(), Sequence::new(SequenceKind::Array, Items::Values(cells)));
    Table::with_labels(columns.into_iter().map(column).collect(), Some(rows.into())).into()
}

/// A model that cannot be fitted here stops the run only where its results are used.
pub(super) fn or_opaque(result: Eval) -> Eval {
    match result {
        Err(Stop::Fault(fault)) if fault.cause == Cause::Unsupported && fault.wanted.is_none() => {
            Ok(Value::opaque(fault.message.trim_start_matches("statproof cannot run ")))
        }
        result => result,
    }
}

impl Machine<'_> {
    /// The estimates, their standard errors, their statistics and their p-values.
    fn coefficients(&mut self, model: &Value, span: Span) -> Eval {
        if let Some(known) = member(model, COEFFICIENTS) {
            return Ok(known);
        }
        let fitted = self.fit(model)?;
        let (design, null) = (&fitted.design, fitted.null);
        let mut columns: [Vec<Value>; 4] = Default::default();
        for (at, name) in design.names.iter().enumerate() {
            let (estimate, error) = (fitted.fit.estimates[at], fitted.fit.error(at));
            let statistic = estimate / error;
            let p = match at {
                // That the intercept is not 0 is nobody's finding.
                0 => Value::Real(null.p_value(statistic, Alternative::TwoSided)),
                _ => self.test_terms(fitted.entry, design, &[name], (statistic, null), span)?,
            };
            let cells = [Value::Real(estimate), Value::Real(error), Value::Real(statistic), p];
            columns.iter_mut().zip(cells).for_each(|(column, cell)| column.push(cell));
        }
        let headers = if null == Continuous::Normal { ["z value", "Pr(>|z|)"] } else { ["t value", "Pr(>|t|)"] };
        let rows: Vec<Value> = design.names.iter().map(Value::text).collect();
        let all = table(&rows, ["Estimate", "Std. Error", headers[0], headers[1]].into_iter().zip(columns).collect());
        if let Value::Data(model) = model {
            model.fields.borrow_mut().push((COEFFICIENTS.into(), all.clone()));
        }
        Ok(all)
    }

    /// `function` is the last part of the name that asks for them.
    fn limits(&mut self, model: &Value, function: &str, alpha: f64, span: Span) -> Eval {
        // A simulation that judges claims needs only the limits.
        if self.checks != crate::machine::Checks::Conclusions {
            self.coefficients(model, span)?;
        }
        let fitted = self.fit(model)?;
        let reach =
            self.critical_value(if function == "default" { Continuous::Normal } else { fitted.null }, alpha / 2.0);
        let link = fitted.design.link()?.filter(|_| function == "confint");
        let limit = |at: usize, reach: f64| match link {
            Some(link) => fitted.profile_limit(link, at, reach).map(Value::Real),
            None => Ok(Value::Real(fitted.fit.estimates[at] + reach * fitted.fit.error(at))),
        };
        let side = |sign: f64| (0..fitted.design.names.len()).map(|at| limit(at, sign * reach)).collect::<Eval<_>>();
        let [low, high] = match self.language.statistics {
            Statistics::RStats => {
                [alpha / 2.0, 1.0 - alpha / 2.0].map(|tail| format!("{} %", (tail * 1e5).round() / 1e3))
            }
            _ => ["0".into(), "1".into()],
        };
        let rows: Vec<Value> = fitted.design.names.iter().map(Value::text).collect();
        Ok(table(&rows, vec![(&low, side(-1.0)?), (&high, side(1.0)?)]))
    }

    fn critical_value(&mut self, null: Continuous, tail: f64) -> f64 {
        let known = self.remembered.quantiles.iter().find(|it| (it.0, it.1) == (null, tail)).map(|it| it.2);
        known.unwrap_or_else(|| {
            let found = null.upper_quantile(tail);
            super::keep(&mut self.remembered.quantiles, (null, tail, found));
            found
        })
    }

    fn coefficient_column(&mut self, model: &Value, at: usize, span: Span) -> Eval {
        Ok(Value::Sequence(self.coefficients(model, span)?.table()?.columns.borrow()[at].1.clone()))
    }

    /// broom's table.
    fn tidy(&mut self, model: &Value, span: Span) -> Eval {
        let all = self.coefficients(model, span)?.table()?;
        let terms = Sequence::new(SequenceKind::Array, Items::Values(all.labels().unwrap_or_default().to_vec()));
        let columns: Vec<Sequence> = all.columns.borrow().iter().map(|it| Sequence::clone(&it.1)).collect();
        let headers = ["term", "estimate", "std.error", "statistic", "p.value"].map(Into::into);
        Ok(Table::new(headers.into_iter().zip([terms].into_iter().chain(columns)).collect(), false).into())
    }

    /// The methods, attributes and generic functions that read a model. `None` if the first argument is no model.
    pub(crate) fn read_model(&mut self, given: &Given) -> Option<Eval> {
        let (model, span) = (&given[0], given.site.span);
        let class = member(model, " class").filter(|_| matches!(model, Value::Data(_)))?;
        let name = given.path.rsplit('.').next()?;
        let column = ["params", "bse", "tvalues", "pvalues"].iter().position(|&known| known == name);
        Some(or_opaque(match name {
            "fit" => Ok(with_covariance(model, given)),
            "test_null_odds" => self.mantel_haenszel(&member(model, " table")?, given.flag("correction"), span),
            "anova_table" => self.within_subjects(model, span),
            "anova" => Adjusted::of_type(&given[1]).and_then(|adjusted| self.analyse_variance(model, adjusted, span)),
            "drop1" => self.analyse_variance(model, Adjusted::Dropped, span),
            "f_pvalue" | "llr_pvalue" => self.overall_pvalue(model, span),
            "conf_int" => given[1].real().and_then(|alpha| self.limits(model, name, alpha, span)),
            "confint" | "default" => {
                let all = given.named("level").real().and_then(|level| self.limits(model, name, 1.0 - level, span));
                all.and_then(|all| chosen_rows(all, &given[1]))
            }
            "coef" | "coefficients" => self.coefficient_column(model, 0, span),
            "tidy" if class.as_text() != Some("aov") => self.tidy(model, span),
            "summary" if member(&given[1], " class").is_some() => self.compare_models(model, &given[1], span),
            "summary" if class.as_text() == Some("aov") => self.summarise_aov(model, span),
            "summary" => self.coefficients(model, span).map(|all| Value::data("", vec![("coefficients".into(), all)])),
            _ if let Some(at) = column => self.coefficient_column(model, at, span),
            _ => Err(not_fitted("these options")),
        }))
    }
}

fn with_covariance(model: &Value, given: &Given) -> Value {
    let (fit, kind) = (model.snapshot(), given.named("cov_type"));
    if let (Value::Data(fit), Some(false)) = (&fit, kind.as_text().map(|it| it == "nonrobust")) {
        let groups = match given.named("cov_kwds") {
            Value::Mapping(options) => options.borrow().find(&Value::text("groups")),
            _ => None,
        };
        fit.fields.borrow_mut().push((COVARIANCE.into(), kind.clone()));
        fit.fields.borrow_mut().extend(groups.map(|groups| (CLUSTERS.into(), groups)));
    }
    fit
}

/// R's `parm`. One row is a matrix that a single index reads along.
fn chosen_rows(all: Value, name: &Value) -> Eval {
    if name.is_nothing() {
        return Ok(all);
    }
    let (all, name) = (all.table()?, name.name()?);
    let at = all.labels().unwrap_or_default().iter().position(|label| label.as_text() == Some(&name));
    Ok(all.row(at.ok_or_else(|| Stop::data(format!("the model has no coefficient `{name}`")))?).into())
}
