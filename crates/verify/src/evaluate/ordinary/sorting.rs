//! Sorting a list of unknown length. Its items are then read through a permutation.

use statproof_core::{Indexing, SequenceKind, Span, Type};
use statproof_logic::term::{Contents, Fold, Head, Sort, Sorting, Term, join};
use statproof_logic::trace::ObligationKind;

use crate::evaluate::{Evaluator, Given};

impl Evaluator<'_> {
    /// `None` where the call sorts no list of unknown length; nothing has been evaluated then.
    pub(in crate::evaluate) fn sorting_call(&mut self, path: &str, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        let named = |name: &str| arguments.iter().find(|x| x.name.as_deref() == Some(name)).map(|x| x.value);
        let allowed: &[&str] = match path {
            "builtins.sorted" | "method.sort" => &["key", "reverse"],
            "numpy.argsort" | "method.argsort" | "numpy.sort" => &["kind"],
            "builtins.min" | "builtins.max" if self.ordinary.is_unit && named("key").is_some() => &["key"],
            "r.order" | "r.sort" => &["decreasing"],
            _ => return None,
        };
        let (first, options) = arguments.split_first().filter(|(first, _)| first.name.is_none())?;
        options.iter().all(|x| x.name.as_deref().is_some_and(|name| allowed.contains(&name))).then_some(())?;
        let &Head::Bool(descends) =
            t.head(named("reverse").or(named("decreasing")).unwrap_or((path == "builtins.max").into()))
        else {
            return None;
        };
        let items = self.open_list(first.value)?;
        let own_kind = self.indexed_kind(self.load(first.value));
        (path != "method.sort" || own_kind.is_some() && matches!(t.head(first.value), Head::Reference(_)))
            .then_some(())?;
        let is_stable = !allowed.contains(&"kind")
            || matches!(named("kind").and_then(|x| t.as_text(x)), Some("stable" | "mergesort"));
        let ties =
            if is_stable { Term::NOTHING } else { t.tuple(&[t.text("numpy"), named("kind").unwrap_or(Term::NOTHING)]) };

        let (mark, before) = (self.mark(), self.state.clone());
        let keys =
            named("key").filter(|&key| key != Term::NOTHING).map_or(Some(items), |key| self.keys_of(items, key, span));
        let Some(order) = keys.and_then(|keys| self.sorted_indices(keys, ties, descends)) else {
            self.rewind(mark, &before);
            return None;
        };
        if self.is_stream(self.load(first.value)) {
            self.iterate(first.value, span);
        }
        self.ordinary.has_sorted = true;
        let listed = |kind, item: &dyn Fn(Term) -> Term| {
            t.listing(kind, t.length(items), |rank| item(t.item_within(order, rank)))
        };
        let sorted = |kind| listed(kind, &|at| t.item_within(items, at));
        Some(match path {
            "method.sort" => {
                let sorted = sorted(own_kind?);
                self.update(first.value, span, &mut |_, _| sorted);
                Term::NOTHING
            }
            "builtins.min" | "builtins.max" => {
                self.require_safe(ObligationKind::Raise, t.less(Term::ZERO, t.length(items)), span);
                t.item(sorted(SequenceKind::List), Term::ZERO)
            }
            "builtins.sorted" => self.allocate(sorted(SequenceKind::List)),
            "numpy.sort" | "r.sort" => self.allocate(sorted(SequenceKind::Array)),
            _ => self.allocate(listed(SequenceKind::Array, &|at| {
                t.add(at, t.int(self.program.language.first_position().into()))
            })),
        })
    }

    fn keys_of(&mut self, items: Term, key: Term, span: Span) -> Option<Term> {
        let t = self.t;
        let items = t.listing(SequenceKind::List, t.length(items), |at| t.item_within(items, at));
        let first_write = self.cells.writes.len();
        let first_cell = self.cells.owners.len() as u32;
        let keys = self.flat_map(t.args(items), span, &mut |this, item| {
            vec![match t.view(key) {
                (Head::Field(name), &[list]) if name == "__getitem__" => {
                    this.index(Indexing::Wrapping, list, &[item], span)
                }
                (Head::Apply(name), &[at]) if name == "operator.itemgetter" => {
                    this.index(Indexing::Wrapping, item, &[at], span)
                }
                _ => this.call_with(key, &[item], span),
            }]
        });
        let is_pure = self.cells.writes[first_write..].iter().all(|write| write.cell >= first_cell);
        Some(t.sequence(SequenceKind::List, &keys)).filter(|&keys| is_pure && t.only_run(keys).is_some())
    }

    /// The indices of the keys, in their order. Only the first part of a key that is a tuple is followed.
    fn sorted_indices(&self, mut keys: Term, mut ties: Term, mut descends: bool) -> Option<Term> {
        let (t, length) = (self.t, self.t.length(keys));
        let listed = |item: &dyn Fn(Term) -> Term| t.listing(SequenceKind::List, length, item);
        let last = t.subtract(length, Term::ONE);
        if let Some((position, mut key)) = t.only_run(keys) {
            let of_each = |key: Term| listed(&|at| t.substitute(key, &[(position, at)]));
            if let (Head::Sequence(SequenceKind::Tuple), Some([first, rest @ ..])) = (t.head(key), t.items(key)) {
                let is_stable = rest.first() == Some(&position) && !descends;
                ties = if is_stable { Term::NOTHING } else { t.tuple(&[ties, of_each(t.tuple(rest))]) };
                key = *first;
            }
            let from_zero = t.subtract(key, t.int(self.program.language.first_position().into()));
            if t.sort(key) == Sort::Int && t.permutes(from_zero, position) {
                let at = |rank| if descends { t.subtract(last, rank) } else { rank };
                return Some(listed(&|rank| t.inverted(from_zero, position, at(rank)).unwrap_or(rank)));
            }
            if t.sorting_of_values(keys).is_some() && !descends && ties == Term::NOTHING {
                return Some(listed(&|rank| rank));
            }
            if matches!(t.head(key), Head::Sum(_)) && !matches!(t.head(t.negate(key)), Head::Sum(_)) {
                (key, descends) = (t.negate(key), !descends);
            }
            keys = of_each(key);
        }
        let key = t.item_within(keys, t.make(Head::Position(0), &[length]));
        (t.sort(key).is_number() || self.is_given_p_value(key)).then_some(())?;
        let sorting = Sorting { keys, ties: if descends { t.tuple(&[t.text("descending"), ties]) } else { ties } };
        Some(listed(&|rank| t.order(sorting, if descends { t.subtract(last, rank) } else { rank })))
    }

    /// `order.index(i)` and `sorted(ps).index(p)`
    pub(super) fn index_in_permutation(&mut self, list: Term, wanted: Term, span: Span) -> Option<Term> {
        let t = self.t;
        // A key stands after those that are less.
        if let Some(Sorting { keys, .. }) = t.sorting_of_values(list)
            && self.positions.iter().any(|&at| t.count(at) == t.length(keys) && t.item_within(keys, at) == wanted)
        {
            let is_less = |at| t.choose(t.less(t.item_within(keys, at), wanted), Term::ONE, Term::ZERO);
            return Some(t.fold(Fold::Sum, t.listing(SequenceKind::Tuple, t.length(keys), is_less)));
        }
        let (position, item) = t.only_run(list).filter(|&(position, item)| t.permutes(item, position))?;
        (t.sort(wanted) == Sort::Int).then_some(())?;
        self.require_safe(ObligationKind::Raise, t.is_in_range(wanted, t.count(position)), span);
        t.inverted(item, position, wanted)
    }

    pub(super) fn ascends(&self, list: Term) -> Term {
        let t = self.t;
        let all = |count, holds: &dyn Fn(Term) -> Term| t.fold(Fold::All, t.listing(SequenceKind::Tuple, count, holds));
        all(t.length(list), &|j| all(j, &|i| t.at_most(t.item_within(list, i), t.item_within(list, j))))
    }

    /// A list is another one, sorted, exactly if it ascends and they hold each number equally often.
    pub(super) fn equals_sorted(&mut self, a: Term, b: Term) -> Option<Term> {
        let t = self.t;
        let sources = [a, b].map(|list| t.sorting_of_values(list).map(|sorting| sorting.keys));
        (sources != [None; 2] && !t.has(t.tuple(&[a, b]), Contents::REFERENCE)).then_some(())?;
        let Type::Sequence(SequenceKind::List, item) = join(&t.type_of(a), &t.type_of(b))? else { return None };
        matches!(*item, Type::Int | Type::Real).then_some(())?;
        let lists = [sources[0].unwrap_or(a), sources[1].unwrap_or(b)];
        let same = self.equal_for_each(*item, &mut |this, value| lists.map(|list| this.occurrences(list, value)));
        let unsorted = [a, b].into_iter().zip(sources).filter(|side| side.1.is_none()).map(|side| self.ascends(side.0));
        Some(t.and(&unsorted.chain([same]).collect::<Vec<_>>()))
    }
}
