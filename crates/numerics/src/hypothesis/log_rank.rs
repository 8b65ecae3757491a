//! The log-rank test of two survival curves.

use crate::distribution::Continuous;
use crate::{Alternative, Error, Result, TestResult};

/// Each subject is a time, and whether the event was seen then rather than censored. The statistic is z, and is
/// positive where the first group has more events than expected; `Greater` tests for that.
pub fn log_rank(first: &[(f64, bool)], second: &[(f64, bool)], alternative: Alternative) -> Result<TestResult> {
    let mut subjects = Vec::new();
    for (what, group, is_first) in [("the first group", first, true), ("the second group", second, false)] {
        Error::check_sample(what, &group.iter().map(|&(time, _)| time).collect::<Vec<_>>(), 1)?;
        subjects.extend(group.iter().map(|&(time, seen)| (time, seen, is_first)));
    }
    subjects.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut at_risk, mut first_at_risk) = (subjects.len() as f64, first.len() as f64);
    let (mut excess, mut variance) = (0.0, 0.0);
    for tied in subjects.chunk_by(|a, b| a.0 == b.0) {
        let count = |wanted: fn(bool, bool) -> bool| tied.iter().filter(|it| wanted(it.1, it.2)).count() as f64;
        let (events, share) = (count(|seen, _| seen), first_at_risk / at_risk);
        excess += count(|seen, is_first| seen && is_first) - events * share;
        variance += events * share * (1.0 - share) * (at_risk - events) / (at_risk - 1.0).max(1.0);
        at_risk -= tied.len() as f64;
        first_at_risk -= count(|_, is_first| is_first);
    }
    if variance == 0.0 {
        return Err(Error::Undefined { reason: "no event happens while both groups are at risk" });
    }
    Continuous::Normal.test(excess / variance.sqrt(), alternative, subjects.len())
}
