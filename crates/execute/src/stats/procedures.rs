//! Corrections and combinations of p-values.

use statproof_catalogue::{Control, Dependence, Part, Procedure};
use statproof_core::SequenceKind;
use statproof_numerics::correction::{Method, adjust_within};
use statproof_numerics::hypothesis::{Combination, combine_p_values, weighted_stouffer};

use super::{Library, Outcome, Spelled};
use crate::fault::{Eval, Kind, Stop};
use crate::library::Given;
use crate::machine::Machine;
use crate::value::{Items, Sequence, Value};

/// The adjusted p-values, as part of a family of `size`.
pub(super) fn adjusted(procedure: &Procedure, pvalues: &[f64], size: usize) -> Eval<Vec<f64>> {
    let method = match procedure.name {
        "bonferroni" => Method::Bonferroni,
        "sidak" => Method::Sidak,
        "holm" => Method::Holm,
        "holm_sidak" => Method::HolmSidak,
        "hochberg" => Method::Hochberg,
        "hommel" => Method::Hommel,
        "benjamini_hochberg" => Method::BenjaminiHochberg,
        "benjamini_yekutieli" => Method::BenjaminiYekutieli,
        _ => return Err(Stop::unsupported(procedure.title)),
    };
    if pvalues.is_empty() { Ok(Vec::new()) } else { Ok(adjust_within(method, pvalues, size)?) }
}

impl Machine<'_> {
    pub(super) fn adjust(&mut self, procedure: &'static Procedure, spelled: &Spelled, given: &Given) -> Eval {
        self.ledger.relies_on_dependence |= procedure.dependence != Dependence::Any;
        let items = if given[0].as_real().is_some() { vec![given[0].clone()] } else { self.iterate(&given[0])? };
        let number = |p: &Value| p.real().map_err(|_| Stop::expected(Kind::PValue, p));
        let mut raw = items.iter().map(number).collect::<Eval<Vec<f64>>>()?;
        if procedure.controls == Control::Combined {
            return self.combine(procedure, spelled, given, &items, &raw);
        }
        // R and pingouin leave missing values out of the family.
        raw.retain(|p| !p.is_nan() || !matches!(spelled.library, Library::R | Library::Pingouin));
        let size = given.named("n").as_real().map_or(raw.len(), |size| size as usize);
        let mut adjusted = adjusted(procedure, &raw, size).map_err(|stop| stop.during(procedure.title))?.into_iter();
        let marked = |item: &Value| match (item, if item.is_missing() { None } else { adjusted.next() }) {
            (Value::PValue(_, test), Some(p)) => Value::PValue(p, *test),
            (_, p) => Value::Real(p.unwrap_or(f64::NAN)),
        };
        let items: Vec<Value> = items.iter().map(marked).collect();
        let labels =
            given[0].sample().ok().filter(|_| spelled.library == Library::R).and_then(|given| given.labels().cloned());
        let alpha = given.named("alpha").as_real().unwrap_or(0.05);
        let rejected =
            Value::array(items.iter().map(|p| Value::Bool(p.as_real().is_some_and(|p| p <= alpha))).collect());
        let pvalues = Value::from(Sequence::new(SequenceKind::Array, Items::Values(items)).labelled(labels));
        let part = |part: &Part| match part {
            Part::PValue => pvalues.clone(),
            Part::Reject => rejected.clone(),
            _ => Value::opaque(format!("this part of the result of {}", procedure.title)),
        };
        let parts = spelled.spelling.result.items;
        if self.ledger.watches_decisions && parts.contains(&Part::Reject) {
            pvalues.for_each_pvalue(1, &mut |p, test| self.ledger.rejections.push((p, alpha, test)));
        }
        Ok(if let [only] = parts { part(only) } else { Value::tuple(parts.iter().map(part).collect()) })
    }

    fn combine(
        &mut self,
        procedure: &'static Procedure,
        spelled: &Spelled,
        given: &Given,
        items: &[Value],
        raw: &[f64],
    ) -> Eval {
        let result = match (procedure.name, given.named("weights")) {
            ("stouffer", Value::Sequence(weights)) => weighted_stouffer(raw, &weights.reals()?),
            ("stouffer", _) => combine_p_values(raw, Combination::Stouffer),
            ("fisher", _) => combine_p_values(raw, Combination::Fisher),
            ("pearson", _) => combine_p_values(raw, Combination::Pearson),
            ("mudholkar_george", _) => combine_p_values(raw, Combination::MudholkarGeorge),
            ("tippett", _) => combine_p_values(raw, Combination::Tippett),
            _ => return Err(Stop::unsupported(procedure.title)),
        };
        let result = result.map_err(|error| Stop::from(error).during(procedure.title))?;
        let first = self.ledger.history.len();
        self.record_combination(procedure, items, result, given.site.span);
        Ok(Outcome::plain(&spelled.spelling.result, first, result.into()).into_value())
    }
}
