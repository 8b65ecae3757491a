//! When samples are disjoint, independent or paired.

use rustc_hash::FxHashMap;
use statproof_core::Word;

use super::samples::pairs;
use super::{Answer, Scope};
use crate::term::{Contents, Head, Term};

impl Scope<'_> {
    /// For two parts of one whole: whether they are sure to share no observation.
    pub fn are_disjoint(&self, a: Term, b: Term) -> Option<bool> {
        let t = self.theory.terms;
        let common = self.lineage(a).find(|&whole| self.lineage(b).any(|other| other == whole))?;
        let step = |part: Term| self.lineage(part).filter_map(|x| self.whole(x)).find(|&(whole, _)| whole == common);
        let (Some((_, x)), Some((_, y))) = (step(a), step(b)) else { return Some(false) };
        if let (Some(xs), Some(ys)) = (t.items(x), t.items(y)) {
            return Some(xs.iter().all(|at| !ys.contains(at)));
        }
        Some(self.share_no_position(common, x, y))
    }

    /// Whether two slices take different positions of anything as long as `whole`.
    fn share_no_position(&self, whole: Term, x: Term, y: Term) -> bool {
        let t = self.theory.terms;
        let (Some(first), Some(second)) = (self.extent(whole, x), self.extent(whole, y)) else { return false };
        let start = |slice: Term| if t.args(slice)[0] == Term::NOTHING { Some(0) } else { t.as_int(t.args(slice)[0]) };
        let interleaved = first.2 == second.2
            && matches!((start(x), start(y)), (Some(i @ 0..), Some(j @ 0..)) if i % first.2 != j % first.2);
        interleaved || self.proves(t.or(&[t.at_most(first.1, second.0), t.at_most(second.1, first.0)]))
    }

    /// Whether each group holds slices of the same paired samples, from rows that no other group has.
    pub(super) fn have_rows_of_their_own(&self, groups: &[Vec<Term>]) -> bool {
        let t = self.theory.terms;
        let mut cuts = Vec::new();
        for (group, samples) in groups.iter().enumerate() {
            for &sample in samples {
                let steps = self.lineage(sample).filter_map(|part| self.whole(part));
                let Some((whole, slice)) = steps.last().filter(|_| self.source(sample).is_ok()) else { return false };
                cuts.push((group, whole, slice));
            }
        }
        let Some(&(_, first, _)) = cuts.first() else { return false };
        let is_apart = |(at, a): (usize, &(usize, Term, Term))| {
            cuts[at + 1..].iter().all(|b| a.0 == b.0 || self.share_no_position(first, a.2, b.2))
        };
        cuts.iter().all(|cut| *t.head(cut.2) == Head::Slice && self.source(cut.1).is_ok())
            && self.stated(Word::Paired, first).any(|args| cuts.iter().all(|cut| args.contains(&cut.1)))
            && cuts.iter().enumerate().all(is_apart)
    }

    pub fn independent(&self, samples: &[Term]) -> Answer {
        let t = self.theory.terms;
        let answer =
            self.independent_as_given(&samples.iter().map(|&sample| self.unshifted(sample)).collect::<Vec<_>>());
        if answer != Answer::Open {
            return answer;
        }
        // What is computed from independent samples, each from its own, is independent.
        let own = |&sample: &Term| match self.pooled(sample) {
            Some(parts) => parts.to_vec(),
            None => t.itemwise_leaves(sample).into_iter().filter(|&leaf| !self.theory.is_fixed(leaf)).collect(),
        };
        let parts: Vec<Term> = samples.iter().flat_map(own).collect();
        if parts != samples && self.independent_as_given(&parts) == Answer::Yes { Answer::Yes } else { answer }
    }

    fn independent_as_given(&self, samples: &[Term]) -> Answer {
        let t = self.theory.terms;
        let mut by_root: FxHashMap<Term, Vec<Term>> = FxHashMap::default();
        for &sample in samples {
            by_root.entry(self.lineage(sample).last().unwrap_or(sample)).or_default().push(sample);
        }
        if by_root.values().any(|parts| pairs(parts).any(|[a, b]| self.are_disjoint(a, b) != Some(true))) {
            return Answer::No;
        }
        let mut roots: Vec<Term> = by_root.keys().copied().collect();
        roots.sort_unstable();
        if let Some(answer) = self.independent_rows(&roots) {
            return answer;
        }
        // Disjoint parts are independent only within a sample.
        let within_samples = by_root.iter().all(|(&root, parts)| parts.len() == 1 || self.source(root).is_ok());
        let stated_for = |samples: &[Term]| {
            let covers = |args: &[Term]| {
                let holder = |&x: &Term| self.lineage(x).find(|whole| args.contains(whole));
                samples.iter().all(|x| holder(x).is_some_and(|whole| within_samples || whole == *x))
            };
            self.lineage(samples[0]).flat_map(|whole| self.stated(Word::Independent, whole)).any(covers)
        };
        let is_one = by_root.len() == 1 && within_samples && samples.iter().all(|&x| t.pieces(x).is_none());
        if samples.is_empty()
            || is_one
            || stated_for(samples)
            || self.have_rows_of_their_own(&samples.iter().map(|&sample| vec![sample]).collect::<Vec<_>>())
            || within_samples && self.are_independent_members(&roots)
            || self.theory.rules.published_reading && pairs(samples).all(|pair| stated_for(&pair))
        {
            Answer::Yes
        } else if pairs(samples).any(|pair| self.stated_paired(&pair)) {
            Answer::No
        } else if samples.iter().any(|&x| t.has(x, Contents::OPAQUE) && self.source(x).is_err()) {
            Answer::Unknown
        } else {
            Answer::Open
        }
    }

    pub(super) fn stated_paired(&self, samples: &[Term]) -> bool {
        if self.paired_rows(samples) {
            return true;
        }
        let mut linked = vec![samples[0]];
        let mut next = 0;
        while let Some(&sample) = linked.get(next) {
            for args in self.stated(Word::Paired, sample) {
                if samples.iter().all(|x| args.contains(x)) {
                    return true;
                }
                // StatWhy's pairing is transitive.
                let new = args.iter().filter(|x| self.theory.rules.published_reading && !linked.contains(x));
                linked.extend(new.collect::<Vec<_>>());
            }
            next += 1;
        }
        let wholes: Option<Vec<(Term, Term)>> = samples.iter().map(|&x| self.whole(x)).collect();
        linked.len() > 1 && samples.iter().all(|x| linked.contains(x))
            || wholes.is_some_and(|wholes| {
                wholes.iter().all(|whole| whole.1 == wholes[0].1)
                    && self.stated_paired(&wholes.iter().map(|whole| whole.0).collect::<Vec<_>>())
            })
    }

    pub fn paired(&self, samples: &[Term]) -> Answer {
        let samples = &samples.iter().map(|&sample| self.unshifted(sample)).collect::<Vec<_>>()[..];
        if pairs(samples).any(|[a, b]| a == b) {
            Answer::No
        } else if samples.len() < 2 || self.stated_paired(samples) {
            Answer::Yes
        } else if pairs(samples).any(|pair| self.independent(&pair) == Answer::Yes) {
            Answer::No
        } else {
            Answer::Open
        }
    }
}
