//! Distributions, and the objects that stand for fitted models.

use statproof_numerics::distribution::Continuous;

use super::vector;
use crate::fault::{Eval, Stop};
use crate::library::{Given, Native, native};
use crate::ops::{each, member};
use crate::value::Value;

pub(super) static NATIVES: &[Native] = &[
    native(&["r..model"], "class, formula, data, written=NULL", |machine, given| {
        let mut fields = crate::stats::model_fields(given[0].clone(), given[3].clone(), given[2].clone());
        let unknown = match given[3].as_text() {
            Some(_) => Value::data("", fields.clone()),
            None => Value::opaque("a model that does not compare the groups of one factor"),
        };
        let is_linear = given[3].is_nothing() || matches!(given[0].as_text(), Some("lm" | "aov"));
        if !is_linear {
            return Ok(unknown);
        }
        let (Value::Formula(formula), false) = (&given[1], given[0].name()?.is_empty()) else { return Ok(unknown) };
        let (Some(_), [term]) = (&formula.response, &formula.terms[..]) else { return Ok(unknown) };
        let labels = vector(&machine.within(&given[2], |machine| machine.call_value(&term.compute, &[]))?);
        // Numbers would be fitted as a slope.
        if labels.values().iter().any(|label| label.as_text().is_none() && !label.is_missing()) {
            crate::value::split(&labels)?;
            return Ok(unknown);
        }
        let parts =
            [("formula", given[1].clone()), ("data_of", given[2].clone()), ("label", Value::text(term.text.clone()))];
        fields.extend(parts.map(|(name, part)| (name.into(), part)));
        Ok(Value::data(given[0].name()?, fields))
    }),
    native(&["r..class"], "x", |_, given| {
        Ok(Value::text(if let Value::Data(model) = &given[0] { model.name.as_str() } else { "" }))
    }),
    native(&["r..formula", "r..data_of", "r..label"], "x", |_, given| {
        Ok(member(&given[0], &given.path[3..]).unwrap_or(Value::Nothing))
    }),
    native(&["r..summary"], "x, ...", |machine, given| {
        if let Some(summary) = machine.read_model(given) {
            return summary;
        }
        let is_result = member(&given[0], "p.value").is_some() && given.rest().next().is_none();
        Ok(if is_result || matches!(given[0], Value::Opaque(_)) {
            given[0].clone()
        } else {
            Value::opaque("this summary")
        })
    }),
    native(&["r..tidy", "r.glance"], "x", |machine, given| {
        if let Some(table) = machine.read_model(given) {
            return table;
        }
        let only = Some(vector(&given[0]))
            .filter(|all| all.len() == 1 && !matches!(given[0], Value::Table(_)))
            .and_then(|all| all.get(0));
        Ok(match only.unwrap_or(given[0].clone()) {
            Value::Outcome(outcome) => outcome.as_table().into(),
            Value::Table(tukey) if let Some(pvalues) = tukey.find("p adj") => {
                let table = crate::value::Table::clone(&tukey);
                table.set("adj.p.value".into(), &Value::Sequence(pvalues))?;
                table.into()
            }
            table @ (Value::Table(_) | Value::Opaque(_)) => table,
            _ => Value::opaque("this tidy table"),
        })
    }),
    native(&["r..is_installed"], "", |_, _| Ok(Value::Bool(true))),
    native(&["r..one_row", "r..with_id"], "table, name=None, items=None", |_, given| Ok(given[0].clone())),
    native(&["r..analysis_of"], "x, function", |machine, given| {
        let what = format!("`{}` here; it covers the groups of one factor, in their own order", given[1].name()?);
        machine.ledger.note(|| format!("statproof cannot run {what}"));
        Ok(Value::opaque(what))
    }),
    native(&["r..in_place"], "old, new", |_, given| Ok(given[1].clone())),
    native(&["r..unfollowed", "r..callee"], "why", |_, _| Ok(Value::Nothing)),
    native(&["r..has_column"], "x, name", |_, given| Ok(Value::Bool(member(&given[0], &given[1].name()?).is_some()))),
    native(&["r..term"], "name", |machine, given| {
        let name = given[0].name()?;
        machine
            .masked_column(&name)
            .ok_or_else(|| Stop::unsupported(format!("the variable `{name}`, found by its name")))
    }),
    native(&["r.pnorm", "r.qnorm"], "x, mean=0, sd=1, lower.tail=TRUE", |_, given| {
        let (centre, spread) = (given[1].real()?, given[2].real()?);
        match given.path {
            "r.pnorm" => tail_at(
                &each(&given[0], &mut |x| Ok(Value::Real((x.real()? - centre) / spread)))?,
                given,
                Continuous::Normal,
            ),
            _ => each(&tail(given, Continuous::Normal)?, &mut |z| Ok(Value::Real(centre + spread * z.real()?))),
        }
    }),
    native(&["r.pt", "r.qt"], "x, df, *, lower.tail=TRUE", |_, given| {
        tail(given, Continuous::StudentT(given[1].real()?))
    }),
    native(&["r.pchisq", "r.qchisq"], "x, df, *, lower.tail=TRUE", |_, given| {
        tail(given, Continuous::ChiSquare(given[1].real()?))
    }),
    native(&["r.pf", "r.qf"], "x, df1, df2, *, lower.tail=TRUE", |_, given| {
        tail(given, Continuous::F(given[1].real()?, given[2].real()?))
    }),
];

fn tail(given: &Given, distribution: Continuous) -> Eval {
    tail_at(&given[0], given, distribution)
}

fn tail_at(points: &Value, given: &Given, distribution: Continuous) -> Eval {
    each(points, &mut |x| {
        let x = x.real()?;
        Ok(Value::Real(match (given.path.starts_with("r.p"), given.flag("lower.tail")) {
            (true, true) => distribution.lower(x),
            (true, false) => distribution.upper(x),
            (false, true) => distribution.upper_quantile(1.0 - x),
            (false, false) => distribution.upper_quantile(x),
        }))
    })
}
