//! Every way to deal values into groups of given sizes, for exact permutation tests.

/// The number of ways to deal values into groups of these sizes, if it is at most `limit`.
pub(super) fn count_deals(sizes: &[usize], limit: usize) -> Option<usize> {
    let (mut deals, mut dealt) = (1, 0);
    for taken in sizes.iter().flat_map(|&size| 1..=size as u128) {
        dealt += 1;
        deals = deals * dealt / taken;
        if deals > limit as u128 {
            return None;
        }
    }
    Some(deals as usize)
}

/// The statistic of each deal of `pooled`, which it gets with the groups laid end to end.
pub(super) fn each_deal(pooled: &[f64], sizes: &[usize], statistic: impl Fn(&[f64]) -> f64) -> Vec<f64> {
    let mut labels: Vec<usize> =
        sizes.iter().enumerate().flat_map(|(group, &size)| std::iter::repeat_n(group, size)).collect();
    let starts: Vec<usize> = (0..sizes.len()).map(|group| labels.partition_point(|&label| label < group)).collect();
    let (mut dealt, mut cursors, mut statistics) = (pooled.to_vec(), starts.clone(), Vec::new());
    loop {
        cursors.copy_from_slice(&starts);
        for (&label, &value) in labels.iter().zip(pooled) {
            dealt[cursors[label]] = value;
            cursors[label] += 1;
        }
        statistics.push(statistic(&dealt));
        if !advance(&mut labels) {
            return statistics;
        }
    }
}

/// Steps to the next distinct order, lexicographically; false after the last.
fn advance(labels: &mut [usize]) -> bool {
    let Some(pivot) = labels.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    let successor = pivot + labels[pivot + 1..].partition_point(|&label| label > labels[pivot]);
    labels.swap(pivot, successor);
    labels[pivot + 1..].reverse();
    true
}
