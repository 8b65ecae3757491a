//! Which values are fixed: they depend on no observation, through data or through control flow.

use rustc_hash::FxHashSet;
use statproof_core::{SequenceKind, Word};

use super::Theory;
use crate::term::{Contents, DROP_MISSING, Head, SATISFIES, Study, Symbol, SymbolKind, Tabular, Term};

const MAYBE_OBSERVED: Contents =
    Contents::OPAQUE.union(Contents::OBSERVED).union(Contents::INPUT).union(Contents::RETURNED);

impl Theory<'_> {
    /// Marks the inputs that hold observations: samples, outside p-values, and whatever an assumption ties to them.
    pub(super) fn find_observed(&mut self) {
        let t = self.terms;
        let mut holders = Vec::new();
        for stated in &self.stated {
            match t.view(stated.term) {
                (Head::Statement(Word::Planned | Word::Familywise | Word::Fdr) | Head::Not, _) => {}
                (Head::Statement(Word::Sampled), &[sample, ..])
                    if !t.has(sample, MAYBE_OBSERVED) && !self.rules.published_reading =>
                {
                    t.walk(&[sample], |part| {
                        let is_source = matches!(t.head(part), Head::Library(_) | Head::Apply(_));
                        holders.extend(is_source.then_some(part));
                        self.has_constant_data |= is_source;
                        true
                    });
                }
                (Head::Statement(Word::Sampled | Word::Unit | Word::Looks), [sample, ..]) => {
                    self.holders(*sample, &mut holders)
                }
                (_, samples) => samples.iter().for_each(|&sample| self.holders(sample, &mut holders)),
            }
        }
        for given in self.givens.iter().filter(|given| self.is_assumed(given.fact)) {
            self.holders(given.term, &mut holders);
        }
        self.observed.extend(holders);
        for &sample in self.events_by_test.keys().flat_map(|&test| t.args(t.args(test)[0])) {
            let mut holders = Vec::new();
            self.holders(sample, &mut holders);
            if !holders.iter().any(|holder| self.observed.contains(holder)) {
                self.observed.extend(holders);
            }
        }
        loop {
            // What is believed in another world ties nothing together in this one.
            let is_elsewhere = |head: &Head| matches!(head, Head::Apply(name) if name == SATISFIES);
            let assumed = self.plain.iter().filter(|plain| {
                self.is_assumed(plain.fact) && t.find(&[plain.term], Contents::BOUND, is_elsewhere).is_empty()
            });
            let tied: Vec<Term> = assumed.map(|plain| plain.term).filter(|&term| !self.is_fixed(term)).collect();
            let before = self.observed.len() + self.tied_sizes.len();
            self.observed.extend(t.find(&tied, Contents::INPUT, is_input));
            let measures = t.find(&tied, Contents::VARIABLE, |head| matches!(head, Head::Length | Head::Position(_)));
            let sizes: Vec<Term> = measures.into_iter().filter(|&x| *t.head(x) == Head::Length).collect();
            t.walk(&sizes, |part| self.tied_sizes.insert(part) || sizes.contains(&part));
            if self.observed.len() + self.tied_sizes.len() == before {
                return;
            }
            self.fixed.get_mut().clear();
        }
    }

    /// The inputs whose values make up a sample, as against those that only say which part is taken.
    fn holders(&self, sample: Term, out: &mut Vec<Term>) {
        match self.terms.view(sample) {
            (Head::Index | Head::Table(Tabular::Rows | Tabular::Column), [base, ..]) => self.holders(*base, out),
            (Head::Study(Study::Fit(_)), &[response, .., table]) => {
                [response, table].into_iter().for_each(|part| self.holders(part, out));
            }
            (Head::If, [_, a, b]) => [a, b].into_iter().for_each(|&branch| self.holders(branch, out)),
            _ => out.extend(self.terms.find(&[sample], Contents::INPUT, is_input)),
        }
    }

    pub fn is_fixed(&self, term: Term) -> bool {
        if !self.terms.has(term, MAYBE_OBSERVED) && !self.has_constant_data {
            return true;
        }
        if let Some(&fixed) = self.fixed.borrow().get(&term) {
            return fixed;
        }
        let fixed = match self.terms.view(term) {
            _ if self.observed.contains(&term) => false,
            (Head::Population(_, name), _) if name.is_empty() => true,
            (Head::Length, &[of]) => self.has_fixed_size(of),
            (Head::Table(kind), args) => self.is_fixed_tabular(*kind, args),
            (Head::Opaque(_) | Head::Observation(_) | Head::Returned(..) | Head::Summary(_), _) => false,
            (Head::Test(_) | Head::Adjusted(_) | Head::Combined(_), _) => false,
            (_, args) => args.iter().all(|&arg| self.is_fixed(arg)),
        };
        self.fixed.borrow_mut().insert(term, fixed);
        fixed
    }

    fn has_fixed_size(&self, term: Term) -> bool {
        let t = self.terms;
        let is_sample =
            |x: Term| self.stated_about(x).any(|stated| *t.head(stated.term) == Head::Statement(Word::Sampled));
        if self.tied_sizes.contains(&term) {
            return self.is_fixed(term);
        }
        // The size of a part of another sample tells of that sample's values.
        let mut is_given = is_sample(term);
        t.walk(t.args(term), |part| {
            is_given &= !is_sample(part);
            is_given
        });
        match t.view(term) {
            _ if is_given && !self.is_chosen_by_a_sample(term) => true,
            (Head::Symbol(_), _) => true,
            (Head::Table(kind), _) if *kind != Tabular::Levels && *kind != Tabular::Names => {
                self.has_fixed_rows(term) && self.has_neutral_count(term)
            }
            (Head::Index, [base, index @ ..]) => {
                let is_cut = index.iter().any(|&at| matches!(t.head(at), Head::Slice | Head::Sequence(_)));
                self.has_fixed_size(*base)
                    && index.iter().all(|&part| self.is_fixed(part))
                    && (is_cut || self.has_items_of_fixed_size(*base))
            }
            (Head::Apply(name), &[whole]) if name == DROP_MISSING && is_sample(whole) => self.has_fixed_size(whole),
            (Head::Sum(_), parts) => parts.iter().all(|&part| self.has_fixed_size(part)),
            // The values decide how many of them differ.
            (Head::Sequence(SequenceKind::Set), _) => self.is_fixed(term),
            _ => match t.pieces(term) {
                Some(pieces) => pieces
                    .iter()
                    .all(|piece| self.is_fixed(piece.guard) && piece.positions.iter().all(|&at| self.is_fixed(at))),
                None => self.is_fixed(term),
            },
        }
    }

    /// Whether the items of a part are chosen by values from which a sample is cut.
    fn is_chosen_by_a_sample(&self, part: Term) -> bool {
        let t = self.terms;
        let (Head::Index | Head::Table(Tabular::Rows), [_, choosers @ ..]) = t.view(part) else { return false };
        let leaves: Vec<Term> = choosers.iter().flat_map(|&x| t.itemwise_leaves(x)).collect();
        let samples = self.stated.iter().filter(|x| *t.head(x.term) == Head::Statement(Word::Sampled));
        samples.map(|stated| t.args(stated.term)[0]).any(|sample| {
            std::iter::successors(Some(sample), |&x| (*t.head(x) == Head::Index).then(|| t.args(x)[0]))
                .any(|x| leaves.contains(&x))
        })
    }

    fn has_items_of_fixed_size(&self, list: Term) -> bool {
        let t = self.terms;
        match t.pieces(list) {
            Some(items) => items.iter().all(|x| self.has_fixed_size(x.value) && self.has_items_of_fixed_size(x.value)),
            None => *t.head(list) != Head::Index || self.has_items_of_fixed_size(t.args(list)[0]),
        }
    }

    /// Whether a fixed value is one number, and no array that gives each observation its own.
    pub fn is_one_number(&self, value: Term) -> bool {
        let t = self.terms;
        let is_compared = |leaf: &Term| self.compared.get_or_init(|| self.find_compared()).contains(leaf);
        t.itemwise_leaves(value).iter().all(|leaf| t.sort(*leaf).is_number() || is_compared(leaf))
    }

    fn find_compared(&self) -> FxHashSet<Term> {
        let t = self.terms;
        let goals = self.trace.obligations.iter().map(|obligation| obligation.goal);
        let clauses: Vec<Term> = self.trace.facts.iter().map(|fact| fact.term).chain(goals).collect();
        let mut compared = FxHashSet::default();
        t.walk(&clauses, |part| match t.head(part) {
            Head::Positive | Head::Zero if self.is_fixed(part) => {
                compared.extend(t.itemwise_leaves(part));
                false
            }
            head => !matches!(head, Head::Test(_) | Head::Summary(_) | Head::Index | Head::Table(_) | Head::Apply(_)),
        });
        compared
    }

    /// The fixed parts of a path. Only they may be used to show that a test is valid.
    pub fn fixed_part(&self, path: Term) -> Vec<Term> {
        self.terms.conjuncts(path).into_iter().filter(|&part| self.is_fixed(part)).collect()
    }
}

pub fn is_input(head: &Head) -> bool {
    matches!(head, Head::Symbol(symbol) if matches!(**symbol, Symbol { kind: SymbolKind::Input, .. }))
}
