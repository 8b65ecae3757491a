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
        t.has(value, Contents::VARIABLE) && self.tests_run().any(|(test, _)| t.samples(test).iter().any(is_measured))
    }

    /// In plain code: whether an effect sets against each other the groups that a test takes, or that the size counts.
    pub(super) fn seems_observed(&self, effect: Term, size: Term) -> bool {
        let t = self.t;
        let parts = measured_parts(t, &[effect]);
        let is_read_off =
            |samples: &[Term]| samples.iter().filter(|it| parts.contains(it)).count() >= samples.len().clamp(1, 2);
        if t.has(effect, Contents::VARIABLE) && self.tests_run().any(|(test, _)| is_read_off(t.samples(test))) {
            return true;
        }
        let measured = measured_columns(t, &parts);
        let tested = self
            .tests_run()
            .flat_map(|(test, _)| measured_columns(t, &measured_parts(t, t.samples(test))))
            .collect::<Vec<_>>();
        let is_tested = |own: &Placement| {
            let are_apart = |other: &Placement| {
                let labels = t.columns_in(&[own.rows.condition]);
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
        let is_of_all_groups = || {
            let is_by_group = |part: Term| matches!(t.head(part), Head::Table(Tabular::Reshaped | Tabular::Levels));
            parts.iter().any(|&part| t.any_part(part, is_by_group))
        };
        let is_given_the_table = |part: Term| {
            let is_tested_table = |&table: &Term| tested.iter().any(|it| t.args(it.values)[0] == table);
            matches!(t.view(part), (Head::Opaque(origin), given) if origin.what.starts_with('`') && given.iter().any(is_tested_table))
        };
        match sides.collect::<FxHashSet<_>>().len() {
            0 => parts.iter().any(|&part| is_given_the_table(part)),
            1 => is_of_all_groups(),
            _ => true,
        }
    }
}

/// What goes into these values, down to the columns, other than as a scale or as the base of a planned lift.
fn measured_parts(t: &Terms, values: &[Term]) -> FxHashSet<Term> {
    let addends = |sum: Term| t.linear(sum).addends.into_iter().map(|addend| addend.0);
    let is_lift = |a: Term, b: Term| a != b && addends(a).eq(addends(b));
    let (mut parts, mut pending) = (FxHashSet::default(), values.to_vec());
    while let Some(part) = pending.pop() {
        if is_size_or_spread(t, part) || !parts.insert(part) {
            continue;
        }
        pending.extend(match t.view(part) {
            (Head::Table(Tabular::Column), both) if matches!(t.head(both[0]), Head::Opaque(_)) => &both[..1],
            (Head::Inverse | Head::Table(Tabular::Rows | Tabular::Column), _) => &[][..],
            (Head::Apply(name), both) if name == "Divide" => &both[..1],
            (Head::Apply(_) | Head::Sequence(_), &[a, b]) if is_lift(a, b) => &[],
            (_, all) => all,
        });
    }
    parts
}

fn measured_columns(t: &Terms, parts: &FxHashSet<Term>) -> Vec<Placement> {
    let vectors =
        parts.iter().copied().filter(|&it| matches!(t.head(it), Head::Table(Tabular::Rows | Tabular::Column)));
    let columns = |(whole, rows)| {
        let leaves = t.itemwise_leaves(whole).into_iter().filter(|&it| t.as_tabular(Tabular::Column, it).is_some());
        leaves.map(move |values| Placement { values, rows })
    };
    vectors.map(|vector| t.split_rows(vector)).flat_map(columns).collect()
}

fn is_size_or_spread(t: &Terms, value: Term) -> bool {
    match t.head(value) {
        Head::Length | Head::Summary(Summary::Variance(_) | Summary::StandardDeviation(_)) => true,
        Head::Apply(name) => name.ends_with(".std") || name.ends_with(".var"),
        _ => false,
    }
}
