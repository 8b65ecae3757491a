//! Samples that are the groups of one column, as a formula or `groupby` makes them.

use statproof_catalogue::Need;
use statproof_logic::term::{Contents, Rows, Term, Terms};

use crate::context::Context;

pub struct Grouping {
    /// In the rows that all the samples are taken from.
    pub values: Term,
    pub labels: Term,
    /// The columns for each of whose levels the test is run anew.
    pub strata: Vec<Term>,
    /// The label of each sample.
    pub levels: Vec<Term>,
}

impl Grouping {
    pub fn of(t: &Terms, samples: &[Term]) -> Option<Self> {
        let placements: Vec<_> = samples.iter().map(|&sample| t.placement(sample)).collect();
        let first = placements.first().filter(|first| placements.iter().all(|other| other.values == first.values))?;
        let columns = t.columns_in(&[first.rows.condition]);
        let (labels, levels) = columns.iter().find_map(|&labels| {
            let levels: Vec<_> =
                placements.iter().map(|each| t.pinned(each.rows.condition, labels)).collect::<Option<_>>()?;
            (levels.len() == 1 || levels[0] != levels[1]).then_some((labels, levels))
        })?;
        let is_stratum = |&column: &Term| {
            column != labels && t.pinned(first.rows.condition, column).is_some_and(|it| t.has(it, Contents::POSITION))
        };
        let strata: Vec<Term> = columns.into_iter().filter(is_stratum).collect();
        let mut others = t.conjuncts(first.rows.condition);
        others.retain(|&part| !strata.iter().chain([&labels]).any(|&column| t.mentions(part, column)));
        let rows = Rows { condition: t.and(&others), order: Term::NOTHING };
        let narrowed = |column: Term| if others.is_empty() { column } else { t.at_rows(column, rows) };
        let strata = strata.into_iter().map(narrowed).collect();
        Some(Self { values: narrowed(first.values), labels: narrowed(labels), strata, levels })
    }

    /// The values, and what splits them.
    pub fn show(&self, context: &Context, names: &[(Term, String)]) -> [String; 2] {
        let by: Vec<String> =
            self.strata.iter().chain([&self.labels]).map(|&it| context.show_named(it, names)).collect();
        let by = if by.len() == 1 { by.concat() } else { context.language().notation.tuple.join(&by.join(", ")) };
        [context.show_named(self.values, names), by]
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
