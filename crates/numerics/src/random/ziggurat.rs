//! Standard normal draws by Marsaglia and Tsang's ziggurat.
//!
//! With 1,024 layers, 99.6% of draws cost one word, two lookups and one product. Everything else goes through
//! `libm`, not the platform's library, so the draws are portable.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2};
use std::sync::LazyLock;

use super::Stream;
use crate::arithmetic::{Word, power_of_two};

const LAYERS: usize = 1024;
/// The number of rows in the ziggurat's tables.
pub const TABLE_LENGTH: usize = LAYERS + 1;
/// Where the tail begins: the root for which 1,024 layers of equal area close at the mode.
const TAIL_START: f64 = 4.038_849_846_109_504;
/// No draw is further from 0: the tail accepts an excess `x` only if `x² < -2 ln 2^-53`.
pub(super) const FURTHEST_DRAW: f64 = 12.7;

/// Layer `i` is a box of half-width `edges[i]` between `heights[i]` and `heights[i + 1]`.
pub(super) struct Ziggurat {
    edges: [f64; TABLE_LENGTH],
    heights: [f64; TABLE_LENGTH],
}

pub(super) static ZIGGURAT: LazyLock<Ziggurat> = LazyLock::new(Ziggurat::new);

/// The rows that a word looks up: those of its layer's floor and ceiling.
#[inline(always)]
pub fn table_rows<W: Word>(word: W) -> [W; 2] {
    let layer = word & W::constant(LAYERS as u64 - 1);
    [layer, layer + W::constant(1)]
}

fn bell(x: f64) -> f64 {
    libm::exp(-0.5 * x * x)
}

impl Ziggurat {
    fn new() -> Self {
        let area = TAIL_START * bell(TAIL_START) + FRAC_PI_2.sqrt() * libm::erfc(TAIL_START * FRAC_1_SQRT_2);
        let mut edges = [0.0; TABLE_LENGTH];
        edges[0] = area / bell(TAIL_START);
        edges[1] = TAIL_START;
        for layer in 1..LAYERS - 1 {
            edges[layer + 1] = (-2.0 * libm::log(area / edges[layer] + bell(edges[layer]))).sqrt();
        }
        Self { edges, heights: edges.map(bell) }
    }

    #[inline(always)]
    pub(super) fn draw(&self, stream: &mut Stream) -> f64 {
        loop {
            let word = stream.word();
            let [floor, ceiling] = table_rows(word).map(|row| row as usize);
            // The upper 53 bits, apart from the layer's, give an odd multiple of 2^-53 in (-1, 1).
            let x = (word as i64 >> 10 | 1) as f64 * power_of_two(-53) * self.edges[floor];
            if x.abs() < self.edges[ceiling] {
                return x;
            }
            if floor == 0 {
                // By value, so that the caller's state need not live in memory.
                let excess;
                (*stream, excess) = tail_excess(stream.clone());
                return (TAIL_START + excess).copysign(x);
            }
            if under_bell(x, self.heights[floor], self.heights[ceiling], stream.uniform()) {
                return x;
            }
        }
    }
}

#[cold]
#[inline(never)]
fn under_bell(x: f64, floor: f64, ceiling: f64, fraction: f64) -> bool {
    floor + fraction * (ceiling - floor) < bell(x)
}

#[cold]
#[inline(never)]
fn tail_excess(mut stream: Stream) -> (Stream, f64) {
    loop {
        let excess = -libm::log(stream.open_uniform()) / TAIL_START;
        if excess * excess < -2.0 * libm::log(stream.open_uniform()) {
            return (stream, excess);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_layer_has_the_area_of_the_base() {
        let Ziggurat { edges, heights } = &*ZIGGURAT;
        for layer in 1..LAYERS {
            let area = edges[layer] * (heights[layer + 1] - heights[layer]);
            assert!((area / (edges[0] * heights[1]) - 1.0).abs() < 1e-10, "layer {layer}");
        }
    }
}
