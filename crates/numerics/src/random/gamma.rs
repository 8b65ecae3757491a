//! Gamma draws by Marsaglia and Tsang's squeeze, on this crate's normal draws.

use super::Stream;
use super::ziggurat::Ziggurat;

/// The gamma distribution of scale 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct StandardGamma {
    centre: f64,
    spread: f64,
    /// A shape under 1 is drawn as that shape plus 1, times a uniform draw to this power.
    shrink: Option<f64>,
}

impl StandardGamma {
    pub(super) fn new(shape: f64) -> Self {
        let shrink = (shape < 1.0).then_some(1.0 / shape);
        let centre = shape + f64::from(shrink.is_some()) - 1.0 / 3.0;
        Self { centre, spread: 1.0 / (9.0 * centre).sqrt(), shrink }
    }

    #[inline(always)]
    pub(super) fn draw(&self, ziggurat: &Ziggurat, stream: &mut Stream) -> f64 {
        loop {
            let z = ziggurat.draw(stream);
            let root = 1.0 + self.spread * z;
            if root <= 0.0 {
                continue;
            }
            let (cube, square, uniform) = (root * root * root, z * z, stream.open_uniform());
            if uniform < 1.0 - 0.0331 * square * square
                || uniform.ln() < 0.5 * square + self.centre * (1.0 - cube + cube.ln())
            {
                return self.centre * cube * self.shrink.map_or(1.0, |power| stream.open_uniform().powf(power));
            }
        }
    }
}
