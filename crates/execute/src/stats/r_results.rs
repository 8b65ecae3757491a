//! The parts of R's results that other libraries do not have.

use statproof_core::SequenceKind;
use statproof_numerics::Alternative;
use statproof_numerics::hypothesis::{CorrelationOptions, kendall, spearman};

use super::{Answer, Request};
use crate::library::{mean, variance};
use crate::value::{Items, Sequence, Value};

pub(super) fn complete(request: &Request, samples: &[&[f64]], answer: &mut Answer) {
    answer.extras.extend(answer.contrast.map(|it| ("stderr", Value::Real(it.standard_error()))));
    answer.extras.extend(estimate(request, samples).map(|it| ("estimate", it)));
}

fn estimate(request: &Request, samples: &[&[f64]]) -> Option<Value> {
    let sides = Alternative::TwoSided;
    Some(match (request.given.path, request.test.name, samples) {
        ("r.t.test", "ttest_rel", [x, y]) => Value::Real(mean(x) - mean(y)),
        ("r.t.test", _, [x]) => Value::Real(mean(x)),
        ("r.t.test", _, [x, y]) => {
            let name = |at: usize| match &request.samples[at].level {
                Some(level) => Value::text(format!("mean in group {}", level.as_r_text())),
                None => Value::text(["mean of x", "mean of y"][at]),
            };
            let means = Sequence::new(SequenceKind::Array, Items::Reals(vec![mean(x), mean(y)]));
            means.labelled(Some([0, 1].map(name).into())).into()
        }
        ("r.var.test", _, [x, y]) => Value::Real(variance(x, 1.0) / variance(y, 1.0)),
        (_, "spearmanr", [x, y]) => {
            Value::Real(spearman(x, y, sides, CorrelationOptions::SCIPY_SPEARMAN).ok()?.statistic)
        }
        (_, "kendalltau", [x, y]) => {
            Value::Real(kendall(x, y, sides, CorrelationOptions::SCIPY_KENDALL).ok()?.statistic)
        }
        ("r.prop.test", ..) => {
            Value::reals(request.proportions.iter().map(|(successes, trials)| successes / trials).collect())
        }
        _ => return None,
    })
}
