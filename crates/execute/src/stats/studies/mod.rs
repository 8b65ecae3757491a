//! Fitted models, tests of equivalence, and power.
//!
//! A model is a record of its class, formula and table. It is fitted when one of its results is first asked for.

mod design;
mod least_squares;
mod power;
mod results;
mod strata;
mod words;

use std::rc::Rc;

use statproof_catalogue::{StudyOperation, TTEST_IND, TTEST_REL, WELCH};
use statproof_core::{Name, Operator};
use statproof_numerics::Alternative;
use statproof_numerics::design::proportions_effect;
use statproof_numerics::hypothesis::{Contrast, t_paired, t_student, t_welch};

pub use power::solve_power;

use crate::fault::{Eval, Stop};
use crate::library::Given;
use crate::machine::Machine;
use crate::value::{Feature, Population, Quantity, Sequence, Statement, Value};

/// Two samples against a null difference.
type Against = fn(&[f64], &[f64], f64) -> statproof_numerics::Result<Contrast>;

/// The fields that make a record a model.
pub(crate) fn model_fields(class: Value, formula: Value, table: Value) -> Vec<(Name, Value)> {
    vec![(" class".into(), class), (" formula".into(), formula), (" table".into(), table)]
}

impl Machine<'_> {
    pub(crate) fn study(&mut self, operation: StudyOperation, given: &Given) -> Eval {
        let model = |class: &str, formula: Value| {
            Ok(Value::data("", model_fields(Value::text(class), formula, given.named("data").snapshot())))
        };
        match operation {
            StudyOperation::Linear => model("lm", given.named("formula").clone()),
            StudyOperation::Logistic => model("binomial", given.named("formula").clone()),
            StudyOperation::Generalised => Ok(Value::opaque("a generalised linear model")),
            StudyOperation::RepeatedMeasures => {
                let within = self.iterate(given.named("within"))?.iter().map(Value::name).collect::<Eval<Vec<_>>>()?;
                let (response, subject) = (given.named("depvar").name()?, given.named("subject").name()?);
                model("aov", Value::text(format!("{response} ~ {} + Error({subject})", within.join(" * "))))
            }
            StudyOperation::Stratified if given.path.starts_with("r.") => {
                let tables = crate::library::strata(&given[0], &given[1], &given[2])?;
                self.mantel_haenszel(&tables, given.flag("correct"), given.site.span)
            }
            StudyOperation::Stratified => {
                Ok(Value::data("", model_fields(Value::text(strata::CLASS), Value::Nothing, given[0].snapshot())))
            }
            StudyOperation::AnovaTable => self.anova_table(&given[0], &given[2], given.site.span),
            StudyOperation::Equivalence => self.equivalence(given),
            StudyOperation::PowerSolver => Ok(crate::library::Symbol::value(given.path)),
            StudyOperation::Power => Ok(solve_power(given.path, &|name| given.named(name).to_datum())
                .map_or_else(|| Value::opaque("this calculation of power"), |solved| solved.to_value(false))),
            StudyOperation::EffectSize => Ok(Value::Real(proportions_effect(given[0].real()?, given[1].real()?))),
            StudyOperation::ProportionInterval => Ok(Value::opaque("this interval")),
        }
    }

    fn equivalence(&mut self, given: &Given) -> Eval {
        let samples = [given[0].sample()?, given[1].sample()?];
        let (x, y) = (samples[0].observations()?, samples[1].observations()?);
        let (test, contrast): (_, Against) = match given.named("usevar").as_text() {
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
        let (low, high) = (given[2].real()?, given[3].real()?);
        let sides =
            [contrast(&x, &y, low)?.test(Alternative::Greater)?, contrast(&x, &y, high)?.test(Alternative::Less)?];
        let beyond = |operator, margin| Statement::Compare(operator, difference.clone(), Quantity::Constant(margin));
        let within = || Statement::All(vec![beyond(Operator::Greater, low), beyond(Operator::Less, high)]);
        let weaker = sides[usize::from(sides[1].p_value > sides[0].p_value)];
        let origins: Vec<_> = samples.iter().filter_map(|sample| sample.origin().cloned()).collect();
        let p = self.record_statement(test, within, weaker, &origins, given.site.span)?;
        let [first, second] = sides.map(|side| {
            let df = if let statproof_numerics::Df::One(df) = side.df { df } else { f64::NAN };
            Value::tuple([side.statistic, side.p_value, df].map(Value::Real).into())
        });
        Ok(Value::tuple(vec![p, first, second]))
    }
}

fn not_fitted(why: &str) -> Stop {
    Stop::unsupported(format!("a model with {why}"))
}
