//! A model's tables, in each library's shape. Asking for one adds its tests to the history.

use statproof_catalogue::{LINEAR_MODEL, LINEAR_MODEL_TERM, LOGISTIC_MODEL, REPEATED_MEASURES, Test};
use statproof_core::{Language, Operator, SequenceKind, Span};
use statproof_numerics::distribution::Continuous;
use statproof_numerics::{Alternative, Basis, TestResult};

use super::design::Design;
use super::least_squares::{Fit, linear, logistic};
use super::not_fitted;
use crate::fault::{Cause, Eval, Stop};
use crate::library::Given;
use crate::machine::Machine;
use crate::ops::member;
use crate::value::{Items, Quantity, Sequence, Statement, Table, Value};

/// The fields in which a model keeps its table of coefficients, and their degrees of freedom.
const COEFFICIENTS: &str = " coefficients";
const DF: &str = " df";

fn table(rows: &[Value], columns: Vec<(&str, Vec<Value>)>) -> Value {
    let column = |(name, cells): (&str, _)| (name.into(), Sequence::new(SequenceKind::Array, Items::Values(cells)));
    Table::with_labels(columns.into_iter().map(column).collect(), Some(rows.into())).into()
}

/// A model that cannot be fitted here stops the run only where its results are used.
fn or_opaque(result: Eval) -> Eval {
    match result {
        Err(Stop::Fault(fault)) if fault.cause == Cause::Unsupported && fault.wanted.is_none() => {
            Ok(Value::opaque(fault.message.trim_start_matches("statproof cannot run ")))
        }
        result => result,
    }
}

