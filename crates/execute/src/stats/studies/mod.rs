//! Fitted models, tests of equivalence, and power.
//!
//! A model is a record of its class, formula and table. It is fitted when one of its results is first asked for.

mod anova;
mod design;
mod fitting;
mod intervals;
mod least_squares;
mod power;
mod results;
mod strata;
mod words;

use std::rc::Rc;

use statproof_catalogue::formula::Formula;
use statproof_catalogue::{StudyOperation, TTEST_IND, TTEST_REL, WELCH};
use statproof_core::{Name, Operator};
use statproof_numerics::Alternative;
use statproof_numerics::design::proportions_effect;
use statproof_numerics::distribution::Continuous;
use statproof_numerics::hypothesis::{Contrast, t_paired, t_student, t_welch};

pub(crate) use design::CONSTANT;
pub use power::solve_power;

use crate::fault::{Eval, Stop};
use crate::library::Given;
use crate::machine::Machine;
use crate::value::{Datum, Feature, Population, Quantity, Sequence, Statement, Value};

/// Two samples against a null difference.
type Against = fn(&[f64], &[f64], f64) -> statproof_numerics::Result<Contrast>;

/// How many results of each kind are remembered.
const MOST_KEPT: usize = 32;

/// What a simulation would otherwise work out again for each study.
#[derive(Default)]
pub(crate) struct Remembered {
    layouts: Vec<Rc<design::Layout>>,
    /// Each with its upper tail and its value.
    quantiles: Vec<(Continuous, f64, f64)>,
    /// Calculations of power, each with its place and its arguments.
    plans: Vec<(statproof_core::Span, Vec<Datum>, Value)>,
}

fn keep<T>(known: &mut Vec<T>, new: T) {
    known.truncate(MOST_KEPT - 1);
    known.insert(0, new);
}

/// The fields that make a record a model.
pub(crate) fn model_fields(class: Value, formula: Value, table: Value) -> Vec<(Name, Value)> {
    vec![(" class".into(), class), (" formula".into(), formula), (" table".into(), table)]
}

