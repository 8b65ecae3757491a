//! Sorting finite values.

/// The sizes at which a bucket sort beats comparisons and its counts fit in 16 bits.
const BUCKETED: std::ops::Range<usize> = 256..1 << 16;
const MAX_BUCKET: u16 = 32;

/// Maps the bits of a float to an integer of the same order, and back.
fn flip(bits: i64) -> i64 {
    bits ^ ((bits >> 63) & i64::MAX)
}

/// An integer in the order of the value. Adding zero makes -0 equal to 0.
pub(crate) fn key(value: f64) -> i64 {
    flip((value + 0.0).to_bits().cast_signed())
}

/// Finite values in ascending order.
pub(crate) fn sorted(values: &[f64]) -> Vec<f64> {
    BUCKETED.contains(&values.len()).then(|| sort_by_buckets(values)).flatten().unwrap_or_else(|| sort_by_keys(values))
}

/// Deals the values into buckets of equal width and finishes by insertion. `None` if a bucket would be crowded.
fn sort_by_buckets(values: &[f64]) -> Option<Vec<f64>> {
    let extreme = |beats: fn(&f64, &f64) -> bool| {
        let better = |best: f64, value: f64| if beats(&value, &best) { value } else { best };
        let (chunks, rest) = values.as_chunks::<8>();
        let lanes =
            chunks.iter().fold([values[0]; 8], |best, chunk| std::array::from_fn(|i| better(best[i], chunk[i])));
        lanes.iter().chain(rest).copied().fold(values[0], better)
    };
    let (least, buckets) = (extreme(f64::lt), (2 * values.len()).min(usize::from(u16::MAX)));
    let scale = buckets as f64 / (extreme(f64::gt) - least);
    if !scale.is_normal() {
        return None;
    }
    // Adding 2^52 leaves the rounded value in the low bits, which unlike a saturating cast vectorises.
    let homes: Vec<u16> =
        values.iter().map(|value| ((value - least) * scale + 2f64.powi(52)).to_bits() as u16).collect();
    let mut starts = vec![0u16; buckets + 1];
    homes.iter().for_each(|&home| starts[usize::from(home)] += 1);
    if starts.iter().copied().max() > Some(MAX_BUCKET) {
        return None;
    }
    starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
    let mut sorted = vec![0.0; values.len()];
    for (&value, &home) in values.iter().zip(&homes) {
        let start = &mut starts[usize::from(home)];
        sorted[usize::from(*start)] = value;
        *start += 1;
    }
    for next in 1..sorted.len() {
        let (value, mut place) = (sorted[next], next);
        while place > 0 && sorted[place - 1] > value {
            sorted[place] = sorted[place - 1];
            place -= 1;
        }
        sorted[place] = value;
    }
    Some(sorted)
}

fn sort_by_keys(values: &[f64]) -> Vec<f64> {
    let mut keys: Vec<i64> = values.iter().map(|&value| key(value)).collect();
    keys.sort_unstable();
    keys.into_iter().map(|key| f64::from_bits(flip(key).cast_unsigned())).collect()
}

/// The linearly interpolated quantile of a non-empty ascending sample.
pub(crate) fn sorted_quantile(sorted: &[f64], level: f64) -> f64 {
    let position = level * (sorted.len() - 1) as f64;
    let (low, high) = (sorted[position as usize], sorted[position.ceil() as usize]);
    if position.fract() == 0.5 { low.midpoint(high) } else { low + position.fract() * (high - low) }
}
