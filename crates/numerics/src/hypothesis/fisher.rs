//! Fisher's exact test.

use std::collections::BTreeMap;

use super::tables::check_rectangle;
use crate::exact::{self, MAX_COUNT, SAME_LIKELIHOOD};
use crate::{Alternative, Basis, Error, Result, TestResult};

const MAX_STEPS: usize = 40_000_000;
/// A step that stores a partial table counts this many times, which bounds the memory.
const STORING_STEP: usize = 8;
const MAX_SIDE: usize = 100;

/// The sum of the counts, which must lie from 1 to [`MAX_COUNT`].
pub(super) fn total(counts: &[u64]) -> Result<u64> {
    let total = counts.iter().fold(0u64, |total, &count| total.saturating_add(count));
    Error::check_range("the total count", total as f64, (1..=MAX_COUNT).contains(&total), "from 1 to 1e10")?;
    Ok(total)
}

/// Fisher's exact test of a 2 × 2 table.
///
/// The statistic is the sample odds ratio, which may be infinite; it is 1 if a margin is zero, where the p-value is 1.
/// R reports [`conditional_odds_ratio`](crate::effect::conditional_odds_ratio).
pub fn fisher_exact(table: [[u64; 2]; 2], alternative: Alternative) -> Result<TestResult> {
    let n = total(table.as_flattened())?;
    let [[a, b], [c, d]] = table;
    let p_value = exact::hypergeometric(n, a + b, a + c)?.likelihood_p_value(a, alternative);
    let (concordant, discordant) = (a as f64 * d as f64, b as f64 * c as f64);
    let odds_ratio = if concordant == discordant { 1.0 } else { concordant / discordant };
    Ok(TestResult::new(odds_ratio, p_value, n as usize, Basis::Exact))
}

/// The Fisher-Freeman-Halton test of a table of any shape. The statistic is the probability of the table.
pub fn fisher_exact_table(table: &[&[u64]]) -> Result<TestResult> {
    let columns = check_rectangle(table)?;
    Error::check_limit("the longer side of the table", columns.max(table.len()), MAX_SIDE)?;
    let n = total(&table.concat())?;
    let mut rows: Vec<u64> = table.iter().map(|row| row.iter().sum()).collect();
    let mut columns: Vec<u64> = (0..columns).map(|j| table.iter().map(|row| row[j]).sum()).collect();
    if rows.len() > columns.len() {
        std::mem::swap(&mut rows, &mut columns);
    }
    columns.sort_unstable();
    // A table's probability is exp(margins - cost), where its cost sums the log factorials of its cells.
    let margins = cost(&rows) + cost(&columns) - cost(&[n]);
    let observed = cost(&table.concat());

    // Fill in one column at a time. Partial tables with the same remaining row totals and the same cost are merged.
    let mut partial: BTreeMap<Vec<u64>, Costs> = BTreeMap::from([(rows, Costs::from([(0, (0.0, 1.0))]))]);
    let (mut steps, mut p_value) = (0, 0.0);
    for (index, &column) in columns[..columns.len() - 1].iter().enumerate() {
        let is_last = index + 2 == columns.len();
        let mut next: BTreeMap<Vec<u64>, Costs> = BTreeMap::new();
        for (remaining, costs) in &partial {
            each_split(column, remaining, &mut Vec::new(), &mut |cells| {
                steps += (costs.len() + cells.len()) * if is_last { 1 } else { STORING_STEP };
                Error::check_limit("the work for the exact test of this table", steps, MAX_STEPS)?;
                let mut rest: Vec<u64> = remaining.iter().zip(cells).map(|(total, cell)| total - cell).collect();
                rest.sort_unstable();
                let added = cost(cells);
                if is_last {
                    let added = added + cost(&rest);
                    let rare = costs.values().filter(|(cost, _)| cost + added >= observed - SAME_LIKELIHOOD.ln());
                    p_value += rare.map(|(cost, count)| (count.ln() + margins - cost - added).exp()).sum::<f64>();
                } else {
                    let merged = next.entry(rest).or_default();
                    for (cost, count) in costs.values() {
                        merged.entry(((cost + added) * 1e10) as i128).or_insert((cost + added, 0.0)).1 += count;
                    }
                }
                Ok(())
            })?;
        }
        partial = next;
    }
    Ok(TestResult::new((margins - observed).exp(), p_value, n as usize, Basis::Exact))
}

/// By rounded cost: the cost and the number of partial tables that have it.
type Costs = BTreeMap<i128, (f64, f64)>;

fn cost(counts: &[u64]) -> f64 {
    counts.iter().map(|&count| xsf::gammaln(count as f64 + 1.0)).sum()
}

/// Visits every way to split `total` into cells within `bounds`, after the `cells` already chosen.
fn each_split(
    total: u64,
    bounds: &[u64],
    cells: &mut Vec<u64>,
    visit: &mut impl FnMut(&[u64]) -> Result<()>,
) -> Result<()> {
    let Some((&bound, later)) = bounds.split_first() else { return visit(cells) };
    for cell in total.saturating_sub(later.iter().sum())..=total.min(bound) {
        cells.push(cell);
        each_split(total - cell, later, cells, visit)?;
        cells.pop();
    }
    Ok(())
}
