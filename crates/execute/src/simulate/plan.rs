//! Decides how each column and sample is drawn, from what pilot runs have shown of the unit.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use statproof_catalogue::Test;

use super::bench::Bench;
use super::feed::{Feed, Fill};
use super::law::Law;
use super::scenarios::Scenario;
use super::usage::Usage;
use crate::ledger::{Fact, OUTSIDE, Subjects};
use crate::value::{Origin, Population, Source};

/// Of observations on the same unit.
const UNIT_CORRELATION: f64 = 0.5;

/// What pilot runs have shown.
#[derive(Default)]
pub(super) struct Observed {
    pub facts: Vec<Fact>,
    pub tests: Vec<Tested>,
}

pub(super) struct Tested {
    pub test: &'static Test,
    pub origins: Vec<Origin>,
    /// Whether some sample was computed, so that it is not known which columns it comes from.
    pub untraced: bool,
    pub null: f64,
}

impl Bench<'_> {
    fn subject_feed(&self, subject: &Subjects) -> Option<usize> {
        match subject {
            Subjects::Rows(origin) => self.feed_of(&origin.source),
            Subjects::PValue(id) => id.checked_sub(OUTSIDE).map(|feed| feed as usize),
        }
    }

    /// Where nothing is `stated` about the populations, no test has an effect to find.
    pub fn plan(&mut self, observed: &Observed, scenario: &Scenario, stated: bool) {
        self.link(observed, scenario);
        let usage = Usage::of(self, observed);
        let mut outside = FxHashMap::default();
        for fact in &observed.facts {
            if let Fact::PValue(id, hypothesis) = fact {
                outside.entry(*id).or_insert(hypothesis);
            }
        }
        for at in 0..self.feeds.len() {
            let feed = &self.feeds[at];
            let populations = usage.populations(&self.feeds, at);
            let mut known = FxHashMap::default();
            let mut law = |population: &Rc<Population>| {
                let new =
                    || if stated { scenario.world.law(population) } else { Some(usage.null_law(&self.feeds, at)) };
                known.entry(Rc::as_ptr(population)).or_insert_with(new).clone()
            };
            let laws: Vec<Option<Law>> =
                populations.iter().map(|population| population.as_ref().and_then(&mut law)).collect();
            match (&feed.fill, outside.get(&(OUTSIDE + at as u32))) {
                (Fill::PValue(_), Some(hypothesis)) => {
                    self.feeds[at].fill = Fill::PValue(scenario.world.holds(hypothesis))
                }
                (Fill::PValue(_), _) => {}
                _ if laws.iter().any(Option::is_some) => self.feeds[at].follow(laws),
                _ if usage.is_tested[at] => self.feeds[at].fill = Fill::Shuffle,
                _ => {}
            }
        }
    }

    /// Whether drawing makes these `sampled` true: each is of given data, at the rows that an earlier run had.
    pub fn can_sample(&self, facts: &[Fact], earlier: &[Fact]) -> bool {
        let sampled = |facts: &[Fact]| {
            facts
                .iter()
                .filter_map(|fact| if let Fact::Sampled(rows) = fact { Some(rows.clone()) } else { None })
                .collect::<Vec<_>>()
        };
        let (now, before) = (sampled(facts), sampled(earlier));
        let rows = |origin: &Origin| origin.rows().collect::<std::collections::BTreeSet<_>>();
        now.iter().all(|origin| self.feed_of(&origin.source).is_some())
            && (now.len() != before.len() || now.iter().zip(&before).all(|(now, before)| rows(now) == rows(before)))
    }

    /// Feeds of which no two are said to be independent or paired.
    pub fn loose_feeds(&self, observed: &Observed) -> Vec<usize> {
        let groups: Vec<Vec<usize>> = (observed.facts.iter())
            .map(|fact| match fact {
                Fact::Independent(subjects) => subjects.iter().filter_map(|it| self.subject_feed(it)).collect(),
                Fact::Paired(origins) => origins.iter().filter_map(|it| self.feed_of(&it.source)).collect(),
                _ => Vec::new(),
            })
            .collect();
        let is_paired = |at: &usize| {
            observed
                .facts
                .iter()
                .zip(&groups)
                .any(|(fact, group)| matches!(fact, Fact::Paired(_)) && group.contains(at))
        };
        let free = |a: usize, b: usize| !groups.iter().any(|group| group.contains(&a) && group.contains(&b));
        let arguments: Vec<usize> =
            (0..self.feeds.len()).filter(|at| self.feeds[*at].is_argument && !is_paired(at)).collect();
        let grown = |&first: &usize| {
            arguments.iter().fold(vec![first], |mut set, &next| {
                set.extend((next > first && set.iter().all(|&known| free(known, next))).then_some(next));
                set
            })
        };
        arguments.iter().map(grown).find(|set| set.len() > 1).unwrap_or_default()
    }

    /// The drawn columns of one table, where nothing is said or tested of how they depend on one another.
    pub fn outcomes(&self, observed: &Observed) -> Vec<Origin> {
        let are_several = |sources: Vec<Option<usize>>| sources.iter().any(|it| it.is_none() || *it != sources[0]);
        let feeds = |origins: &[Origin]| origins.iter().map(|it| self.feed_of(&it.source)).collect();
        let is_tied = observed.tests.iter().any(|test| test.untraced || are_several(feeds(&test.origins)))
            || observed.facts.iter().any(|fact| match fact {
                Fact::Independent(subjects) => are_several(subjects.iter().map(|it| self.subject_feed(it)).collect()),
                Fact::Paired(origins) => are_several(feeds(origins)),
                _ => false,
            });
        let predictors = observed.facts.iter().flat_map(|fact| match fact {
            Fact::Model { predictors, .. } => &predictors[..],
            _ => &[],
        });
        let predictors: FxHashSet<_> = predictors.map(|it| Rc::as_ptr(&it.source)).collect();
        let predicts = |feed: &Feed| predictors.contains(&Rc::as_ptr(&feed.source));
        let is_outcome =
            |feed: &&Feed| !feed.is_argument && !feed.source.populations.borrow().is_empty() && !predicts(feed);
        let all: Vec<&Feed> = self.feeds.iter().filter(is_outcome).filter(|_| !is_tied).collect();
        let tables = all.chunk_by(|a, b| Rc::ptr_eq(&a.source.neighbours, &b.source.neighbours));
        let widest = tables.filter(|columns| columns.len() > 1).max_by_key(|columns| columns.len());
        widest.unwrap_or_default().iter().map(|feed| Origin::whole(feed.source.clone())).collect()
    }

    fn link(&mut self, observed: &Observed, scenario: &Scenario) {
        self.feeds.iter_mut().for_each(|feed| feed.links.clear());
        self.shared.clear();
        // A row keeps its first link, and a model says more of its rows than that some are paired.
        for fact in &observed.facts {
            if let Fact::Model { subjects: Some(ids), .. } = fact {
                self.link_units(ids);
            }
        }
        for fact in &observed.facts {
            match fact {
                Fact::Paired(origins) => self.link_rows(origins, scenario.world.correlation()),
                // Pairs are independent by assumption, so each is a whole unit.
                Fact::Unit(ids) if !observed.facts.iter().any(|fact| matches!(fact, Fact::Paired(_))) => {
                    self.link_units(ids)
                }
                _ => {}
            }
        }
        if scenario.outcomes != 0.0 {
            self.link_rows(&self.outcomes(observed), scenario.outcomes);
        }
        if scenario.coupling != 0.0 {
            let whole = |at: usize| Origin::whole(self.feeds[at].source.clone());
            self.link_rows(&self.loose_feeds(observed).into_iter().map(whole).collect::<Vec<_>>(), scenario.coupling);
        }
    }

    /// The samples' first rows share one draw, their second rows another, and so on.
    fn link_rows(&mut self, origins: &[Origin], correlation: f64) {
        let earlier = |origin: &Origin| *self.feeds[self.feed_of(&origin.source)?].links.get(origin.rows().next()?)?;
        let start = origins.iter().find_map(earlier).map_or(self.shared.len(), |(at, _)| at);
        for (nth, origin) in origins.iter().enumerate() {
            let weight = correlation.abs().sqrt() * if correlation < 0.0 && nth % 2 == 1 { -1.0 } else { 1.0 };
            for (at, row) in origin.rows().enumerate() {
                self.link_row(&origin.source, row, start + at, weight);
            }
        }
    }

    fn link_units(&mut self, ids: &Origin) {
        let Some(column) = self.feed_of(&ids.source).map(|at| self.feeds[at].template.clone()) else { return };
        let units = crate::value::split(&crate::value::Sequence::new(statproof_core::SequenceKind::Array, column))
            .unwrap_or_default();
        let sources: Vec<_> = self
            .feeds
            .iter()
            .map(|it| it.source.clone())
            .filter(|it| Rc::ptr_eq(&it.neighbours, &ids.source.neighbours))
            .collect();
        for source in &sources {
            let start = self.shared.len();
            for (at, (_, rows)) in units.iter().enumerate() {
                rows.iter().for_each(|&row| self.link_row(source, row, start + at, UNIT_CORRELATION.sqrt()));
            }
        }
    }

    fn link_row(&mut self, source: &Rc<Source>, row: usize, shared: usize, weight: f64) {
        let Some(feed) = self.feed_of(source) else { return };
        self.feeds[feed].links.resize(source.length, None);
        self.feeds[feed].links[row].get_or_insert((shared, weight));
        self.shared.resize(self.shared.len().max(shared + 1), 0.0);
    }
}
