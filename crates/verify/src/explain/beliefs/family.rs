//! Claims that each hold, but not together.

use statproof_catalogue::Control;
use statproof_logic::kernel::{Claim, Promise};
use statproof_logic::term::{Contents, Head};
use statproof_report::{Finding, Rule};

use super::Failed;

impl Failed<'_> {
    pub(super) fn family(&self) -> Finding {
        let (context, t) = (self.context, self.context.t);
        let claims = &self.beliefs.claims;
        let is_open = claims.iter().any(|claim| !t.free_positions(claim.bound).is_empty());
        let size = if is_open { "many".to_owned() } else { claims.len().to_string() };
        let adjusted = t.find(&self.beliefs.bounds(), Contents::TEST, |head| matches!(head, Head::Adjusted(_)));
        let procedure = adjusted
            .first()
            .and_then(|&x| if let Head::Adjusted(procedure) = t.head(x) { Some(*procedure) } else { None });
        let overspent = |claim: &Claim| {
            let same = claims.iter().filter(|other| other.hypothesis == claim.hypothesis).map(|other| other.bound);
            let bound = t.least(&same.collect::<Vec<_>>());
            crate::explain::studies::overspent(context, self.scope, &Claim { bound, ..*claim })
        };
        if let Some(finding) = claims.iter().find_map(overspent).or_else(|| self.too_hard()) {
            return finding;
        }
        let message = match (procedure, self.beliefs.promise) {
            (Some(procedure), Promise::FalseDiscovery) => {
                format!("the claim is not about exactly the list that {} adjusted", procedure.title)
            }
            (Some(procedure), _) if procedure.controls == Control::FalseDiscovery => {
                format!("{} bounds the share of false discoveries, not the chance of making any", procedure.title)
            }
            (_, Promise::Decisions) => format!("{size} decisions share one error rate, and are not adjusted for that"),
            _ => format!("{size} p-values are claimed as one family, and are not adjusted for all of it"),
        };
        let holm = crate::explain::holm_call(context.language());
        let finding = self.error(Rule::Multiplicity, message).fix(format!("adjust them all together: {holm}"));
        let chance = 100.0 * (1.0 - 0.95_f64.powi(claims.len() as i32));
        match procedure {
            None if !is_open => finding.note(format!(
                "of {size} independent tests at 5%, some false one is significant in {chance:.0}% of studies"
            )),
            _ => finding,
        }
    }
}
