//! What reads a fitted model.

use statproof_core::SequenceKind;
use statproof_numerics::distribution::Continuous;

use super::{Given, Native, native, not_for};
use crate::fault::Eval;
use crate::machine::Machine;
use crate::ops::member;
use crate::value::{Items, Sequence, Table, Value};

const ATTRIBUTES: &[&str] = &[
    "attribute.params",
    "attribute.bse",
    "attribute.tvalues",
    "attribute.pvalues",
    "attribute.anova_table",
    "attribute.f_pvalue",
    "attribute.llr_pvalue",
];

pub(super) static NATIVES: &[Native] = &[
    native(ATTRIBUTES, "self", |machine, given| {
        let own = || member(&given[0], given.path.trim_start_matches("attribute.")).map(Ok);
        machine.read_model(given).or_else(own).unwrap_or_else(|| read(machine, given))
    }),
    native(&["method.fit"], "self, *, cov_type=None, cov_kwds=None, disp=None, maxiter=None", read),
    native(&["method.test_null_odds"], "self, correction=False", read),
    native(&["method.conf_int"], "self, alpha=0.05", read),
    native(&["r.confint", "r.confint.default"], "object, parm=NULL, level=0.95", read),
    native(&["r.drop1"], "object, *, test", read),
    native(&["r..anova"], "object, type", read),
    native(&["r.coef", "r.coefficients"], "object", |machine, given| {
        let own = || member(&given[0], "coefficients").map(Ok);
        machine.read_model(given).or_else(own).unwrap_or_else(|| read(machine, given))
    }),
    native(
        &["statsmodels.api.families.Binomial", "statsmodels.api.families.Poisson", "statsmodels.api.families.Gaussian"],
        "",
        |_, given| Ok(Value::text(given.path.rsplit('.').next().unwrap_or_default().to_lowercase())),
    ),
    native(&["statsmodels.api.add_constant", "statsmodels.tools.add_constant"], "data", |_, given| {
        let (labels, columns) = match &given[0] {
            Value::Table(table) => (table.labels(), table.columns.borrow().to_vec()),
            Value::Sequence(column) if column.get(0).is_some_and(|first| first.as_real().is_some()) => {
                let name = column.origin().filter(|_| column.labels.is_some()).map(|it| it.source.name.clone());
                (column.labels.clone(), vec![(name.unwrap_or("x1".into()), column.clone())])
            }
            other => return Err(not_for(other)),
        };
        let ones = Items::Reals(vec![1.0; columns.first().map_or(0, |(_, column)| column.len())]);
        let ones = (crate::stats::CONSTANT.into(), Sequence::new(SequenceKind::Array, ones));
        let others = columns.into_iter().map(|(name, column)| (name, Sequence::clone(&column)));
        Ok(Table::with_labels([ones].into_iter().chain(others).collect(), labels).into())
    }),
    native(&["scipy.stats.t.interval"], "confidence, df, loc=0, scale=1", |_, given| {
        let reach = Continuous::StudentT(given[1].real()?).upper_quantile((1.0 - given[0].real()?) / 2.0);
        let (centre, reach) = (given[2].real()?, reach * given[3].real()?);
        Ok(Value::tuple(vec![Value::Real(centre - reach), Value::Real(centre + reach)]))
    }),
];

fn read(machine: &mut Machine, given: &Given) -> Eval {
    match &given[0] {
        Value::Opaque(_) => Ok(given[0].clone()),
        other => machine.read_model(given).unwrap_or_else(|| Err(not_for(other))),
    }
}
