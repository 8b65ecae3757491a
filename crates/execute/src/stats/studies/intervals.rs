//! statsmodels' intervals for one proportion, and for the difference of two.

use statproof_numerics::distribution::Continuous;
use statproof_numerics::effect::{clopper_pearson, difference_of_proportions, wilson};
use statproof_numerics::{Alternative, Confidence};

use crate::fault::Eval;
use crate::library::Given;
use crate::stats::counts::padded;
use crate::value::Value;

pub(super) fn of_proportions(given: &Given) -> Eval {
    let alpha = given.named("alpha").real()?;
    let confidence = Confidence::new(1.0 - alpha, Alternative::TwoSided)?;
    let sample = |at: usize, added| padded((given[at].real()?, given[at + 1].real()?), added);
    let ends = |estimate: statproof_numerics::Estimate| [estimate.interval.low, estimate.interval.high];
    let wald =
        |added| Eval::Ok(ends(difference_of_proportions(sample(0, added)?, sample(2, added)?, false, confidence)));
    let limits = match (given.named("compare").as_text(), given.named("method").as_text()) {
        (None, Some("beta")) => ends(clopper_pearson(sample(0, 0)?, confidence)),
        (None, Some("wilson")) => ends(wilson(sample(0, 0)?, false, confidence)),
        (None, Some("normal")) => {
            let share = sample(0, 0)?.value();
            let reach =
                Continuous::Normal.upper_quantile(alpha / 2.0) * (share * (1.0 - share) / given[1].real()?).sqrt();
            [(share - reach).max(0.0), (share + reach).min(1.0)]
        }
        (Some("diff"), Some("wald")) => wald(0)?,
        (Some("diff"), Some("agresti-caffo")) => wald(1)?,
        (Some("diff"), None | Some("newcomb")) => {
            let [a, b] = [sample(0, 0)?, sample(2, 0)?].map(|it| wilson(it, false, confidence));
            let below = (a.value - a.interval.low).hypot(b.interval.high - b.value);
            let above = (a.interval.high - a.value).hypot(b.value - b.interval.low);
            [a.value - b.value - below, a.value - b.value + above]
        }
        _ => return Ok(Value::opaque("this kind of interval")),
    };
    Ok(Value::tuple(limits.map(Value::Real).into()))
}
