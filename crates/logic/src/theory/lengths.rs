//! What is said of each place of one list is said of each place of an equally long one.

use super::{Given, Theory};
use crate::term::{Contents, Head, Term};

impl Theory<'_> {
    /// Restates each p-value that is given for a run of places, for the places of the lists that it reads.
    pub(super) fn align_givens(&mut self) {
        let t = self.terms;
        let scope = self.before_data(Term::TRUE, self.trace.facts.len());
        let mut restated = Vec::new();
        for given in self.givens.iter().filter(|given| given.block == t.tuple(&[given.term])) {
            let &[position] = &t.free_positions(given.term)[..] else { continue };
            let reads = t.find(&[given.term, given.hypothesis], Contents::POSITION, |head| *head == Head::Index);
            let lists =
                reads.into_iter().map(|read| t.args(read)[0]).filter(|&list| matches!(t.head(list), Head::Symbol(_)));
            for own in lists.map(|list| t.make(Head::Position(0), &[t.length(list)])) {
                if own != position
                    && !t.depends_on(given.hypothesis, own)
                    && scope.proves(t.equal(t.count(own), t.count(position)))
                {
                    let [term, hypothesis] =
                        [given.term, given.hypothesis].map(|x| t.substitute(x, &[(position, own)]));
                    restated.push(Given { term, hypothesis, block: t.tuple(&[term]), ..given.clone() });
                }
            }
        }
        self.givens.extend(restated);
    }
}
