//! Data of unknown shape and length: algebraic data types, linked lists, and arrays given item by item.

use statproof_core::{SequenceKind, Type};

use super::{Head, ListFunction, NONE, SOME, Sort, Term, Terms, if_present, untyped};

/// The constructors of a linked list. An empty list is written as a sequence with no items.
pub const CONS: &str = "::";
pub const NIL: &str = "[]";

impl Terms {
    pub fn is_chain(&self, term: Term) -> bool {
        matches!(self.type_of(term), Type::Sequence(SequenceKind::Chain, _))
    }

    pub fn cons(&self, first: Term, rest: Term) -> Term {
        match self.view(rest) {
            (Head::Sequence(kind), items) => self.sequence(*kind, &[&[first], items].concat()),
            _ => self.make(Head::Construct(CONS.into()), &[first, rest]),
        }
    }

    /// The constructor of a value and its parts, where the term shows them.
    pub fn constructor_of(&self, term: Term) -> Option<(&str, Vec<Term>)> {
        match self.view(term) {
            (Head::Construct(name), parts) => Some((name, parts.to_vec())),
            (Head::Sequence(SequenceKind::Chain), []) => Some((NIL, Vec::new())),
            (Head::Sequence(SequenceKind::Chain), [first, rest @ ..]) if self.is_single(*first) => {
                Some((CONS, vec![*first, self.sequence(SequenceKind::Chain, rest)]))
            }
            _ => None,
        }
    }

    /// Whether its type says if a value is `None`.
    fn is_settled(&self, term: Term) -> bool {
        let of = self.type_of(term);
        if_present(&of).is_none() && of != untyped() && !matches!(of, Type::Variable(_))
    }

    /// Whether this constructor made the value.
    pub fn is(&self, constructor: &str, term: Term) -> Term {
        self.on_branches(term, &|term| match self.constructor_of(term) {
            Some((name, _)) => (name == constructor).into(),
            None if constructor == NONE && self.is_settled(term) => (self.type_of(term) == Type::Unit).into(),
            None if constructor == NIL => self.not(self.is(CONS, term)),
            None => self.make(Head::Is(constructor.into()), &[term]),
        })
    }

    /// One part of a value, if this constructor made it.
    pub fn part(&self, constructor: &str, at: usize, term: Term) -> Term {
        self.on_branches(term, &|term| match self.constructor_of(term) {
            Some((name, parts)) if name == constructor && at < parts.len() => parts[at],
            _ if constructor == SOME && self.is_settled(term) && self.type_of(term) != Type::Unit => term,
            _ => self.make(Head::Part(constructor.into(), at), &[term]),
        })
    }

    /// A value that may be `None`, as a choice between that and what it is otherwise.
    pub fn opened(&self, term: Term) -> Term {
        match self.view(term) {
            (Head::If, _) if self.sort(term) == Sort::Unknown => self.on_branches(term, &|x| self.opened(x)),
            _ if self.sort(term) != Sort::Unknown || if_present(&self.type_of(term)).is_none() => term,
            _ => self.choose(self.is(NONE, term), Term::NOTHING, self.part(SOME, 0, term)),
        }
    }

    /// The value that this one is [`Self::opened`] from, if there is one.
    pub fn closed(&self, term: Term) -> Term {
        match self.view(term) {
            (Head::If, &[condition, Term::NOTHING, _])
                if let &[whole] = self.args(condition)
                    && self.opened(whole) == term =>
            {
                whole
            }
            _ => term,
        }
    }

    pub fn append(&self, a: Term, b: Term) -> Term {
        match (self.constructor_of(a), self.constructor_of(b)) {
            (Some((NIL, _)), _) => b,
            (_, Some((NIL, _))) => a,
            (Some((CONS, parts)), _) => self.cons(parts[0], self.append(parts[1], b)),
            _ => self.make(Head::List(ListFunction::Append), &[a, b]),
        }
    }

    /// The measure of a structure: how many constructors it has, or for a flat sequence its length.
    pub fn size(&self, term: Term) -> Option<Term> {
        match self.type_of(term) {
            _ if let (Head::If, &[condition, a, b]) = self.view(term) => {
                Some(self.choose(condition, self.size(a)?, self.size(b)?))
            }
            Type::Sequence(kind, item) if kind != SequenceKind::Chain || self.constructors(&item).is_none() => {
                Some(self.length(term))
            }
            Type::Text => Some(self.length(term)),
            of => self.constructors(&of).map(|_| self.make(Head::Size, &[term])),
        }
    }

    /// The sequence whose item at each position below `count`, which is not negative, is given.
    pub fn listing(&self, kind: SequenceKind, count: Term, item: impl FnOnce(Term) -> Term) -> Term {
        if count == Term::ZERO {
            return self.sequence(kind, &[]);
        }
        let position = self.make(Head::Position(self.serial()), &[count]);
        self.sequence(kind, &[self.each_renamed(position, 0, &[item(position)])])
    }

