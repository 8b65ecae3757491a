//! What is stated of all the samples in a list or a mapping of unknown length, said of some of them.

use statproof_core::Word;

use super::Scope;
use super::samples::pairs;
use crate::term::{A_PAIR, Contents, Head, PAIRS, Sort, Tabular, Term};

impl Scope<'_> {
    /// The statements with this word about each member of some list, said of this sample if it is a member.
    pub(super) fn stated_of_member(&self, word: Word, sample: Term) -> Option<Term> {
        let t = self.theory.terms;
        matches!(t.head(sample), Head::Index | Head::Table(Tabular::Column)).then_some(())?;
        let general = self.theory.stated.iter().filter(|x| *t.head(x.term) == Head::Statement(word));
        general.filter(|x| t.has(x.term, Contents::POSITION) && x.guard == Term::TRUE && self.admits(x)).find_map(|x| {
            let (general, own) = self.place_among(t.args(x.term)[0], sample)?;
            let position = t.free_positions(general);
            let statement = t.substitute(x.term, &[(general, own)]);
            let is_settled = t
                .free_positions(t.substitute(x.term, &[(general, t.text(""))]))
                .iter()
                .all(|at| !position.contains(at));
            (is_settled && t.args(x.term).len() < 3).then_some(statement)
        })
    }

    /// For any member of a list and one of them: what tells the members apart, and what that is for this one.
    fn place_among(&self, any: Term, sample: Term) -> Option<(Term, Term)> {
        let t = self.theory.terms;
        let ((head, &[whole, general]), (same, &[own_whole, own])) = (t.view(any), t.view(sample)) else { return None };
        (head == same && whole == own_whole && self.theory.is_fixed(own)).then_some(())?;
        let is_member = match (head, t.view(general)) {
            (Head::Index, (Head::Position(_), &[count])) if !t.mentions(whole, general) && count == t.length(whole) => {
                // A position past the end fails, and one below 0 would count from there.
                t.sort(own) == Sort::Int && (self.pair_of(own).is_some() || self.proves(t.at_most(Term::ZERO, own)))
            }
            (Head::Table(Tabular::Column), (Head::Index, &[names, at])) => {
                names == t.tabular(Tabular::Names, &[whole])
                    && matches!(t.view(at), (Head::Position(_), &[count]) if count == t.length(names))
                    && (t.as_text(own).is_some() || matches!(t.view(own), (Head::Index, &[all, _]) if all == names))
            }
            _ => false,
        };
        is_member.then_some((general, own))
    }

    /// The pair of which this is the position of one member.
    fn pair_of(&self, position: Term) -> Option<Term> {
        let t = self.theory.terms;
        let pair = t.as_tabular(Tabular::PairMember, position)?[0];
        let mut makers = t.find(&[pair], Contents::VARIABLE, |head| matches!(head, Head::Apply(_))).into_iter();
        makers.any(|x| matches!(t.head(x), Head::Apply(name) if name == PAIRS || name == A_PAIR)).then_some(pair)
    }

    /// Whether these are different members of a list whose members are stated to be independent.
    pub(super) fn are_independent_members(&self, samples: &[Term]) -> bool {
        let t = self.theory.terms;
        let any_member = |all: Term| match t.pieces(all).as_deref() {
            Some([only]) if only.guard == Term::TRUE => Some(only.value),
            None if matches!(t.head(all), Head::Symbol(_)) => {
                Some(t.make(Head::Index, &[all, t.make(Head::Position(0), &[t.length(all)])]))
            }
            _ => None,
        };
        let covers = |any: Term| {
            let places: Option<Vec<Term>> = samples.iter().map(|&x| Some(self.place_among(any, x)?.1)).collect();
            places.is_some_and(|places| pairs(&places).all(|[a, b]| self.differ(a, b)))
        };
        let lists = self.theory.stated.iter().filter(|x| *t.head(x.term) == Head::Statement(Word::Independent));
        lists
            .filter(|x| t.args(x.term).len() == 1 && self.admits(x))
            .filter_map(|x| any_member(t.args(x.term)[0]))
            .any(covers)
    }

    /// Whether two positions, or two keys, are sure to differ.
    fn differ(&self, a: Term, b: Term) -> bool {
        let t = self.theory.terms;
        match (t.view(a), t.view(b)) {
            ((Head::Index, &[names, i]), (Head::Index, &[same, j]))
                if names == same && t.as_tabular(Tabular::Names, names).is_some() =>
            {
                let is_position = |at: Term| self.pair_of(at).is_some() || self.proves(t.at_most(Term::ZERO, at));
                is_position(i) && is_position(j) && self.differ(i, j)
            }
            _ if self.pair_of(a).is_some() && self.pair_of(a) == self.pair_of(b) => a != b,
            _ => self.proves(t.not(t.equal(a, b))),
        }
    }
}
