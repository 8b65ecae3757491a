//! Whether the effect that a power is computed for was read off the data that are tested.

use rustc_hash::FxHashSet;
use statproof_catalogue::Summary;
use statproof_logic::term::{Contents, Head, Placement, Tabular, Term, Terms};

use crate::evaluate::Evaluator;

impl Evaluator<'_> {
    /// Whether a value is computed from a test of this unit, or from the location of one of its samples. A pilot's
    /// data are neither.
    pub(super) fn comes_from_tested_data(&self, value: Term) -> bool {
        let t = self.t;
        let mut measured = Vec::new();
        t.walk(&[value], |part| {
            measured.push(part);
            !is_size_or_spread(t, part)
        });
        // A test that splits a column by itself gives its levels no names.
        let is_measured = |&sample: &Term| {
            let is_split = !t.find(&[sample], Contents::TABLE, |head| *head == Head::Table(Tabular::Levels)).is_empty();
            measured.contains(&if is_split { t.placement(sample).values } else { sample })
        };
        // Plain code may plan for a lift over the control group's own rate.
        let is_read_off = |samples: &[Term]| {
            samples.iter().filter(|it| is_measured(it)).count()
                >= if self.lenient { samples.len().clamp(1, 2) } else { 1 }
        };
        t.has(value, Contents::VARIABLE) && self.tests_run().any(|(test, _)| is_read_off(t.samples(test)))
    }

    /// In plain code: whether an effect is measured in a column that a test takes, or in rows that the size counts.
    pub(super) fn seems_observed(&self, effect: Term, size: Term) -> bool {
        let t = self.t;
        let measured = measured_columns(t, &[effect]);
        let tested = self.tests_run().flat_map(|(test, _)| measured_columns(t, t.samples(test))).collect::<Vec<_>>();
        let is_tested = |own: &Placement| {
            let are_apart = |other: &Placement| {
                let labels =
                    t.find(&[own.rows.condition], Contents::TABLE, |head| *head == Head::Table(Tabular::Column));
                let levels =
                    |labels: Term| t.pinned(own.rows.condition, labels).zip(t.pinned(other.rows.condition, labels));
                labels.into_iter().filter_map(levels).any(|(a, b)| t.equal(a, b) == Term::FALSE)
            };
            tested.iter().any(|other| other.values == own.values && !are_apart(other))
        };
        let counted = t.find(&[size], Contents::VARIABLE, |head| *head == Head::Length);
        let is_counted = |own: &Placement| {
            counted.iter().map(|&length| t.placement(t.args(length)[0])).any(|all| {
                all.rows == own.rows
                    && t.table_of(all.values).unwrap_or(t.base_table(all.values)) == t.args(own.values)[0]
            })
        };
        // A baseline rate with a planned lift is measured in one group only.
        let sides =
            measured.iter().filter(|own| is_tested(own) || is_counted(own)).map(|own| (own.values, own.rows.condition));
        let is_of_all_groups = || t.any_part(effect, |part| t.as_tabular(Tabular::Reshaped, part).is_some());
        let is_given_the_table = |part: Term| {
            let is_tested_table = |&table: &Term| tested.iter().any(|it| t.args(it.values)[0] == table);
            matches!(t.view(part), (Head::Opaque(origin), given) if origin.what.starts_with('`') && given.iter().any(is_tested_table))
        };
        match sides.collect::<FxHashSet<_>>().len() {
            0 => t.any_part(effect, is_given_the_table),
            1 => is_of_all_groups(),
            _ => true,
        }
    }
}

/// The columns whose values go into these terms, other than through their spread, their length or the choice of rows.
fn measured_columns(t: &Terms, values: &[Term]) -> Vec<Placement> {
    let mut columns = Vec::new();
    t.walk(values, |part| match t.head(part) {
        _ if is_size_or_spread(t, part) => false,
        Head::Table(Tabular::Rows | Tabular::Column) => {
            let (whole, rows) = t.split_rows(part);
            let leaves = t.itemwise_leaves(whole).into_iter().filter(|&it| t.as_tabular(Tabular::Column, it).is_some());
            columns.extend(leaves.map(|values| Placement { values, rows }));
            false
        }
        _ => t.has(part, Contents::TABLE),
    });
    columns
}

fn is_size_or_spread(t: &Terms, value: Term) -> bool {
    match t.head(value) {
        Head::Length | Head::Summary(Summary::Variance(_) | Summary::StandardDeviation(_)) => true,
        Head::Apply(name) => name.ends_with(".std") || name.ends_with(".var"),
        _ => false,
    }
}
