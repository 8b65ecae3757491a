//! How large a sample is, and on what scale.

use statproof_catalogue::Scale;
use statproof_core::{Family, Word};

use super::{Answer, Scope};
use crate::term::{Contents, Head, Term};

/// A sample shorter than this is never `large_sample`.
pub(super) const LARGE: i64 = 30;

impl Scope<'_> {
    /// The number of observations.
    pub fn size(&self, sample: Term) -> Term {
        let t = self.theory.terms;
        match self.whole(sample) {
            Some((whole, Term::NOTHING)) => self.size(whole),
            Some((whole, part)) => match self.extent(whole, part) {
                Some((start, stop, 1)) => t.greatest(&[Term::ZERO, t.subtract(stop, start)]),
                None if t.items(part).is_some() => t.length(part),
                _ => t.length(sample),
            },
            None => t.length(sample),
        }
    }

    /// The first position, the one after the last, and the step of a slice that runs forward.
    pub(super) fn extent(&self, whole: Term, slice: Term) -> Option<(Term, Term, i64)> {
        let t = self.theory.terms;
        let (Head::Slice, &[start, stop, step]) = t.view(slice) else { return None };
        let step = if step == Term::NOTHING { 1 } else { t.as_int(step).filter(|&step| step > 0)? };
        let size = self.size(whole);
        let position = |at: Term, absent: Term| match at {
            Term::NOTHING => absent,
            _ => t.choose(t.less(at, Term::ZERO), t.greatest(&[Term::ZERO, t.add(size, at)]), t.least(&[at, size])),
        };
        Some((position(start, Term::ZERO), position(stop, size), step))
    }

    pub(super) fn large(&self, sample: Term) -> Answer {
        let t = self.theory.terms;
        let is_stated = |x: Term| {
            self.stated(Word::LargeSample, x).next().is_some() || self.stated_of_member(Word::LargeSample, x).is_some()
        };
        match (self.whole(sample), t.view(sample)) {
            _ if is_stated(sample) => Answer::Yes,
            _ if !self.allows(t.at_most(t.int(LARGE), self.size(sample))) => Answer::No,
            (Some((whole, Term::NOTHING)), _) => self.large(whole),
            _ if self.is_large_at_look(sample) => Answer::Yes,
            _ if t.has(sample, Contents::TABLE) && self.is_large_level(sample) => Answer::Yes,
            (_, (Head::Sum(_), _))
                if self.source(sample).is_ok() && self.varying(sample).iter().all(|part| is_stated(part.0)) =>
            {
                Answer::Yes
            }
            _ => Answer::Open,
        }
    }

    /// Whether a sample that is said to be large is known to be short.
    pub(super) fn is_short(&self, sample: Term) -> bool {
        !self.allows(self.theory.terms.at_most(self.theory.terms.int(LARGE), self.size(sample)))
    }

    /// The scale that is stated for a sample, if any is.
    pub fn scale(&self, sample: Term) -> Option<Scale> {
        let t = self.theory.terms;
        let own =
            self.lineage(sample).flat_map(|x| self.statements(x).chain(self.statements_over(x))).filter_map(|stated| {
                match t.head(stated) {
                    Head::Statement(Word::Nominal) => Some(Scale::Nominal),
                    Head::Statement(Word::Ordinal) => Some(Scale::Ordinal),
                    Head::Statement(Word::Interval) => Some(Scale::Interval),
                    Head::Statement(Word::Ratio) => Some(Scale::Ratio),
                    _ => None,
                }
            });
        own.min().or_else(|| match t.view(sample) {
            _ if let Some(parts) = self.pooled(sample) => parts.iter().filter_map(|&part| self.scale(part)).min(),
            (Head::Sum(_), parts) => parts.iter().filter_map(|&part| self.scale(part)).min(),
            _ => None,
        })
    }

    pub(super) fn on_scale(&self, sample: Term, needed: Scale) -> Answer {
        let categorical = self.source(sample).is_ok_and(|x| self.theory.terms.family(x).0 == Family::Categorical);
        match self.scale(sample) {
            Some(scale) if scale >= needed => Answer::Yes,
            Some(_) => Answer::No,
            None if needed == Scale::Ratio || categorical && needed > Scale::Nominal => Answer::Open,
            None => Answer::Yes,
        }
    }
}