    /// The items for each value of a position, which takes this number if that captures nothing.
    pub(super) fn each_renamed(&self, position: Term, number: u32, items: &[Term]) -> Term {
        let (wanted, whole) = (self.make(Head::Position(number), self.args(position)), self.tuple(items));
        if self.free_positions(whole).contains(&wanted) {
            return self.each(position, items);
        }
        self.each(wanted, self.args(self.substitute(whole, &[(position, wanted)])))
    }

    /// The item at a position. Nothing is said of one that is out of range.
    pub fn item(&self, sequence: Term, at: Term) -> Term {
        self.on_wholes(sequence, &|sequence| {
            let unknown = || self.make(Head::Index, &[sequence, at]);
            let Some(item) = self.item_in_range(sequence, at) else { return unknown() };
            match self.is_in_range(at, self.length(sequence)) {
                Term::TRUE => item,
                in_range => self.choose(in_range, item, unknown()),
            }
        })
    }

    /// The item at a position that is known to be in range.
    pub fn item_within(&self, sequence: Term, at: Term) -> Term {
        self.on_wholes(sequence, &|x| self.item_in_range(x, at).unwrap_or_else(|| self.make(Head::Index, &[x, at])))
    }

    pub fn is_in_range(&self, at: Term, length: Term) -> Term {
        match self.view(at) {
            (Head::Position(_), &[count]) if count == length => Term::TRUE,
            (Head::Order | Head::Rank, &[keys, _, inner]) if self.length(keys) == length => {
                self.is_in_range(inner, length)
            }
            _ => self.and(&[self.not(self.is_negative(at)), self.less(at, length)]),
        }
    }

    /// `x < 0`, which is false outright for sums of counts and positions.
    pub fn is_negative(&self, x: Term) -> Term {
        let linear = self.linear(x);
        let counts = |part: Term| match self.view(part) {
            (Head::Greatest, items) => items.contains(&Term::ZERO),
            (Head::Order | Head::Rank, &[_, _, inner]) => self.is_negative(inner) == Term::FALSE,
            (head, _) => matches!(head, Head::Position(_) | Head::Length),
        };
        let never = !linear.constant.is_negative() && linear.addends.iter().all(|x| x.1.is_positive() && counts(x.0));
        if never { Term::FALSE } else { self.less(x, Term::ZERO) }
    }

    /// `None` unless the sequence lists its items, and each has a place that can be computed.
    pub fn item_in_range(&self, sequence: Term, at: Term) -> Option<Term> {
        let (Head::Sequence(kind), items) = self.view(sequence) else { return None };
        if let Some(items) = self.items(sequence)
            && let Some(at) = self.as_int(at)
        {
            return items.get(usize::try_from(at).ok()?).copied().filter(|_| kind.is_ordered());
        }
        let (mut start, mut runs) = (Term::ZERO, Vec::new());
        for &item in items.iter().filter(|_| kind.is_ordered()) {
            let value = match self.view(item) {
                (Head::When, &[_, inner]) => self
                    .item_in_range(self.tuple(&[inner]), self.subtract(at, start))
                    .or_else(|| self.is_single(inner).then_some(inner))?,
                (Head::Each, &[position, inner]) if self.is_single(inner) => {
                    self.substitute(inner, &[(position, self.subtract(at, start))])
                }
                (Head::Each, _) => return None,
                _ => item,
            };
            start = self.add(start, self.length(self.tuple(&[item])));
            runs.push((self.less(at, start), value));
        }
        let (_, last) = runs.pop()?;
        Some(runs.into_iter().rfold(last, |later, (here, value)| self.choose(here, value, later)))
    }

    /// The items of a sequence: those that it lists, or else one run of them all.
    pub fn runs(&self, sequence: Term) -> Vec<Term> {
        let listed = match self.head(sequence) {
            Head::Sequence(_) => sequence,
            _ => self.listing(SequenceKind::List, self.length(sequence), |at| self.item_within(sequence, at)),
        };
        self.args(listed).to_vec()
    }

    /// A choice between two equally long runs is one run of choices.
    pub(super) fn choose_runs(&self, condition: Term, a: Term, b: Term) -> Option<Term> {
        // A run is empty anyway where its count is 0.
        for (empty, run, is_empty) in [(a, b, condition), (b, a, self.not(condition))] {
            if let (Some((position, _)), []) = (self.only_run(run), self.args(empty))
                && let count = self.count(position)
                && [self.equal(count, Term::ZERO), self.at_most(count, Term::ZERO)].contains(&is_empty)
            {
                return Some(run);
            }
        }
        let ((Head::Sequence(kind), &[x]), &[y]) = (self.view(a), self.args(b)) else { return None };
        let ((Head::Each, &[p, first]), (Head::Each, &[q, second])) = (self.view(x), self.view(y)) else { return None };
        (self.count(p) == self.count(q) && self.is_single(first) && self.is_single(second)).then(|| {
            self.listing(*kind, self.count(p), |at| {
                self.choose(condition, self.item_within(a, at), self.item_within(b, at))
            })
        })
    }
}
