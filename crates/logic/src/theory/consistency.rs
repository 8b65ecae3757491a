//! Finds assumptions that cannot hold together: they would prove anything.

use rustc_hash::FxHashSet;
use statproof_core::Word;

use super::samples::pairs;
use super::{Answer, Scope, Theory};
use crate::arithmetic::{Satisfiable, satisfiable};
use crate::term::{Head, Term};

/// A statement that the other assumptions rule out.
#[derive(Clone, Debug)]
pub struct Contradiction {
    pub term: Term,
    pub fact: usize,
}

impl Theory<'_> {
    pub fn contradiction(&self) -> Option<Contradiction> {
        let t = self.terms;
        let mut cleared = FxHashSet::default();
        // The last fact to blame is the one that a reader meets last.
        for plain in self.plain.iter().rev() {
            let guard = self.trace.facts[plain.fact].guard;
            if guard == Term::TRUE && cleared.contains(&plain.term) {
                continue;
            }
            let related = self.at(guard, self.trace.facts.len()).with_facts(&[plain.term]);
            if satisfiable(t, &related) != Satisfiable::No {
                cleared.extend(related);
            } else if guard == Term::TRUE || self.at(guard, plain.fact).allows(Term::TRUE) {
                return Some(Contradiction { term: plain.term, fact: plain.fact });
            }
        }
        let impossible = self.stated.iter().find(|stated| {
            let scope = self.before_data(stated.guard, self.trace.facts.len());
            scope.rules_out(stated.term) && scope.allows(Term::TRUE)
        });
        impossible.map(|stated| Contradiction { term: stated.term, fact: stated.fact })
    }
}

impl Scope<'_> {
    fn rules_out(&self, statement: Term) -> bool {
        let t = self.theory.terms;
        match t.view(statement) {
            _ if let Some(hypothesis) = t.possibility(statement) => !self.allows(hypothesis),
            (Head::Not, &[denied]) => self.establish(denied) == Answer::Yes,
            (Head::Statement(Word::Independent), samples) => self.independent(samples) == Answer::No,
            (Head::Statement(Word::Paired), samples) => {
                let sizes: Vec<Term> = samples.iter().map(|&x| t.equal(self.size(samples[0]), self.size(x))).collect();
                let is_stated = |[a, b]: [Term; 2]| self.stated(Word::Independent, a).any(|args| args.contains(&b));
                pairs(samples).any(is_stated) || !self.allows(t.and(&sizes))
            }
            (Head::Statement(Word::LargeSample), &[sample]) => self.is_short(sample),
            _ => false,
        }
    }
}
