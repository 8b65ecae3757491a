//! Samples that are the groups of one column, as a formula or `groupby` makes them.

use statproof_catalogue::Need;
use statproof_logic::term::{Term, Terms};

pub struct Grouping {
    pub values: Term,
    pub labels: Term,
    /// The label of each sample.
    pub levels: Vec<Term>,
}

impl Grouping {
    pub fn of(t: &Terms, samples: &[Term]) -> Option<Self> {
        let placements: Vec<_> = samples.iter().map(|&sample| t.placement(sample)).collect();
        let first = placements.first().filter(|first| placements.iter().all(|other| other.values == first.values))?;
        let columns = t.columns_in(&[first.rows.condition]);
        columns.into_iter().find_map(|labels| {
            let levels = placements.iter().map(|each| t.pinned(each.rows.condition, labels)).collect::<Option<_>>()?;
            Some(Self { values: first.values, labels, levels })
        })
    }
}

/// The family that meets these needs at every level, since no clause can name levels that only the data know.
pub fn family(population: &str, needs: &[Need]) -> String {
    let stem = population.to_lowercase();
    if needs.contains(&Need::Bernoulli) {
        format!("Bernoulli({stem}_rate[level])")
    } else if !needs.iter().any(|need| matches!(need, Need::Normal | Need::NormalOrLarge)) {
        "Unknown()".to_owned()
    } else if needs.contains(&Need::EqualVariance) {
        format!("Normal({stem}_mean[level], {stem}_variance)")
    } else {
        format!("Normal({stem}_mean[level], {stem}_variance[level])")
    }
}