impl Machine<'_> {
    fn fit(&mut self, model: &Value) -> Eval<(Design, Fit)> {
        let design = Design::of(model, self.language == Language::R)?;
        self.spend(design.x.len() * design.x.ncols() / 16)?;
        let fit = match design.class.as_str() {
            "lm" | "aov" | "gaussian" => linear(&design.x, &design.y),
            "binomial" => logistic(&design.x, &design.y),
            _ => Err(not_fitted("this family")),
        }?;
        Ok((design, fit))
    }

    fn test_term(&mut self, test: &'static Test, design: &Design, name: &str, result: TestResult, span: Span) -> Eval {
        let differs = || Statement::Compare(Operator::NotEqual, design.effect(name), Quantity::Constant(0.0));
        self.record_statement(test, differs, result, design.response.origin().cloned().as_slice(), span)
    }

    /// The estimates, their standard errors, their statistics and their p-values.
    fn coefficients(&mut self, model: &Value, span: Span) -> Eval {
        if let Some(known) = member(model, COEFFICIENTS) {
            return Ok(known);
        }
        let (design, fit) = self.fit(model)?;
        let (test, df, headers) = match fit.null {
            Continuous::StudentT(df) => (&LINEAR_MODEL, df, ["t value", "Pr(>|t|)"]),
            _ => (&LOGISTIC_MODEL, f64::INFINITY, ["z value", "Pr(>|z|)"]),
        };
        let mut columns: [Vec<Value>; 4] = Default::default();
        for (at, name) in design.names.iter().enumerate() {
            let (estimate, error) = (fit.estimates[at], fit.covariance[(at, at)].sqrt());
            let (statistic, n) = (estimate / error, design.y.len());
            let p_value = fit.null.p_value(statistic, Alternative::TwoSided);
            let result = TestResult { statistic, p_value, df: fit.null.df(), n, basis: Basis::Continuous };
            // That the intercept is not 0 is nobody's finding.
            let p = if at == 0 { Value::Real(p_value) } else { self.test_term(test, &design, name, result, span)? };
            let cells = [Value::Real(estimate), Value::Real(error), Value::Real(statistic), p];
            columns.iter_mut().zip(cells).for_each(|(column, cell)| column.push(cell));
        }
        let rows: Vec<Value> = design.names.iter().map(Value::text).collect();
        let all = table(&rows, ["Estimate", "Std. Error", headers[0], headers[1]].into_iter().zip(columns).collect());
        if let Value::Data(model) = model {
            model.fields.borrow_mut().extend([(COEFFICIENTS.into(), all.clone()), (DF.into(), Value::Real(df))]);
        }
        Ok(all)
    }

    fn limits(&mut self, model: &Value, alpha: f64, span: Span) -> Eval {
        let all = self.coefficients(model, span)?.table()?;
        let df = member(model, DF).and_then(|df| df.as_real()).filter(|df| df.is_finite());
        let reach = df.map_or(Continuous::Normal, Continuous::StudentT).upper_quantile(alpha / 2.0);
        let (estimates, errors) = (all.column("Estimate")?.reals()?, all.column("Std. Error")?.reals()?);
        let side =
            |sign: f64| estimates.iter().zip(&errors).map(|(x, error)| Value::Real(x + sign * reach * error)).collect();
        Ok(table(&all.labels().unwrap_or_default(), vec![("0", side(-1.0)), ("1", side(1.0))]))
    }

    pub(super) fn anova_table(&mut self, model: &Value, kind: &Value, span: Span) -> Eval {
        or_opaque(self.analyse_variance(model, kind, span))
    }

    fn analyse_variance(&mut self, model: &Value, kind: &Value, span: Span) -> Eval {
        let (design, fit) = self.fit(model)?;
        let is_sequential = kind.as_real() == Some(1.0) || kind.as_text() == Some("I");
        let (Continuous::StudentT(df), true) = (fit.null, is_sequential || !design.has_interactions) else {
            return Err(not_fitted("this type of sums of squares"));
        };
        let test = if design.has_subjects { &REPEATED_MEASURES } else { &LINEAR_MODEL_TERM };
        let (mut rows, mut columns): (_, [Vec<Value>; 5]) = (Vec::new(), Default::default());
        if design.has_subjects && design.y.len() != design.terms.iter().map(|term| term.1.len() + 1).product::<usize>()
        {
            return Err(Stop::data("repeated-measures ANOVA needs one row for each subject under each condition"));
        }
        for (name, own) in design.terms.iter().skip(usize::from(design.has_subjects)) {
            let statistic = if is_sequential { fit.sequential(own) } else { fit.partial(own) };
            let null = Continuous::F(own.len() as f64, df);
            let (p_value, n) = (null.upper(statistic), design.y.len());
            let result = TestResult { statistic, p_value, df: null.df(), n, basis: Basis::Continuous };
            rows.push(Value::text(name));
            let (size, square) = (own.len() as f64, statistic * fit.variance);
            let p = self.test_term(test, &design, name, result, span)?;
            let cells = [size, size * square, square, statistic].map(Value::Real).into_iter().chain([p]);
            columns.iter_mut().zip(cells).for_each(|(column, cell)| column.push(cell));
        }
        let headers = match (self.language, design.has_subjects) {
            (Language::R, _) => ["Df", "Sum Sq", "Mean Sq", "F value", "Pr(>F)"],
            (_, true) => ["Num DF", "sum_sq", "mean_sq", "F Value", "Pr > F"],
            (_, false) => ["df", "sum_sq", "mean_sq", "F", "PR(>F)"],
        };
        Ok(table(&rows, headers.into_iter().zip(columns).collect()))
    }

    /// The methods, attributes and generic functions that read a model. `None` if the first argument is no model.
    pub(crate) fn read_model(&mut self, given: &Given) -> Option<Eval> {
        let (model, span) = (&given[0], given.site.span);
        let class = member(model, " class").filter(|_| matches!(model, Value::Data(_)))?;
        let name = given.path.rsplit('.').next()?;
        let column = ["params", "bse", "tvalues", "pvalues"].iter().position(|&known| known == name);
        Some(or_opaque(match name {
            "fit" if given.named("cov_type").as_text().is_none_or(|it| it == "nonrobust") => Ok(model.snapshot()),
            "test_null_odds" => self.mantel_haenszel(&member(model, " table")?, given.flag("correction"), span),
            "anova_table" => self.analyse_variance(model, &Value::Int(1), span),
            "anova" => self.analyse_variance(model, &given[1], span),
            "conf_int" => given[1].real().and_then(|alpha| self.limits(model, alpha, span)),
            "confint" if class.as_text() == Some("lm") => {
                given.named("level").real().and_then(|level| self.limits(model, 1.0 - level, span))
            }
            "summary" if class.as_text() == Some("aov") => self.summarise_aov(model, span),
            "summary" => self.coefficients(model, span).map(|all| Value::data("", vec![("coefficients".into(), all)])),
            _ if let Some(at) = column => self
                .coefficients(model, span)
                .and_then(|all| Ok(Value::Sequence(all.table()?.columns.borrow()[at].1.clone()))),
            _ => Err(not_fitted("these options")),
        }))
    }

    /// A list of one table; with `Error`, such a list for each stratum, of which the first tests nothing.
    fn summarise_aov(&mut self, model: &Value, span: Span) -> Eval {
        let tables = Value::list(vec![self.analyse_variance(model, &Value::Int(1), span)?]);
        let written = member(model, " formula").unwrap_or(Value::Nothing).name()?;
        let Some(strata) = statproof_catalogue::formula::Formula::parse(&written).and_then(|it| it.strata) else {
            return Ok(tables);
        };
        let names = match strata.split_once('/') {
            Some((subject, within)) => [subject.to_owned(), format!("{subject}:{within}")],
            None => [strata, "Within".to_owned()],
        };
        let strata = Sequence::new(SequenceKind::List, Items::Values(vec![Value::opaque("this stratum"), tables]));
        Ok(strata.labelled(Some(names.map(|name| Value::text(format!("Error: {name}"))).into())).into())
    }
}
