//! The term that stands for one test of some samples.

use statproof_catalogue::{Tail, Test};

use super::{Contents, Head, Term, Terms};

/// What tells one test of a catalogue entry from another.
#[derive(Clone, Copy, Debug)]
pub struct TestParts {
    /// A tuple.
    pub samples: Term,
    pub null: Term,
    /// The level of a quantile, or the name of a model's term.
    pub level: Term,
    /// A tuple.
    pub options: Term,
    /// A tuple where the call names them, else `Nothing`.
    pub populations: Term,
}

impl Terms {
    /// The parts of a test of these samples that is given nothing else.
    pub fn plain_parts(&self, samples: &[Term]) -> TestParts {
        let nothing = Term::NOTHING;
        TestParts {
            samples: self.tuple(samples),
            null: nothing,
            level: nothing,
            options: self.tuple(&[]),
            populations: nothing,
        }
    }

    pub fn test(
        &self,
        entry: &'static Test,
        TestParts { samples, null, level, options, populations }: TestParts,
    ) -> Term {
        self.make(Head::Test(entry), &[samples, null, level, options, populations])
    }

    pub fn parts_of(&self, test: Term) -> TestParts {
        let &[samples, null, level, options, populations] = self.args(test) else {
            panic!("only a test has these parts")
        };
        TestParts { samples, null, level, options, populations }
    }

    /// The same test of another null value.
    pub fn with_null(&self, test: Term, null: Term) -> Term {
        self.test(self.entry(test), TestParts { null, ..self.parts_of(test) })
    }

    /// The catalogue entry of a `Test` term.
    pub fn entry(&self, test: Term) -> &'static Test {
        let Head::Test(entry) = self.head(test) else { panic!("only a test has an entry") };
        entry
    }

    pub fn samples(&self, test: Term) -> &[Term] {
        self.args(self.args(test)[0])
    }

    pub fn p_value(&self, test: Term, tail: Tail, comparison: usize) -> Term {
        self.make(Head::PValue(tail, comparison as u32), &[test])
    }

    /// The tests whose outputs occur in these terms.
    pub fn tests_in(&self, roots: &[Term]) -> Vec<Term> {
        self.find(roots, Contents::TEST, |head| matches!(head, Head::Test(_)))
    }
}
