//! The two figures: the data by group, and simulated p-values against the diagonal.

use maud::{Markup, html};

use super::Sample;

const WIDTH: f64 = 560.0;
const ROW: f64 = 44.0;
const TICK_GAP: f64 = 40.0;
const LABEL_LETTERS: usize = 30;

/// A larger sample is drawn by this many evenly spaced order statistics.
pub const MAX_DOTS: usize = 400;

/// Maps a range of values onto a range of pixels.
#[derive(Clone, Copy)]
struct Scale {
    values: (f64, f64),
    pixels: (f64, f64),
}

impl Scale {
    fn at(self, value: f64) -> f64 {
        let share = (value - self.values.0) / (self.values.1 - self.values.0);
        ((self.pixels.0 + share * (self.pixels.1 - self.pixels.0)) * 10.0).round() / 10.0
    }

    /// Round values that cut the range into at most so many parts, each with its label.
    fn ticks(self, parts: u8) -> Vec<(f64, String)> {
        let (low, high) = self.values;
        let least = (high - low) / f64::from(parts);
        let power = 10f64.powf(least.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().map(|times| times * power).find(|step| *step >= least * 0.999);
        let step = step.unwrap_or(10.0 * power);
        let decimals = (-step.log10().floor()).max(0.0) as usize;
        let label = |value: f64| match value != 0.0 && !(1e-5..1e7).contains(&value.abs()) {
            true => format!("{value:.2e}"),
            false => format!("{value:.decimals$}"),
        };
        let values = (0..=parts).map(|index| ((low / step).ceil() + f64::from(index)) * step);
        values.take_while(|value| *value <= high + step / 1e6).map(|value| (self.at(value), label(value))).collect()
    }
}

/// In order, without missing or infinite values.
pub fn sorted(values: &[f64]) -> Vec<f64> {
    let mut finite: Vec<_> = values.iter().copied().filter(|value| value.is_finite()).collect();
    finite.sort_unstable_by(f64::total_cmp);
    finite
}

/// By linear interpolation, as numpy and R do by default. `sorted` is not empty.
fn quantile(sorted: &[f64], level: f64) -> f64 {
    let position = level * (sorted.len() - 1) as f64;
    let (below, above) = (sorted[position.floor() as usize], sorted[position.ceil() as usize]);
    below + (above - below) * position.fract()
}

/// One row for each sample: its values, with a box from quartile to quartile through the median.
pub fn groups(samples: &[Sample]) -> Option<Markup> {
    let rows: Vec<_> = samples.iter().map(|sample| (&sample.label, sorted(&sample.values))).collect();
    let low = rows.iter().filter_map(|(_, values)| values.first().copied()).reduce(f64::min)?;
    let high = rows.iter().filter_map(|(_, values)| values.last().copied()).reduce(f64::max)?;
    let margin = if high > low { (high - low) / 25.0 } else { low.abs().max(1.0) / 2.0 };
    let x = Scale { values: (low - margin, high + margin), pixels: (215.0, WIDTH - 25.0) };
    let bottom = ROW * rows.len() as f64 + 6.0;
    // Groups of one column are called `column[group]`, and the column then names the axis.
    let column = samples[0].label.split_once('[').map(|(column, _)| column);
    let column = column.filter(|column| samples.iter().all(|it| group_of(&it.label, column).is_some()));
    Some(html! {
        svg viewBox={ "0 0 " (WIDTH) " " (bottom + 42.0) } role="img" aria-label="The data by group" {
            (horizontal_axis(x, 0.0, bottom))
            text x=((x.pixels.0 + x.pixels.1) / 2.0) y=(bottom + 35.0) text-anchor="middle" { (column.unwrap_or_default()) }
            @for (index, (label, values)) in rows.iter().enumerate() {
                @let middle = ROW * (index as f64 + 0.5);
                text x="205" y=(middle - 2.0) text-anchor="end" { title { (label) } (shortened(column.and_then(|it| group_of(label, it)).unwrap_or(label))) }
                text x="205" y=(middle + 12.0) text-anchor="end" opacity="0.7" { "n = " (values.len()) }
                @if !values.is_empty() { (strip(values, x, middle)) }
            }
        }
    })
}

fn group_of<'a>(label: &'a str, column: &str) -> Option<&'a str> {
    label.strip_prefix(column)?.strip_prefix('[')?.strip_suffix(']')
}

