//! Draws fresh data for one column or sample.

use std::rc::Rc;

use statproof_core::SequenceKind;
use statproof_numerics::distribution::Continuous;
use statproof_numerics::hypothesis::Moments;
use statproof_numerics::random::{Distribution, Stream, shuffle};

use super::law::{Form, Law, NormalSummary, standard_normal};
use crate::value::{Items, Origin, Sequence, Source};

/// Of the z-test behind an outside p-value whose hypothesis is true.
const OUTSIDE_EFFECT: f64 = 6.0;

/// Rows with one of the first so many laws share it. Under a model, each row may have its own.
const MAX_SHARED_LAWS: usize = 64;

pub(super) struct Feed {
    pub source: Rc<Source>,
    /// The data of the file, or placeholders.
    pub template: Items,
    pub is_argument: bool,
    pub fill: Fill,
    /// For each row that depends on others: which shared normal draw it takes, and with what weight.
    pub links: Vec<Option<(usize, f64)>>,
    normal: Distribution,
}

pub(super) enum Fill {
    Keep,
    Shuffle,
    /// A whole normal sample, with the distribution of its variance.
    Summary(Law, Distribution),
    /// Runs of rows, each with its law or with none to keep the template's.
    Rows(Vec<(Law, Option<Distribution>)>, Vec<Option<usize>>),
    /// One p-value, and whether its hypothesis is true.
    PValue(bool),
}

impl Feed {
    pub fn new(source: Rc<Source>, template: Items, is_argument: bool) -> Self {
        Self { source, template, is_argument, fill: Fill::Keep, links: Vec::new(), normal: standard_normal() }
    }

    /// Gives each row its law. A missing value stays missing.
    pub fn follow(&mut self, laws: Vec<Option<Law>>) {
        let mut distinct: Vec<Law> = Vec::new();
        let mut of_row = Vec::new();
        for (row, law) in laws.into_iter().enumerate() {
            let law = law.filter(|_| self.template.get(row).is_some_and(|cell| !cell.is_missing()));
            of_row.push(law.map(|law| {
                distinct.iter().take(MAX_SHARED_LAWS).position(|known| *known == law).unwrap_or_else(|| {
                    distinct.push(law);
                    distinct.len() - 1
                })
            }));
        }
        let df = of_row.len() as f64 - 1.0;
        let is_plain = self.is_argument && self.links.is_empty() && of_row.iter().all(|law| *law == Some(0));
        self.fill = match &distinct[..] {
            [law]
                if is_plain
                    && law.form == Form::Normal
                    && let Ok(spread) = Distribution::gamma(df / 2.0, 2.0 * law.scale * law.scale / df) =>
            {
                Fill::Summary(Law::normal(law.location, law.scale / (df + 1.0).sqrt()), spread)
            }
            _ => Fill::Rows(distinct.into_iter().map(|law| (law.clone(), law.sampler())).collect(), of_row),
        };
    }

    fn linked_normal(&self, row: usize, stream: &mut Stream, shared: &[f64]) -> f64 {
        let own = self.normal.sample(stream);
        match self.links.get(row).copied().flatten() {
            Some((at, weight)) => weight * shared[at] + (1.0 - weight * weight).sqrt() * own,
            None => own,
        }
    }

    pub fn pvalue(&self, stream: &mut Stream, shared: &[f64]) -> f64 {
        let effect = if matches!(self.fill, Fill::PValue(true)) { OUTSIDE_EFFECT } else { 0.0 };
        Continuous::Normal.upper(self.linked_normal(0, stream, shared) + effect)
    }

    #[inline]
    pub fn summary(&self, stream: &mut Stream) -> Option<NormalSummary> {
        let Fill::Summary(of_mean, of_variance) = &self.fill else { return None };
        let (mean, variance) =
            (of_mean.location + of_mean.scale * self.normal.sample(stream), of_variance.sample(stream));
        Some(NormalSummary { moments: Moments { count: self.source.length, mean, variance }, seed: stream.word() })
    }

    pub fn draw(&self, kind: SequenceKind, stream: &mut Stream, shared: &[f64]) -> Sequence {
        let sequence = match &self.fill {
            _ if let Some(summary) = self.summary(stream) => Sequence::summarised(kind, summary),
            Fill::Rows(laws, of_row) => {
                let cell = |(row, law): (usize, &Option<usize>)| match law.map(|at| &laws[at]) {
                    None => self.template.get(row).and_then(|cell| cell.as_real()).unwrap_or(f64::NAN),
                    Some((law, Some(standard))) if self.links.is_empty() => {
                        law.location + law.scale * standard.sample(stream)
                    }
                    Some((law, _)) => law.at_normal(self.linked_normal(row, stream, shared)),
                };
                Sequence::new(kind, Items::Reals(of_row.iter().enumerate().map(cell).collect()))
            }
            Fill::Shuffle => {
                let mut order: Vec<usize> = (0..self.source.length).collect();
                shuffle(&mut order, stream);
                Sequence::new(kind, self.template.select(&order))
            }
            _ => Sequence::new(kind, self.template.clone()),
        };
        sequence.observed_at(Origin::whole(self.source.clone()))
    }
}