impl Machine<'_> {
    pub(crate) fn study(&mut self, operation: StudyOperation, given: &Given) -> Eval {
        let model = |class: &str, formula: Value| {
            let table = if formula.is_nothing() { with_response(given)? } else { given.named("data").snapshot() };
            Ok(Value::data("", model_fields(Value::text(class), formula, table)))
        };
        match operation {
            StudyOperation::Linear => model("lm", given.named("formula").clone()),
            StudyOperation::Logistic => model("binomial", given.named("formula").clone()),
            StudyOperation::Generalised => match (given.path.rsplit('.').next(), given.named("family")) {
                (Some("glm" | "from_formula"), Value::Nothing) => model("gaussian", given[0].clone()),
                (Some("glm" | "from_formula"), Value::Text(family)) => model(family, given[0].clone()),
                (Some("poisson"), _) => model("poisson", given[0].clone()),
                (name, _) => Ok(Value::opaque(format!(
                    "this `{}`: it fits only linear, logistic and Poisson models, and repeated-measures ANOVA",
                    name.unwrap_or_default()
                ))),
            },
            StudyOperation::RepeatedMeasures => {
                let within = self.iterate(given.named("within"))?.iter().map(Value::name).collect::<Eval<Vec<_>>>()?;
                let (response, subject) = (given.named("depvar").name()?, given.named("subject").name()?);
                let within: Vec<&str> = within.iter().map(Name::as_str).collect();
                model("aov", Value::text(Formula::of_repeated_measures(&response, &subject, &within)))
            }
            StudyOperation::Stratified if given.path.starts_with("r.") => {
                let tables = crate::library::strata(&given[0], &given[1], &given[2])?;
                self.mantel_haenszel(&tables, given.flag("correct"), given.site.span)
            }
            StudyOperation::Stratified => {
                Ok(Value::data("", model_fields(Value::text(strata::CLASS), Value::Nothing, given[0].snapshot())))
            }
            StudyOperation::AnovaTable if matches!(given[0], Value::Opaque(_)) => Ok(given[0].clone()),
            StudyOperation::AnovaTable => results::or_opaque(match &given[1] {
                Value::Nothing => anova::Adjusted::of_type(&given[2])
                    .and_then(|adjusted| self.analyse_variance(&given[0], adjusted, given.site.span)),
                larger => self.compare_models(&given[0], larger, given.site.span),
            }),
            StudyOperation::Equivalence => self.equivalence(given),
            StudyOperation::PowerSolver => Ok(crate::library::Symbol::value(given.path)),
            StudyOperation::Power => Ok(self.plan_study(given)),
            StudyOperation::EffectSize => Ok(Value::Real(proportions_effect(given[0].real()?, given[1].real()?))),
            StudyOperation::ProportionInterval => intervals::of_proportions(given),
        }
    }

    fn plan_study(&mut self, given: &Given) -> Value {
        let (span, arguments) = (given.site.span, given.all().iter().map(Value::to_datum).collect::<Vec<_>>());
        if let Some(known) = self.remembered.plans.iter().find(|it| it.0 == span && it.1 == arguments) {
            return known.2.snapshot();
        }
        let solved = solve_power(given.path, &|name| given.named(name).to_datum())
            .map_or_else(|| Value::opaque("this calculation of power"), |solved| solved.to_value(false));
        keep(&mut self.remembered.plans, (span, arguments, solved.snapshot()));
        solved
    }

    fn equivalence(&mut self, given: &Given) -> Eval {
        let samples = [given[0].sample()?, given[1].sample()?];
        let (x, y) = (samples[0].observations()?, samples[1].observations()?);
        let of_pingouin = given.path.starts_with("pingouin.");
        let (test, contrast): (_, Against) = match given.named("usevar").as_text() {
            None if of_pingouin && !given.flag("paired") && given.flag("correction") => (&WELCH, t_welch),
            None if of_pingouin && !given.flag("paired") => (&TTEST_IND, t_student),
            None => (&TTEST_REL, t_paired),
            Some("pooled") => (&TTEST_IND, t_student),
            Some(_) => (&WELCH, t_welch),
        };
        let mean = |sample: &Rc<Sequence>| {
            let unknown = || Population::unknown(sample.origin().map_or("a sample", |it| &it.source.name), false);
            sample
                .origin()
                .and_then(|it| it.population())
                .map_or_else(unknown, Rc::unwrap_or_clone)
                .feature(Feature::Mean)
        };
        let difference = Quantity::binary(Operator::Subtract, mean(&samples[0]), mean(&samples[1]));
        let bound = given[2].real()?;
        let (low, high) = if of_pingouin { (-bound, bound) } else { (bound, given[3].real()?) };
        let sides =
            [contrast(&x, &y, low)?.test(Alternative::Greater)?, contrast(&x, &y, high)?.test(Alternative::Less)?];
        let beyond = |operator, margin| Statement::Compare(operator, difference.clone(), Quantity::Constant(margin));
        let within = || Statement::All(vec![beyond(Operator::Greater, low), beyond(Operator::Less, high)]);
        let weaker = sides[usize::from(sides[1].p_value > sides[0].p_value)];
        let origins: Vec<_> = samples.iter().filter_map(|sample| sample.origin().cloned()).collect();
        let p = self.record_statement(test, within, weaker, &origins, given.site.span)?;
        if of_pingouin {
            return Ok(results::table(
                &[Value::text("TOST")],
                vec![("bound", vec![Value::Real(bound)]), ("pval", vec![p])],
            ));
        }
        let [first, second] = sides.map(|side| {
            let df = if let statproof_numerics::Df::One(df) = side.df { df } else { f64::NAN };
            Value::tuple([side.statistic, side.p_value, df].map(Value::Real).into())
        });
        Ok(Value::tuple(vec![p, first, second]))
    }
}

/// statsmodels' `exog` as a table, with `endog` beside it.
fn with_response(given: &Given) -> Eval {
    let table = given.named("exog").snapshot();
    if let Value::Table(table) = &table {
        table.set(design::RESPONSE.into(), given.named("endog"))?;
    }
    Ok(table)
}

fn not_fitted(why: &str) -> Stop {
    Stop::unsupported(format!("a model with {why}"))
}