fn strip(values: &[f64], x: Scale, middle: f64) -> Markup {
    let shown = values.len().min(MAX_DOTS);
    let dot = |index: usize| {
        let value = values[index * (values.len() - 1) / (shown - 1).max(1)];
        // Multiples of the golden ratio spread evenly, and the page stays the same from run to run.
        let jitter = (index as f64 * 0.618_034 + 0.5).fract() - 0.5;
        format!("M{} {:.1}h0", x.at(value), middle + jitter * 20.0)
    };
    let [lower, median, upper] = [0.25, 0.5, 0.75].map(|level| x.at(quantile(values, level)));
    let top = middle - 14.0;
    html! {
        path.dots d=((0..shown).map(dot).collect::<String>()) {}
        path.box d=(format!("M{lower} {top}H{upper}v28H{lower}zM{median} {top}v28")) {}
    }
}

/// The end of a label tells groups apart more often than its start.
fn shortened(label: &str) -> String {
    let extra = label.chars().count().saturating_sub(LABEL_LETTERS);
    if extra == 0 { label.into() } else { std::iter::once('…').chain(label.chars().skip(extra + 1)).collect() }
}

/// The share of p-values at or below each level: over all levels, and enlarged around `alpha`.
pub fn against_diagonal(pvalues: &[f64], alpha: f64) -> Markup {
    let order = sorted(pvalues);
    let share = |level: f64| order.partition_point(|value| *value <= level) as f64 / pvalues.len() as f64;
    let near = (2.0 * alpha).min(1.0);
    html! {
        svg viewBox={ "0 0 " (WIDTH) " 265" } role="img" aria-label="Simulated p-values against the diagonal" {
            (panel(&share, pvalues.len(), 1.0, 60.0))
            (panel(&share, pvalues.len(), near, 335.0))
            text transform="translate(12 115) rotate(-90)" text-anchor="middle" { "share of p-values at or below it" }
        }
    }
}

fn panel(share: &dyn Fn(f64) -> f64, studies: usize, reach: f64, left: f64) -> Markup {
    let x = Scale { values: (0.0, reach), pixels: (left, left + 205.0) };
    let chance = |level: f64| 1.96 * (level * (1.0 - level) / studies as f64).sqrt();
    let y = Scale { values: (0.0, share(reach).max(reach + chance(reach))), pixels: (220.0, 15.0) };
    let levels = (0..=200).map(|step| reach * f64::from(step) / 200.0);
    let point = |level: f64, share: f64| format!("{},{} ", x.at(level), y.at(share.clamp(0.0, 1.0)));
    let points: String = levels.clone().map(|level| point(level, share(level))).collect();
    let above = levels.clone().map(|level| point(level, level + chance(level)));
    let band: String = above.chain(levels.rev().map(|level| point(level, level - chance(level)))).collect();
    html! {
        @for (pixel, label) in y.ticks(5) {
            line.grid x1=(left) x2=(x.pixels.1) y1=(pixel) y2=(pixel) {}
            text x=(left - 6.0) y=(pixel + 4.0) text-anchor="end" { (label) }
        }
        (horizontal_axis(x, y.pixels.1, y.pixels.0))
        text x=(left + 102.0) y="257" text-anchor="middle" { "level" }
        polygon.band points=(band) {}
        line.diagonal x1=(left) y1=(y.at(0.0)) x2=(x.at(reach)) y2=(y.at(reach)) {}
        polyline.curve points=(points) {}
    }
}

fn horizontal_axis(x: Scale, top: f64, bottom: f64) -> Markup {
    html! {
        @for (pixel, label) in x.ticks(((x.pixels.1 - x.pixels.0) / TICK_GAP) as u8) {
            line.grid x1=(pixel) x2=(pixel) y1=(top) y2=(bottom) {}
            text x=(pixel) y=(bottom + 17.0) text-anchor="middle" { (label) }
        }
        line.axis x1=(x.pixels.0) x2=(x.pixels.1) y1=(bottom) y2=(bottom) {}
    }
}
