//! The libraries' calculations of power and sample size.

use statproof_numerics::design::PlannedTest;

use crate::value::Datum;

/// What the function at this path returns for these arguments: the size or the power, whichever is not given. `None`
/// for a design that is not computed here.
pub fn solve_power(path: &str, argument: &dyn Fn(&str) -> Datum) -> Option<Datum> {
    let given = |names: &[&str]| names.iter().map(|name| argument(name)).find(|value| *value != Datum::Nothing);
    let number = |names: &[&str]| match given(names)? {
        Datum::Int(x) => Some(x.to_f64()),
        Datum::Real(x) => Some(x),
        _ => Some(f64::NAN),
    };
    let word = |names: &[&str]| given(names).map(|word| word.plain().replace("samples", "sample"));
    let effect = match (number(&["p1"]), number(&["p2"])) {
        (Some(first), Some(second)) => vec![first, second],
        _ => vec![number(&["effect_size", "delta", "d", "h"])? / number(&["sd"]).unwrap_or(1.0)],
    };
    let is_of = |names: &[&str]| names.iter().any(|name| path.contains(name));
    let design = match word(&["type", "contrast"]) {
        Some(design) => design,
        None if is_of(&["NormalInd", "zt_ind", "pwr.2p"]) => "normal".into(),
        None if is_of(&["TTestPower", "tt_solve"]) => "one-sample".into(),
        None => "two-sample".into(),
    };
    let mut planned =
        PlannedTest::described(&effect, number(&["alpha", "sig.level"])?, &[&design, &word(&["alternative"])?])?;
    // R's own functions leave out the tail away from the effect, unless they are strict.
    if planned.two_sided && argument("strict") == Datum::Bool(false) {
        planned = PlannedTest { effect: planned.effect.abs(), alpha: planned.tail(), two_sided: false, ..planned };
    }
    let [size, power, wanted] = match (number(&["nobs1", "nobs", "n"]), number(&["power"]), number(&["ratio"])) {
        (None, Some(power), None | Some(1.0)) => planned.size(power).map(|size| [size, power, size])?,
        (Some(size), None, None | Some(1.0)) => Some(planned.power(size)).map(|power| [size, power, power])?,
        _ => return None,
    };
    (size + power).is_finite().then(|| match path.starts_with("r.") {
        true => Datum::Record(vec![("n".into(), Datum::Real(size)), ("power".into(), Datum::Real(power))]),
        false => Datum::Real(wanted),
    })
}
