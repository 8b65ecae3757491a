//! Sequences, whose length may be unknown.

use smallvec::SmallVec;
use statproof_core::SequenceKind;

use super::{AS_LIST, Contents, Fold, Head, Tabular, Term, Terms, WITH_MISSING};

/// One item of a sequence, present where its guard holds, once for each value of its positions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub positions: SmallVec<[Term; 2]>,
    pub guard: Term,
    pub value: Term,
}

impl Terms {
    pub fn sequence(&self, kind: SequenceKind, items: &[Term]) -> Term {
        self.make(Head::Sequence(kind), items)
    }

    pub fn tuple(&self, items: &[Term]) -> Term {
        self.sequence(SequenceKind::Tuple, items)
    }

    /// Whether this item of a sequence stands for exactly one value.
    pub fn is_single(&self, item: Term) -> bool {
        !matches!(self.head(item), Head::When | Head::Each)
    }

    /// The items of a sequence of known length.
    pub fn items(&self, term: Term) -> Option<&[Term]> {
        let (Head::Sequence(_), items) = self.view(term) else { return None };
        let plain = !self.has(term, Contents::IF | Contents::POSITION);
        (plain || items.iter().all(|&item| self.is_single(item))).then_some(items)
    }

    /// The item under a condition, or `None` where that is false.
    pub fn when(&self, condition: Term, item: Term) -> Option<Term> {
        match (condition, self.view(item)) {
            (Term::FALSE, _) => None,
            (Term::TRUE, _) => Some(item),
            (_, (Head::When, &[inner, item])) => self.when(self.and(&[condition, inner]), item),
            _ => Some(self.make(Head::When, &[condition, item])),
        }
    }

    /// The items, once for each value of the position.
    pub fn each(&self, position: Term, items: &[Term]) -> Term {
        self.make(Head::Each, &[&[position], items].concat())
    }

    /// The items without those whose guard is false, and without the guards that are true.
    pub fn present_items(&self, items: &[Term]) -> Vec<Term> {
        let present = items.iter().filter_map(|&item| match self.view(item) {
            (Head::When, &[guard, inner]) => self.when(guard, inner),
            (Head::Each, [position, inner @ ..]) => {
                let inner = self.present_items(inner);
                (!inner.is_empty()).then(|| self.each(*position, &inner))
            }
            _ => Some(item),
        });
        present.collect()
    }

    /// How many values a position takes.
    pub fn count(&self, position: Term) -> Term {
        self.args(position)[0]
    }

    /// That each of these positions is below its count, and so stands for a round.
    pub fn in_range(&self, positions: &[Term]) -> Term {
        self.and(&positions.iter().map(|&at| self.less(at, self.count(at))).collect::<Vec<_>>())
    }

    pub fn pieces(&self, term: Term) -> Option<Vec<Piece>> {
        let (Head::Sequence(_), items) = self.view(term) else { return None };
        let mut pieces = Vec::with_capacity(items.len());
        self.map_items(items, &mut |piece| {
            pieces.push(piece.clone());
            piece.value
        });
        Some(pieces)
    }

    /// The same items with each value replaced, in the order of [`Self::pieces`].
    pub fn map_items(&self, items: &[Term], map: &mut dyn FnMut(&Piece) -> Term) -> Vec<Term> {
        self.spend(items.len() / 4);
        let outer = Piece { positions: SmallVec::new(), guard: Term::TRUE, value: Term::NOTHING };
        items.iter().map(|&item| self.map_item(item, outer.clone(), map)).collect()
    }

    fn map_item(&self, item: Term, mut within: Piece, map: &mut dyn FnMut(&Piece) -> Term) -> Term {
        match self.view(item) {
            (Head::When, &[guard, inner]) => {
                within.guard = self.and(&[within.guard, guard]);
                self.make(Head::When, &[guard, self.map_item(inner, within, map)])
            }
            (Head::Each, [position, inner @ ..]) => {
                within.positions.push(*position);
                let inner: Vec<Term> = inner.iter().map(|&item| self.map_item(item, within.clone(), map)).collect();
                self.each(*position, &inner)
            }
            _ => map(&Piece { value: item, ..within }),
        }
    }

    pub fn length(&self, term: Term) -> Term {
        self.on_wholes(term, &|term| match self.view(term) {
            (Head::Sequence(kind), items) if *kind != SequenceKind::Set => match self.items(term) {
                Some(items) => self.int(items.len() as i64),
                None => self.sum(&items.iter().map(|&item| self.multiplicity(item)).collect::<Vec<_>>()),
            },
            (Head::Mapping, entries) => self.int(entries.len() as i64 / 2),
            (&Head::Record { positional: items @ 1.., .. }, _) => self.int(items as i64),
            (Head::Text(text), _) => self.int(text.chars().count() as i64),
            (Head::Range, &[start, stop, step]) if step != Term::ZERO && self.as_int(step).is_some() => {
                let steps = self.divide(self.subtract(stop, start), step);
                let steps = if step == Term::ONE { steps } else { self.negate(self.floor(self.negate(steps))) };
                if *self.head(steps) == Head::Length { steps } else { self.greatest(&[Term::ZERO, steps]) }
            }
            (Head::Apply(name), &[whole]) if name == AS_LIST => self.length(whole),
            // There are equally many in every order.
            (Head::Table(Tabular::Levels), &[labels, order])
                if !self.as_text(order).is_some_and(|x| x.ends_with(WITH_MISSING)) =>
            {
                self.make(Head::Length, &[self.tabular(Tabular::Levels, &[labels, self.text("sorted")])])
            }
            (Head::Table(Tabular::ByLevel), entries) => self.length(self.tuple(entries)),
            (Head::Construct(name), &[_, rest]) if name == super::CONS => self.add(Term::ONE, self.length(rest)),
            (Head::List(_), lists) => self.sum(&lists.iter().map(|&list| self.length(list)).collect::<Vec<_>>()),
            (
                Head::Symbol(_) | Head::Returned(..) | Head::Call(_) | Head::Index | Head::Field(_) | Head::Part(..),
                _,
            ) if let statproof_core::Type::Tuple(parts) = self.type_of(term) => self.int(parts.len() as i64),
            _ => self.make(Head::Length, &[term]),
        })
    }

