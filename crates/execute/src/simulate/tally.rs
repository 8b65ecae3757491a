//! Counts false claims. All counts are whole numbers, so the order of the studies cannot change a total.

use std::collections::BTreeMap;

use statproof_core::Span;
use statproof_numerics::hypothesis::{Proportion, binomial_test};
use statproof_numerics::{Alternative, Confidence, effect};

use super::survey::Findings;
use super::world::World;
use crate::ledger::{Claim, Guarantee, Ledger};
use crate::value::Value;

/// A whole study; one with a share of false discoveries counts for that share.
const WHOLE: u64 = 1 << 24;
/// Stated levels are kept in these parts of 1.
const LEVEL_PARTS: f64 = 1e6;
/// So many studies are always interpreted in full. They give the p-values for figures, and the power.
pub(super) const KEPT: u64 = 2000;

/// Claims that share an error rate: the nth belief or family at one place.
#[derive(Clone, Debug)]
struct Group {
    key: (Span, usize),
    guarantee: Guarantee,
    errors: u64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    pub studies: u64,
    /// Studies that stopped on data which a test cannot use. They claim nothing.
    pub void: u64,
    /// Studies in which something was concluded, rightly or not.
    pub concluding: u64,
    /// Studies in which a true claim was made at its level.
    pub hits: u64,
    /// Studies in which plain code would still report a discovery under Bonferroni's correction.
    pub corrected: u64,
    groups: Vec<Group>,
    /// Beliefs at a stated level are judged together: how often each level was the least of the false ones.
    stated: BTreeMap<u64, u64>,
    /// The least p-value of a false claim, by study.
    pub pvalues: Vec<(u64, f64)>,
}

/// An error rate, and the level that it should keep to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    pub guarantee: Guarantee,
    pub level: f64,
    pub rate: f64,
    pub errors: Proportion,
}

impl Tally {
    #[inline]
    fn add(&mut self, key: (Span, usize), guarantee: Guarantee, errors: u64) {
        match self.groups.iter_mut().find(|group| group.key == key) {
            Some(group) => group.errors += errors,
            None => self.groups.push(Group { key, guarantee, errors }),
        }
    }

    #[inline]
    fn keep(&mut self, study: u64, p: f64) {
        if study < KEPT && p.is_finite() {
            self.pvalues.push((study, p.min(1.0)));
        }
    }

    #[inline]
    pub fn count_claims(&mut self, study: u64, claims: &[Claim], world: &World, alpha: f64) {
        let is_true = |claim: &Claim| {
            let truth = claim.hypothesis.truth.get().unwrap_or_else(|| world.holds(&claim.hypothesis.statement));
            claim.hypothesis.truth.set(Some(truth));
            truth
        };
        let (mut least, mut least_stated, mut hit, mut previous) = (f64::INFINITY, f64::INFINITY, false, None);
        for group in claims.chunk_by(|_, next| next.joins) {
            let first = &group[0];
            let nth = previous.filter(|&(span, _)| span == first.span).map_or(0, |(_, nth): (_, usize)| nth + 1);
            previous = Some((first.span, nth));
            let is_stated = first.guarantee == Guarantee::Belief
                && first.is_constant
                && ((first.p * LEVEL_PARTS).round() / LEVEL_PARTS == first.p);
            let (mut made, mut wrong) = (0, 0);
            for claim in group {
                let (truth, is_made) = (is_true(claim), claim.p <= alpha || is_stated && claim.p < 1.0);
                (made, wrong, hit) =
                    (made + u64::from(is_made), wrong + u64::from(is_made && !truth), hit || is_made && truth);
                if !truth {
                    least = least.min(claim.p);
                    least_stated = least_stated.min(if is_stated { claim.p } else { f64::INFINITY });
                }
            }
            if !is_stated {
                let share = if first.guarantee == Guarantee::FalseDiscovery {
                    WHOLE * wrong / made.max(1)
                } else {
                    WHOLE * wrong.min(1)
                };
                self.add((first.span, nth), first.guarantee, share);
            }
        }
        if least_stated < 1.0 {
            *self.stated.entry((least_stated * LEVEL_PARTS).round() as u64).or_default() += 1;
        }
        self.hits += u64::from(hit);
        self.keep(study, least);
    }

