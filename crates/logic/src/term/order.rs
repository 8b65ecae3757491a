//! The permutation that sorts a list of unknown length, and other ways to rearrange positions.

use statproof_core::SequenceKind;

use super::{Contents, Head, Sort, Term, Terms};

/// One way to put a list of numbers in ascending order. It leaves every whole number outside the list in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sorting {
    pub keys: Term,
    /// `Nothing` where equal keys keep their order. Any other term only tells one way of ordering them from another.
    pub ties: Term,
}

impl Terms {
    /// The index of the item that has this rank, counted from 0.
    pub fn order(&self, sorting: Sorting, rank: Term) -> Term {
        self.permuted(Head::Order, Head::Rank, sorting, rank)
    }

    pub fn rank(&self, sorting: Sorting, index: Term) -> Term {
        self.permuted(Head::Rank, Head::Order, sorting, index)
    }

    fn permuted(&self, head: Head, inverse: Head, sorting: Sorting, at: Term) -> Term {
        match self.as_permuted(at) {
            Some((own, inner)) if own == sorting && *self.head(at) == inverse => inner,
            _ => self.make(head, &[sorting.keys, sorting.ties, at]),
        }
    }

    /// The sorting and the argument of an order or a rank.
    pub fn as_permuted(&self, term: Term) -> Option<(Sorting, Term)> {
        let (Head::Order | Head::Rank, &[keys, ties, at]) = self.view(term) else { return None };
        Some((Sorting { keys, ties }, at))
    }

    /// The key that has this rank.
    pub fn sorted_key(&self, sorting: Sorting, rank: Term) -> Term {
        self.item_within(sorting.keys, self.order(sorting, rank))
    }

    /// The sorting whose keys, in their order, this list holds.
    pub fn sorting_of_values(&self, list: Term) -> Option<Sorting> {
        let (position, item) = self.only_run(list)?;
        let orders = self.find(&[item], Contents::POSITION, |head| *head == Head::Order);
        orders.into_iter().filter_map(|order| Some(self.as_permuted(order)?.0)).find(|&sorting| {
            self.sorted_key(sorting, position) == item
                && self.length(sorting.keys) == self.count(position)
                && !self.depends_on(self.tuple(&[sorting.keys, sorting.ties]), position)
        })
    }

    /// What holds of two ranks in range, of which the first is not the greater.
    pub fn in_order(&self, sorting: Sorting, low: Term, high: Term) -> Term {
        let [first, second] = [low, high].map(|rank| self.sorted_key(sorting, rank));
        let ascends = self.at_most(first, second);
        if sorting.ties != Term::NOTHING {
            return ascends;
        }
        let [i, j] = [low, high].map(|rank| self.order(sorting, rank));
        let stays = self.choose_truth(self.less(low, high), self.less(i, j), self.equal(i, j));
        self.and(&[ascends, self.or(&[self.less(first, second), stays])])
    }

    /// The position and the item of a sequence that is one run, with one item for each position.
    pub fn only_run(&self, sequence: Term) -> Option<(Term, Term)> {
        let (Head::Sequence(kind), &[run]) = self.view(sequence) else { return None };
        let (Head::Each, &[position, item]) = self.view(run) else { return None };
        (*kind != SequenceKind::Set && self.is_single(item)).then_some((position, item))
    }

    pub fn depends_on(&self, term: Term, position: Term) -> bool {
        self.free_positions(term).contains(&position)
    }

    /// The one position at which `place` is `value`. `None` unless `place` takes each whole number exactly once.
    pub fn inverted(&self, place: Term, position: Term, value: Term) -> Option<Term> {
        if place == position {
            return Some(value);
        }
        if let Some((sorting, inner)) = self.as_permuted(place) {
            let undo = if *self.head(place) == Head::Order { Self::rank } else { Self::order };
            let is_same_throughout = !self.depends_on(self.tuple(&[sorting.keys, sorting.ties]), position);
            return self.inverted(inner, position, undo(self, sorting, value)).filter(|_| is_same_throughout);
        }
        let linear = matches!(self.head(place), Head::Sum(_)).then(|| self.linear(place))?;
        let mut moving = linear.addends.iter().filter(|addend| self.depends_on(addend.0, position));
        let (Some((inner, sign)), None) = (moving.next(), moving.next()) else { return None };
        let rest = self.subtract(place, self.scale(*inner, sign));
        (sign.abs().is_one() && self.sort(rest) == Sort::Int).then_some(())?;
        self.inverted(*inner, position, self.scale(self.subtract(value, rest), sign))
    }

    /// A condition in the term that holds at one position only, and that position.
    pub fn single_place(&self, term: Term, position: Term) -> Option<(Term, Term)> {
        let mut found = None;
        self.walk(&[term], |part| {
            if let (Head::Zero, &[difference]) = self.view(part)
                && let Some(factor) = self.linear(difference).coefficient(position).and_then(|x| x.inverse())
                && let at = self.subtract(position, self.scale(difference, &factor))
                && self.sort(at) == Sort::Int
                && !self.free_positions(at).contains(&position)
            {
                found = found.or(Some((part, at)));
            }
            self.has(part, Contents::POSITION) && !matches!(self.head(part), Head::Each | Head::Quantified(_))
        });
        found
    }

    /// Whether `place` takes the same values as the position, each once.
    pub fn permutes(&self, place: Term, position: Term) -> bool {
        let count = self.count(position);
        let mirrored = self.subtract(count, self.add(place, Term::ONE));
        let is_direct = |place: Term| match self.as_permuted(place) {
            Some((sorting, inner)) => self.length(sorting.keys) == count && self.permutes(inner, position),
            None => place == position,
        };
        (is_direct(place) || is_direct(mirrored)) && self.inverted(place, position, position).is_some()
    }
}
