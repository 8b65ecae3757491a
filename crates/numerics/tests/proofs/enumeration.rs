//! Runs a harness once for every sequence of draws that it can make.

use statproof_numerics::random::IndexSource;

/// Whether a property held, or how it broke.
pub type Verdict<T = ()> = Result<T, &'static str>;

pub fn require(holds: bool, otherwise: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// An odometer over draws. It replays the current sequence, and extends it with zeros as the harness asks for more.
#[derive(Default)]
pub struct EveryDraw {
    /// Each draw with its bound.
    draws: Vec<(usize, usize)>,
    replayed: usize,
}

impl EveryDraw {
    pub fn below(&mut self, bound: usize) -> usize {
        if self.replayed == self.draws.len() {
            self.draws.push((0, bound));
        }
        let (draw, recorded) = self.draws[self.replayed];
        assert_eq!(recorded, bound, "the harness depends on something other than its draws");
        self.replayed += 1;
        draw
    }

    /// One over the probability that uniform draws give the current sequence.
    pub fn odds(&self) -> usize {
        self.draws.iter().map(|&(_, bound)| bound).product()
    }

    fn advance(&mut self) -> bool {
        self.replayed = 0;
        while let Some((draw, bound)) = self.draws.pop() {
            if draw + 1 < bound {
                self.draws.push((draw + 1, bound));
                return true;
            }
        }
        false
    }
}

impl IndexSource for EveryDraw {
    fn indices_below<const K: usize>(&mut self, bounds: [usize; K]) -> [usize; K] {
        bounds.map(|bound| self.below(bound))
    }
}

/// The number of cases, if the property held in all; else how it first broke. Callers assert that number.
pub fn exhaust(mut harness: impl FnMut(&mut EveryDraw) -> Verdict) -> Verdict<usize> {
    let (mut source, mut cases) = (EveryDraw::default(), 1);
    loop {
        harness(&mut source).inspect_err(|reason| println!("{reason}, on the (draw, bound)s {:?}", source.draws))?;
        if !source.advance() {
            return Ok(cases);
        }
        cases += 1;
    }
}

/// Draws for the Kani model checker, which explores them symbolically.
#[cfg(kani)]
pub struct AnyDraw;

#[cfg(kani)]
impl IndexSource for AnyDraw {
    fn indices_below<const K: usize>(&mut self, bounds: [usize; K]) -> [usize; K] {
        bounds.map(|bound| kani::any_where(|&index: &usize| index < bound))
    }
}

/// The number of ordered selections of `count` out of `length`.
pub fn selections(length: usize, count: usize) -> usize {
    (length - count + 1..=length).product()
}
