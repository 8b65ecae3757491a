//! What the tests of a pilot run make of each feed.

use std::rc::Rc;

use statproof_catalogue::{Design, Subject};

use super::bench::Bench;
use super::feed::{Feed, Fill};
use super::law::Law;
use super::plan::{Observed, Tested};
use crate::library::{mean, variance};
use crate::value::{Items, Population, Value};

/// A column with no more values than this holds categories.
const MAX_CATEGORIES: usize = 10;

/// Each list has an entry for each feed.
pub(super) struct Usage {
    /// Whether its values can reach a test.
    pub is_tested: Vec<bool>,
    /// The first of the feeds that tests compare it with, directly or through others.
    leaders: Vec<usize>,
    /// For a leader, the value that the first test of one sample holds its feeds against.
    nulls: Vec<Option<f64>>,
    /// Where it is not known what some test takes: the feed that all are drawn like, if there is one.
    untraced: Option<Option<usize>>,
}

impl Usage {
    pub fn of(bench: &Bench, observed: &Observed) -> Self {
        let feeds = &bench.feeds;
        let taken = |test: &Tested| test.origins.iter().filter_map(|it| bench.feed_of(&it.source)).collect::<Vec<_>>();
        let takes_any = observed.tests.iter().any(|test| test.untraced);
        let mut is_tested: Vec<bool> =
            feeds.iter().map(|feed| feed.is_argument || takes_any && is_measured(feed)).collect();
        observed.tests.iter().flat_map(taken).for_each(|at| is_tested[at] = true);

        let is_main = |test: &&Tested| {
            !matches!(test.test.subject, Subject::Outside(_) | Subject::Correlation | Subject::Dependence)
        };
        let tests = || observed.tests.iter().filter(is_main);
        let leaders = leaders(feeds.len(), tests().map(taken));
        let (mut nulls, mut of_all) = (vec![None; feeds.len()], None);
        for test in tests().filter(|test| test.test.design == Design::OneSample) {
            if test.untraced {
                of_all = Some(test.null);
                break;
            }
            taken(test).into_iter().for_each(|at| _ = nulls[leaders[at]].get_or_insert(test.null));
        }
        nulls.iter_mut().for_each(|null| *null = null.or(of_all));
        let first = || (0..feeds.len()).find(|&at| is_tested[at] && !is_categorical(&feeds[at]));
        let untraced = tests().any(|test| test.untraced).then(first);
        Self { is_tested, leaders, nulls, untraced }
    }

    /// The population of each row that is drawn. Data of no stated population have one of their own.
    pub fn populations(&self, feeds: &[Feed], at: usize) -> Vec<Option<Rc<Population>>> {
        let feed = &feeds[at];
        if matches!(feed.fill, Fill::PValue(_)) || feed.template.iter().any(|cell| matches!(cell, Value::Text(_))) {
            return Vec::new();
        }
        let own = (self.is_tested[at] && !is_categorical(feed))
            .then(|| Rc::new(Population::unknown(&feed.source.name, false)));
        let marks = feed.source.populations.borrow();
        (0..feed.source.length).map(|row| marks.get(row).cloned().flatten().or(own.clone())).collect()
    }

    /// A normal law like the column's data. Columns that are compared share one, and one that is tested against a
    /// value has that mean.
    pub fn null_law(&self, feeds: &[Feed], at: usize) -> Law {
        let (leader, untraced) = (self.leaders[at], self.untraced.is_some());
        let model = &feeds[self.untraced.map_or(leader, |first| first.unwrap_or(at))];
        let values: Vec<f64> =
            model.template.iter().filter_map(|cell| cell.as_real()).filter(|x| x.is_finite()).collect();
        let deviation = Some(variance(&values, 1.0).sqrt())
            .filter(|it| *it > 0.0 && it.is_finite() && !model.source.invented)
            .unwrap_or(1.0);
        match self.nulls[leader] {
            Some(null) if !untraced || model.is_argument || null != 0.0 => Law::normal(null, deviation),
            // What is computed from the data may be a logarithm.
            _ if untraced => Law::normal(mean(&values).max(8.0 * deviation), deviation),
            _ => Law::normal(if model.source.invented { 0.0 } else { mean(&values) }, deviation),
        }
    }
}

/// For each of so many positions, the least that the groups join it to.
fn leaders(count: usize, groups: impl Iterator<Item = Vec<usize>>) -> Vec<usize> {
    fn root(earlier: &mut [usize], mut at: usize) -> usize {
        while earlier[at] != at {
            earlier[at] = earlier[earlier[at]];
            at = earlier[at];
        }
        at
    }
    let mut earlier: Vec<usize> = (0..count).collect();
    for group in groups {
        for pair in group.windows(2) {
            let (a, b) = (root(&mut earlier, pair[0]), root(&mut earlier, pair[1]));
            earlier[a.max(b)] = a.min(b);
        }
    }
    (0..count).map(|at| root(&mut earlier, at)).collect()
}

fn is_measured(feed: &Feed) -> bool {
    feed.source.invented && matches!(feed.template, Items::Reals(_))
        || feed.template.iter().any(|cell| cell.as_real().is_some_and(|x| x.fract().abs() > 0.0))
}

fn is_categorical(feed: &Feed) -> bool {
    let mut levels: Vec<f64> = Vec::new();
    for x in feed.template.iter().filter_map(|cell| cell.as_real()).filter(|x| !x.is_nan()) {
        levels.extend((!levels.contains(&x)).then_some(x));
        if levels.len() > MAX_CATEGORIES || x.fract() != 0.0 {
            return false;
        }
    }
    !feed.is_argument && levels.len() * 2 <= feed.source.length
}
