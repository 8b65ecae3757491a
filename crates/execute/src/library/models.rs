//! What reads a fitted model.

use super::{Given, Native, native, not_for};
use crate::fault::Eval;
use crate::machine::Machine;
use crate::ops::member;
use crate::value::Value;

const ATTRIBUTES: &[&str] =
    &["attribute.params", "attribute.bse", "attribute.tvalues", "attribute.pvalues", "attribute.anova_table"];

pub(super) static NATIVES: &[Native] = &[
    native(ATTRIBUTES, "self", |machine, given| {
        let own = || member(&given[0], given.path.trim_start_matches("attribute.")).map(Ok);
        machine.read_model(given).or_else(own).unwrap_or_else(|| read(machine, given))
    }),
    native(&["method.fit"], "self, *, cov_type=None, disp=None, maxiter=None", read),
    native(&["method.test_null_odds"], "self, correction=False", read),
    native(&["method.conf_int"], "self, alpha=0.05", read),
    native(&["r.confint"], "object, *, level=0.95", read),
    native(&["r..anova"], "object, type", read),
    native(&["r.coef", "r.coefficients"], "object", |_, given| {
        member(&given[0], "coefficients").ok_or_else(|| not_for(&given[0]))
    }),
];

fn read(machine: &mut Machine, given: &Given) -> Eval {
    match &given[0] {
        Value::Opaque(_) => Ok(given[0].clone()),
        other => machine.read_model(given).unwrap_or_else(|| Err(not_for(other))),
    }
}
