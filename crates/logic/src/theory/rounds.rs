//! How many rounds a loop over levels has, where it leaves some out.

use super::Theory;
use crate::term::{Head, Rows, Tabular, Term};
use crate::trace::{Event, EventKind};

impl Theory<'_> {
    /// The rounds of its loops in which a test runs, as a sequence whose length is their number.
    pub fn rounds_of(&self, event: &Event) -> Term {
        let t = self.terms;
        let varies = |part: &Term| t.free_positions(*part).iter().any(|at| event.positions.contains(at));
        let guard = t.and(&self.fixed_part(event.path).into_iter().filter(varies).collect::<Vec<_>>());
        let round = t.when(guard, Term::NOTHING).unwrap_or(Term::NOTHING);
        t.tuple(&[event.positions.iter().rfold(round, |inner, &position| t.each(position, &[inner]))])
    }

    /// For each test in one loop: it runs at most once for each level, and not for one that it compares them with.
    pub(super) fn bounds_on_rounds(&self) -> Vec<Term> {
        let t = self.terms;
        let mut bounds = Vec::new();
        for event in &self.trace.history {
            let (EventKind::Test { test, .. }, &[position]) = (&event.kind, &event.positions[..]) else { continue };
            let (count, rounds) = (t.count(position), self.rounds_of(event));
            let (Head::Length, &[levels]) = t.view(count) else { continue };
            let mut all = count;
            let mut skipped = 0;
            if let Some(&[labels, order]) = t.as_tabular(Tabular::Levels, levels) {
                let (values, rows) = (t.placement(labels).values, t.placement(labels).rows);
                let mut rest = t.conjuncts(rows.condition);
                let guards = t.pieces(rounds).into_iter().flatten().flat_map(|round| t.conjuncts(round.guard));
                let is_skipped = |level: Term, guard: Term| {
                    let (Head::Not, &[same]) = t.view(guard) else { return false };
                    t.itemwise_leaves(same).into_iter().any(|own| {
                        matches!(t.view(own), (Head::Index, &[of, at]) if at == position && t.length(of) == count
                            && t.as_tabular(Tabular::Levels, of).is_some() && same == t.equal(own, level))
                    })
                };
                let guards: Vec<Term> = guards.collect();
                // A level that is tested occurs.
                if let Some(level) = t.samples(*test).iter().find_map(|&x| self.level_among(x, values, &rest)) {
                    let is_left_out = rest.extract_if(.., |part| *part == t.not(t.equal(values, level))).count() > 0;
                    skipped = i64::from(is_left_out || guards.iter().any(|&guard| is_skipped(level, guard)));
                }
                let wider = t.at_rows(values, Rows { condition: t.and(&rest), order: Term::NOTHING });
                all = t.length(t.tabular(Tabular::Levels, &[wider, order]));
            }
            let most = t.greatest(&[Term::ZERO, t.subtract(all, t.int(skipped))]);
            // With no round the level need not occur, and the bound holds all the same.
            bounds.extend([t.at_most(count, all), t.at_most(t.length(rounds), t.least(&[count, most]))]);
        }
        bounds.retain(|&bound| bound != Term::TRUE && self.is_fixed(bound));
        bounds.dedup();
        bounds
    }

    /// The constant level that a sample has, if its rows meet these conditions or differ from them only by it.
    fn level_among(&self, sample: Term, labels: Term, conditions: &[Term]) -> Option<Term> {
        let t = self.terms;
        let own = t.placement(sample).rows.condition;
        let level = t.pinned(own, labels).filter(|&level| t.free_positions(level).is_empty())?;
        let holds = |&part: &Term| part == t.not(t.equal(labels, level)) || t.conjuncts(own).contains(&part);
        conditions.iter().all(holds).then_some(level)
    }
}
