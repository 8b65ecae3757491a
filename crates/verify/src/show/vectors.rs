//! The forms that are written otherwise where every value is a vector.

use statproof_logic::term::{DROP_MISSING, Head, Sort, Term};

use super::{Level, Writer};
use crate::evaluate::COUNTED_FROM_ONE;

impl Writer<'_> {
    pub(super) fn as_vector(self, term: Term) -> Option<(Level, String)> {
        let t = self.context.t;
        let from_one = |at: Term, level| self.at(t.add(at, Term::ONE), level);
        Some(match t.view(term) {
            (Head::Index, &[whole, at]) => {
                let position = match t.view(at) {
                    (Head::Slice, &[Term::ONE, Term::NOTHING, Term::NOTHING]) => "-1".to_owned(),
                    (Head::Slice, &[start, stop, step]) if stop != Term::NOTHING => {
                        let first = from_one(if start == Term::NOTHING { Term::ZERO } else { start }, Level::Atom);
                        match step {
                            Term::NOTHING => format!("{first}:{}", self.at(stop, Level::Atom)),
                            _ => format!("seq({first}, {})", self.joined(&[stop, step], ", ", Level::Choice)),
                        }
                    }
                    (Head::Sequence(_), all) if all.iter().all(|&it| t.sort(it) == Sort::Int) => {
                        self.call("c", &all.iter().map(|&it| t.add(it, Term::ONE)).collect::<Vec<_>>()).1
                    }
                    _ if t.sort(at) == Sort::Int && !matches!(t.head(whole), Head::Apply(_)) => {
                        from_one(at, Level::Choice)
                    }
                    _ => return None,
                };
                (Level::Atom, format!("{}[{position}]", self.at(whole, Level::Atom)))
            }
            (Head::Apply(name), &[whole]) if name == COUNTED_FROM_ONE || name == statproof_logic::term::TALLY => {
                self.write(whole)
            }
            (Head::Apply(name), &[whole]) if name == DROP_MISSING => self.call("na.omit", &[whole]),
            (Head::If, parts) => self.call("ifelse", parts),
            _ => return None,
        })
    }
}
