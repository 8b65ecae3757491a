//! The samples behind counts, tables and lists that the program makes by hand.

use statproof_catalogue::{CHI2_CONTINGENCY, FISHER_EXACT, FISHER_PROPORTIONS, PROPORTIONS_CHISQUARE, Test};
use statproof_logic::term::{AS_LIST, Contents, Fold, Head, Tabular, Term};

use super::Evaluator;

impl Evaluator<'_> {
    /// The sample of which these are the sum and the length; failing that, the pair of them.
    pub(super) fn counted(&self, successes: Term, trials: Term) -> Term {
        self.counted_alike(self.as_choice_by_row(self.summed_and_measured(successes, trials)))
    }

    fn summed_and_measured(&self, successes: Term, trials: Term) -> Term {
        let t = self.t;
        let whole = |sample: Term| {
            let position = t.make(Head::Position(0), &[t.length(sample)]);
            let item = t.make(Head::Index, &[sample, position]);
            let tallies = [t.truth(item), t.equal(item, Term::ONE)].map(|is_one| {
                let by_item = [t.when(is_one, Term::ONE).unwrap_or(Term::ONE), is_one]
                    .map(|x| t.fold(Fold::Sum, t.tuple(&[t.each(position, &[x])])));
                by_item.contains(&successes)
            });
            let is_counted = |list: Term| successes == self.apply("method.count", &[list, Term::ONE]);
            if tallies.contains(&true) || [sample, self.apply(AS_LIST, &[sample])].into_iter().any(is_counted) {
                return true;
            }
            let sum = t.fold(Fold::Sum, sample);
            // The tests that take counts need observations of 0 and 1, for which these all agree.
            let counts =
                [sum, t.fold(Fold::Sum, t.equal(sample, Term::ONE)), self.apply("numpy.count_nonzero", &[sample])];
            counts.iter().any(|&count| [count, t.floor(count), t.negate(t.floor(t.negate(count)))].contains(&successes))
        };
        let measured = t.args(trials).first().copied().filter(|_| *t.head(trials) == Head::Length);
        let is_that_long = |&part: &Term| {
            self.filled_size(part).is_some_and(|size| [size, t.greatest(&[Term::ZERO, size])].contains(&trials))
        };
        let slices = t.find(&[successes], Contents::VARIABLE, |head| *head == Head::Index).into_iter();
        (measured.into_iter().chain(slices.filter(is_that_long)))
            .find(|&sample| whole(sample))
            .or_else(|| self.summed_column(successes, trials))
            .or_else(|| self.typed_in_counts(t.tuple(&[successes, trials]), false))
            .unwrap_or_else(|| t.tuple(&[successes, trials]))
    }

    /// Where a table holds the successes and failures of each sample in a row or in a column: the test that compares
    /// their proportions, and the samples in the order in which it takes them.
    pub(super) fn tabulated(&self, entry: &Test, given: &[Term]) -> Option<(&'static Test, Vec<Term>)> {
        let t = self.t;
        let tests = [(&CHI2_CONTINGENCY, &PROPORTIONS_CHISQUARE), (&FISHER_EXACT, &FISHER_PROPORTIONS)];
        let (&[table], (_, test)) = (given, tests.into_iter().find(|pair| pair.0 == entry && !self.lenient)?) else {
            return None;
        };
        let rows: Vec<&[Term]> = t.items(table)?.iter().map(|&row| t.items(row)).collect::<Option<_>>()?;
        let by_rows: Option<Vec<[Term; 2]>> = rows.iter().map(|&row| row.try_into().ok()).collect();
        let by_columns = match rows[..] {
            [above, below] if above.len() == below.len() => {
                Some(above.iter().zip(below).map(|(&a, &b)| [a, b]).collect())
            }
            _ => None,
        };
        let samples = [by_rows, by_columns].into_iter().flatten().find_map(|cells: Vec<[Term; 2]>| {
            let forward: Option<Vec<Term>> = cells.iter().map(|&[a, b]| self.split_into(a, b)).collect();
            // With the failures first, the first sample is said to have more of those.
            forward.or_else(|| cells.iter().rev().map(|&[a, b]| self.split_into(b, a)).collect())
        })?;
        (samples.len() > 1).then_some((test, samples))
    }

    /// The same as [`Self::counted`], from the numbers of successes and of failures.
    pub(super) fn tallied(&self, successes: Term, failures: Term) -> Term {
        (self.typed_in_outcomes(successes, failures).or_else(|| self.split_into(successes, failures)))
            .unwrap_or_else(|| self.t.tuple(&[successes, self.t.add(successes, failures)]))
    }

    /// The sample of which these are the numbers of ones and of zeros.
    fn split_into(&self, successes: Term, failures: Term) -> Option<Term> {
        let t = self.t;
        let of_zeros = || {
            let (Head::Fold(Fold::Sum), &[is_zero]) = t.view(failures) else { return None };
            let (Head::Zero, &[sample]) = t.view(is_zero) else { return None };
            Some(t.length(sample))
        };
        let sample = match of_zeros() {
            Some(size) => self.as_choice_by_row(self.summed_and_measured(successes, size)),
            None => self.counted(successes, t.add(successes, failures)),
        };
        let is_its_own = of_zeros().is_none_or(|size| size == t.length(sample));
        (is_its_own && t.items(sample).is_none()).then_some(sample)
    }

    /// A list that is computed item by item from samples, as the same computation on whole samples.
    pub(super) fn vectorised(&self, list: Term) -> Term {
        let t = self.t;
        let whole = || {
            let [item] =
                &t.pieces(list).filter(|_| !self.lenient && !self.has_vectors() && !self.samples.contains(&list))?[..]
            else {
                return None;
            };
            let (&[position], true) =
                (&item.positions[..], *t.head(list) != Head::Sequence(statproof_core::SequenceKind::Set))
            else {
                return None;
            };
            let read = |leaf: Term| match t.view(leaf) {
                (Head::Index, &[sample, at]) if at == position && !t.mentions(sample, position) => Some((leaf, sample)),
                _ => None,
            };
            let leaves = t.itemwise_leaves(item.value).into_iter().filter(|&leaf| t.mentions(leaf, position));
            let reads: Vec<(Term, Term)> = leaves.map(read).collect::<Option<_>>()?;
            let is_sample = |x: Term| self.samples.contains(&x) || t.has(x, Contents::TABLE) && t.table_of(x).is_some();
            // A sample holds no missing value, so leaving those out leaves out nothing.
            let drops_nothing =
                |guard: &Term| reads.iter().any(|read| *guard == t.tabular(Tabular::Present, &[read.0]));
            let lengths: Vec<Term> = reads.iter().map(|read| t.length(read.1)).collect();
            (!reads.is_empty()
                && reads.iter().all(|read| is_sample(read.1))
                && t.conjuncts(item.guard).iter().all(drops_nothing)
                && t.least(&lengths) == t.count(position))
            .then(|| t.substitute(item.value, &reads))
        };
        whole().unwrap_or(list)
    }
}