    /// How many values one item of a sequence stands for.
    fn multiplicity(&self, item: Term) -> Term {
        match self.view(item) {
            (Head::When, &[guard, inner]) => self.choose(guard, self.multiplicity(inner), Term::ZERO),
            (Head::Each, [position, inner @ ..]) => {
                let each = self.length(self.tuple(inner));
                if self.free_positions(each).contains(position) {
                    // Only the shape counts, so that lists filled side by side are seen to be equally long.
                    let shape = self.map_items(&[item], &mut |_| Term::NOTHING);
                    self.make(Head::Length, &[self.tuple(&shape)])
                } else {
                    self.multiply(self.count(*position), each)
                }
            }
            _ => Term::ONE,
        }
    }

    /// The least, greatest, sum, disjunction or conjunction of a sequence's items.
    pub fn fold(&self, fold: Fold, term: Term) -> Term {
        self.on_wholes(term, &|term| {
            let (Head::Sequence(_), items) = self.view(term) else { return self.make(Head::Fold(fold), &[term]) };
            let mut values = Vec::with_capacity(items.len());
            let mut optional = Vec::new();
            for &item in items {
                match self.view(item) {
                    (Head::When, &[guard, value]) if self.is_single(value) => optional.push((guard, value)),
                    (Head::Each, &[position, value]) if fold == Fold::Sum && self.as_number(value).is_some() => {
                        values.push(self.multiply(self.count(position), value));
                    }
                    (Head::When | Head::Each, _) => values.push(self.make(Head::Fold(fold), &[self.tuple(&[item])])),
                    _ => values.push(item),
                }
            }
            let combine = |values: &[Term]| match fold {
                Fold::Least => self.least(values),
                Fold::Greatest => self.greatest(values),
                Fold::Sum => self.sum(values),
                Fold::Any => self.or(&values.iter().map(|&value| self.truth(value)).collect::<Vec<_>>()),
                Fold::All => self.and(&values.iter().map(|&value| self.truth(value)).collect::<Vec<_>>()),
            };
            let neutral = match fold {
                Fold::Least | Fold::Greatest if values.is_empty() => return self.make(Head::Fold(fold), &[term]),
                Fold::Least | Fold::Greatest => combine(&values),
                _ => combine(&[]),
            };
            for (guard, value) in optional {
                values.push(match fold {
                    Fold::Any | Fold::All => self.choose_truth(guard, self.truth(value), neutral),
                    _ => self.choose(guard, value, neutral),
                });
            }
            combine(&values)
        })
    }

    /// Moves a choice between two containers of one shape, or two lists with one beginning, into their parts.
    pub(super) fn choose_parts(&self, condition: Term, a: Term, b: Term) -> Option<Term> {
        let ((head, xs), (other, ys)) = (self.view(a), self.view(b));
        if head != other || self.exhausted() {
            return None;
        }
        let aligned = match head {
            Head::Sequence(_) => {
                xs.len() == ys.len()
                    && xs.iter().zip(ys).all(|(&x, &y)| x == y || self.is_single(x) && self.is_single(y))
            }
            Head::Mapping => xs.iter().step_by(2).eq(ys.iter().step_by(2)),
            Head::Record { .. } => true,
            _ => return None,
        };
        if aligned {
            let parts: Vec<Term> = xs.iter().zip(ys).map(|(&x, &y)| self.choose(condition, x, y)).collect();
            return Some(self.make(head.clone(), &parts));
        }
        if let Some(run) = self.choose_runs(condition, a, b) {
            return Some(run);
        }
        let Head::Sequence(kind) = head else { return None };
        // The solver knows a choice between linked lists, but no list with an item that may be absent.
        if *kind == SequenceKind::Chain
            && ![a, b].iter().any(|&x| self.has(x, Contents::OBSERVED | Contents::POPULATION | Contents::OPAQUE))
        {
            return None;
        }
        let shared = xs.iter().zip(ys).take_while(|(x, y)| x == y).count();
        let unless = self.not(condition);
        let mut items = xs[..shared].to_vec();
        items.extend(xs[shared..].iter().filter_map(|&item| self.when(condition, item)));
        items.extend(ys[shared..].iter().filter_map(|&item| self.when(unless, item)));
        (*kind != SequenceKind::Tuple).then(|| self.sequence(*kind, &items))
    }

    /// The positions in a term that no `Each` in it binds.
    pub fn free_positions(&self, term: Term) -> Vec<Term> {
        if !self.has(term, Contents::POSITION) {
            return Vec::new();
        }
        if let Some(known) = self.free_in.borrow().get(&term) {
            return known.clone();
        }
        let mut free = Vec::new();
        self.walk(&[term], |part| match self.view(part) {
            (Head::Each, [position, inner @ ..]) => {
                let inside = self.free_positions(self.tuple(&[inner, self.args(*position)].concat()));
                free.extend(inside.into_iter().filter(|other| other != position));
                false
            }
            (head, _) => {
                free.extend(matches!(head, Head::Position(_)).then_some(part));
                self.has(part, Contents::POSITION)
            }
        });
        free.sort_unstable();
        free.dedup();
        self.free_in.borrow_mut().insert(term, free.clone());
        free
    }
}