    /// Plain code concludes by a threshold, by a correction's decisions, or by giving one p-value.
    pub fn count_discoveries(&mut self, study: u64, ledger: &Ledger, result: &Value, findings: &Findings, alpha: f64) {
        let counts = |test: u32| {
            ledger.history.get(test as usize).is_some_and(|performed| performed.counts(findings.has_main_tests))
        };
        let mut shown = ledger.shown.clone();
        result.for_each_pvalue(4, &mut |p, test| shown.push((p, test)));
        shown.retain(|&(_, test)| counts(test));
        let alone = shown.iter().all(|(_, test)| *test == shown[0].1);
        let shown: Vec<_> = shown.iter().filter(|_| alone).map(|&(p, test)| (p, alpha, test)).collect();
        let decided = [&ledger.decisions, &ledger.rejections, &shown]
            .into_iter()
            .find(|decisions| decisions.iter().any(|it| counts(it.2)));
        let Some(decisions) = decided else { return };
        let decisions = || decisions.iter().filter(|it| counts(it.2));
        self.concluding += 1;
        let family = findings.family.unwrap_or(1) as f64;
        self.corrected += u64::from(decisions().any(|&(p, ..)| p * family < alpha));
        self.add(
            Default::default(),
            Guarantee::Belief,
            WHOLE * u64::from(decisions().any(|&(p, threshold, _)| p < threshold.min(alpha))),
        );
        self.keep(study, decisions().map(|it| it.0).fold(f64::INFINITY, f64::min));
    }

    pub fn merge(mut self, other: Self) -> Self {
        (self.studies, self.void) = (self.studies + other.studies, self.void + other.void);
        (self.concluding, self.hits) = (self.concluding + other.concluding, self.hits + other.hits);
        other.groups.into_iter().for_each(|group| self.add(group.key, group.guarantee, group.errors));
        other.stated.into_iter().for_each(|(level, count)| *self.stated.entry(level).or_default() += count);
        self.corrected += other.corrected;
        self.pvalues.extend(other.pvalues);
        self.groups.sort_by_key(|group| group.key);
        self.pvalues.sort_by_key(|&(study, _)| study);
        self
    }

    /// At least one.
    pub fn estimates(&self, alpha: f64) -> Vec<Estimate> {
        let estimate = |guarantee, level, errors: u64| {
            let count = ((errors + WHOLE / 2) / WHOLE).min(self.studies);
            let rate = errors as f64 / WHOLE as f64 / self.studies as f64;
            Some(Estimate { guarantee, level, rate, errors: Proportion::new(count, self.studies).ok()? })
        };
        let stated = self.stated.iter().scan(0, |total, (&level, count)| {
            *total += count * WHOLE;
            estimate(Guarantee::Belief, if level == 0 { alpha } else { level as f64 / LEVEL_PARTS }, *total)
        });
        let found: Vec<_> = self
            .groups
            .iter()
            .filter_map(|group| estimate(group.guarantee, alpha, group.errors))
            .chain(stated)
            .collect();
        if found.is_empty() { estimate(Guarantee::Belief, alpha, 0).into_iter().collect() } else { found }
    }
}

impl Estimate {
    /// The chance of so many errors, were the rate the level times `allowance`.
    pub fn chance(&self, allowance: f64) -> f64 {
        binomial_test(self.errors, (self.level * allowance).min(1.0 - 1e-9), Alternative::Greater)
            .map_or(1.0, |result| result.p_value)
    }

    /// Clopper and Pearson's, at 95%.
    pub fn interval(&self) -> [f64; 2] {
        let interval =
            Confidence::new(0.95, Alternative::TwoSided).map(|it| effect::clopper_pearson(self.errors, it).interval);
        interval.map_or([0.0, 1.0], |interval| [interval.low, interval.high])
    }
}
