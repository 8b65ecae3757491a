//! What is assumed of every level of a column, said of the levels that tests pick, in whichever order they come.

use statproof_core::Word;

use super::Theory;
use super::samples::pairs;
use crate::term::{Contents, Head, Tabular, Term, Terms};
use crate::trace::{Basis, EventKind};

impl Theory<'_> {
    pub(super) fn assume_of_tested_levels(&mut self) {
        let (t, trace) = (self.terms, self.trace);
        let is_general =
            |term: Term| [Contents::STATEMENT, Contents::TABLE, Contents::POSITION].iter().all(|&x| t.has(term, x));
        for (at, fact) in
            trace.facts.iter().enumerate().filter(|(_, fact)| fact.basis != Basis::Derived && is_general(fact.term))
        {
            let mut instances = Vec::new();
            for (part, guard) in t.simplest_parts(fact.term, fact.guard) {
                // That each level is a sample says nothing of one that the data pick.
                if !matches!(t.head(part), Head::Statement(Word::Known | Word::Planned | Word::LargeSample)) {
                    continue;
                }
                let whole = t.tuple(&[part, guard]);
                let general = t.levels_in(whole);
                for event in trace.history.iter().filter(|_| !general.is_empty()) {
                    let EventKind::Test { test, .. } = event.kind else { continue };
                    let tested = t.tested_levels(t.samples(test), general[0]);
                    let ways: Vec<Vec<Term>> = match general[..] {
                        [_] if *t.head(t.args(general[0])[1]) != Head::Table(Tabular::PairMember) => {
                            tested.iter().map(|&level| vec![level]).collect()
                        }
                        // The samples of one test are of different levels, but in no known order.
                        [a, b] if t.are_a_pair(a, b) && t.substitute(whole, &[(a, b), (b, a)]) == whole => {
                            pairs(&tested).map(Vec::from).collect()
                        }
                        _ => Vec::new(),
                    };
                    let instance =
                        |way: Vec<Term>| t.substitute(whole, &general.iter().copied().zip(way).collect::<Vec<_>>());
                    instances.extend(ways.into_iter().map(instance).filter(|&instance| instance != whole));
                }
            }
            instances.sort_unstable();
            instances.dedup();
            instances.into_iter().for_each(|instance| self.assume(t.args(instance)[0], t.args(instance)[1], at));
        }
    }
}

impl Terms {
    fn simplest_parts(&self, term: Term, guard: Term) -> Vec<(Term, Term)> {
        let inner = |part: Term| match self.has(part, Contents::STATEMENT).then(|| self.guarded_parts(part)).flatten() {
            Some(pieces) => {
                pieces.iter().flat_map(|x| self.simplest_parts(x.value, self.and(&[guard, x.guard]))).collect()
            }
            None => vec![(part, guard)],
        };
        self.conjuncts(term).into_iter().flat_map(inner).collect()
    }

    /// The levels over which a statement ranges; none unless nothing else in it varies with them.
    fn levels_in(&self, statement: Term) -> Vec<Term> {
        let (mut levels, mut varies) = (Vec::new(), false);
        self.walk(&[statement], |part| match self.view(part) {
            (Head::Index, &[all, at])
                if self.as_tabular(Tabular::Levels, all).is_some() && self.ranges_over(at, all) =>
            {
                levels.push(part);
                false
            }
            (head, _) => {
                varies |= matches!(head, Head::Position(_));
                self.has(part, Contents::POSITION)
            }
        });
        if varies { Vec::new() } else { levels }
    }

    fn ranges_over(&self, at: Term, levels: Term) -> bool {
        let all = self.length(levels);
        match self.view(at) {
            (Head::Position(_), &[count]) => count == all,
            (Head::Table(Tabular::PairMember), &[pair, _]) => {
                *self.head(pair) == Head::Position(0)
                    && self.count(pair) == self.length(self.make(Head::Apply(crate::term::PAIRS.into()), &[all]))
            }
            _ => false,
        }
    }

    fn are_a_pair(&self, a: Term, b: Term) -> bool {
        let pair = |level: Term| self.as_tabular(Tabular::PairMember, self.args(level)[1]).map(|member| member[0]);
        self.args(a)[0] == self.args(b)[0] && pair(a).is_some() && pair(a) == pair(b)
    }

    /// The levels of these samples that are among those over which `general` ranges.
    fn tested_levels(&self, samples: &[Term], general: Term) -> Vec<Term> {
        let labels = self.placement(self.args(self.args(general)[0])[0]);
        let level = |&sample: &Term| {
            let rows = self.placement(sample).rows;
            self.pinned(rows.condition, labels.values).filter(|_| self.narrows(rows, labels.rows))
        };
        let mut levels: Vec<Term> = samples.iter().filter_map(level).collect();
        levels.sort_unstable();
        levels.dedup();
        levels
    }
}
