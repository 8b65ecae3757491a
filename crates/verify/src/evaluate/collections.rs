//! The symbolic meaning of the core operations on sequences and mappings.

use statproof_catalogue::Operation;
use statproof_core::{SequenceKind, Span, Type, is_among};
use statproof_logic::term::{AS_LIST, Contents, Head, Sort, Term};

use super::Evaluator;
use super::state::{Cell, Write};

/// Products and combinations with more items than this are not listed.
const MAX_LISTED: usize = 100_000;
/// Values that are not constants are sorted only up to this many.
const MAX_SORTED: usize = 5;

impl Evaluator<'_> {
    /// The items that a loop over this value sees. Where they cannot be listed, one `Each` stands for them all.
    pub(super) fn iterate(&mut self, value: Term, span: Span) -> Vec<Term> {
        let t = self.t;
        let content = self.as_one_vector(self.load(value));
        if let Some(keys) = self.keys_of_dictionary(content, span) {
            return self.iterate(keys, span);
        }
        if let Some(items) = self.r_items(content, span) {
            return items;
        }
        if let Some(&items) = self.families.get(&content) {
            return t.args(items).to_vec();
        }
        if let Some(items) = self.model_items(content, span).or_else(|| self.table_items(content, span)) {
            return items;
        }
        let each = |item: &dyn Fn(Term) -> Term| {
            let count = t.length(self.resolve(content));
            let position = t.make(Head::Position(0), &[self.same_lengths.get(&count).copied().unwrap_or(count)]);
            let position = if self.positions.contains(&position) {
                t.make(Head::Position(t.serial()), t.args(position))
            } else {
                position
            };
            vec![t.each(position, &[item(position)])]
        };
        match t.view(content) {
            (Head::Sequence(SequenceKind::Stream), items) => {
                self.update(value, span, &mut |this, _| this.opaque("a generator that has been used", span, &[]));
                items.to_vec()
            }
            (Head::Sequence(kind), items) if kind.is_ordered() || items.len() < 2 && t.items(content).is_some() => {
                items.to_vec()
            }
            (Head::Mapping, entries) => entries.iter().step_by(2).copied().collect(),
            (Head::Record { positional, .. }, parts) if *positional > 0 => parts[..*positional].to_vec(),
            (Head::Text(text), _) => text.chars().map(|letter| t.text(letter.encode_utf8(&mut [0; 4]))).collect(),
            (Head::If, &[condition, a, b]) if !self.varies_by_row(content) => {
                let mut under =
                    |guard, branch| self.iterate(branch, span).into_iter().filter_map(|x| t.when(guard, x)).collect();
                let (first, second): (Vec<Term>, Vec<Term>) = (under(condition, a), under(t.not(condition), b));
                [first, second].concat()
            }
            (Head::Range, &[start, _, step]) => {
                let item = |at: Term| t.add(start, t.multiply(step, at));
                match t.as_int(t.length(content)) {
                    Some(count) if count <= self.max_rounds() as i64 => (0..count).map(|at| item(t.int(at))).collect(),
                    _ => each(&item),
                }
            }
            _ => {
                let items = each(&|at| t.make(Head::Index, &[self.resolve(content), at]));
                self.require_items(content, span);
                items
            }
        }
    }

    /// What a function gives that is not modelled. An iterator gives its items once.
    pub(super) fn used_once(&mut self, path: &str, result: Term, span: Span) -> Term {
        let is_iterator = path.starts_with("itertools.")
            || path.strip_prefix("builtins.").is_some_and(|name| is_among("filter map reversed zip", name));
        if !is_iterator || self.lenient || self.follows_items() || self.specifying {
            return result;
        }
        let items = self.iterate(result, span);
        self.new_sequence(SequenceKind::Stream, &items)
    }

    /// Runs what the program runs only when, and only as far as, it takes the items of a stream.
    pub(super) fn lazily(&mut self, span: Span, items: impl FnOnce(&mut Self) -> Vec<Term>) -> Vec<Term> {
        let (first_write, first_cell) = (self.cells.writes.len(), self.cells.owners.len() as Cell);
        let obligations = self.trace.obligations.len();
        let items = items(self);
        self.record.has_unasked_items |=
            self.program.language.has_objects() && self.trace.obligations.len() > obligations;
        let is_effect = |write: &Write| write.cell < first_cell && write.old.is_some_and(|old| !self.is_stream(old));
        if !self.lenient
            && self.program.language.has_objects()
            && self.cells.writes[first_write..].iter().any(is_effect)
        {
            self.gap(span, "this generator changes something, and may not be run to its end");
        }
        items
    }

    /// The items, if there is a known number of them.
    fn listed(&mut self, value: Term, span: Span) -> Option<Vec<Term>> {
        Some(self.iterate(value, span)).filter(|items| items.iter().all(|&item| self.t.is_single(item)))
    }

    pub(super) fn extended(&mut self, content: Term, more: Term, span: Span) -> Term {
        let more = self.iterate(more, span);
        self.with_items(content, &more, span)
    }

    fn with_items(&self, content: Term, more: &[Term], span: Span) -> Term {
        self.t.on_branches(content, &|content| match self.t.view(self.as_runs(content)) {
            (Head::Sequence(SequenceKind::List), items) => self.t.sequence(SequenceKind::List, &[items, more].concat()),
            _ => self.holder("a list whose items are not known", span, &[content, self.t.tuple(more)]),
        })
    }

    /// `None` where the operation is not modelled for these arguments.
    pub(super) fn operate_on_collection(
        &mut self,
        operation: Operation,
        path: &str,
        args: &[Term],
        span: Span,
    ) -> Option<Term> {
        let t = self.t;
        let first = self.load(*args.first()?);
        let is_listed =
            matches!(t.head(first), Head::Sequence(_) | Head::Mapping | Head::Range | Head::Record { .. } | Head::If)
                || self.checks_classes() && (self.is_array(first) || matches!(t.type_of(first), Type::Tuple(_)));
        let lazy = if self.program.language.uses_statwhy() { SequenceKind::Chain } else { SequenceKind::Stream };
        let (kind, items) = match (operation, args) {
            (Operation::Append | Operation::Extend, &[list, more]) => {
                let more = if operation == Operation::Append { vec![more] } else { self.iterate(more, span) };
                if !self.update(list, span, &mut |this, content| this.with_items(content, &more, span)) {
                    let why = format!("what `{}` changes", path.trim_start_matches("method."));
                    self.note_change(list, span);
                    self.unknown_call(&why, args, span);
                    if self.lenient {
                        return Some(self.add_to_holder(&why, list, t.tuple(&more), span));
                    }
                }
                return Some(Term::NOTHING);
            }
            (Operation::Collect(kind), &[Term::NOTHING]) => (kind, Vec::new()),
            (Operation::View, &[array]) if *t.head(first) == Head::Sequence(SequenceKind::Array) => return Some(array),
            // An array of one text is no text, and the rows that `tolist` gives are no arrays.
            (Operation::Collect(SequenceKind::Array) | Operation::View, _)
                if self.checks_classes() && t.type_of(first) == Type::Text =>
            {
                return None;
            }
            (Operation::Collect(SequenceKind::List), _)
                if self.checks_classes()
                    && path.starts_with("method.")
                    && let Type::Sequence(_, row) = t.type_of(self.resolve(first))
                    && matches!(*row, Type::Sequence(..)) =>
            {
                return None;
            }
            // Unlike the number that it holds, such an array is changed in place by `*=`.
            (Operation::Collect(SequenceKind::Array), _)
                if !self.lenient && self.is_scalar(first) && t.has(first, Contents::TEST) =>
            {
                return None;
            }
            // A copy of a sample holds the same observations.
            (Operation::Collect(SequenceKind::Array) | Operation::View | Operation::Copy, _) if !is_listed => {
                return Some(first);
            }
            (Operation::Collect(kind @ (SequenceKind::List | SequenceKind::Tuple)), _) if !is_listed => {
                let list = self.apply(AS_LIST, &[first]);
                if !self.checks_classes() {
                    return Some(self.allocate(list));
                }
                (kind, self.iterate(list, span))
            }
            (Operation::Collect(SequenceKind::Array) | Operation::View, &[items]) => {
                let items = self.iterate(items, span);
                (SequenceKind::Array, t.map_items(&items, &mut |piece| self.as_array(self.resolve(piece.value))))
            }
            (Operation::Collect(kind), &[items]) => (kind, self.iterate(items, span)),
            (Operation::Copy, _) => return Some(self.allocate(first)),
            (Operation::MakeMapping, _) => {
                let sources = [t.items(first)?, &args[1..]].concat();
                let mapping = sources
                    .into_iter()
                    .fold(t.make(Head::Mapping, &[]), |all, more| self.with_entries(all, more, span));
                return Some(self.allocate(mapping));
            }
            (Operation::Join, &[parts]) => {
                let parts: Vec<Term> = self.listed(parts, span)?.iter().map(|&part| self.resolve(part)).collect();
                parts.iter().all(|&part| t.pieces(part).is_some()).then_some(())?;
                (SequenceKind::Array, parts.iter().flat_map(|&part| t.args(part)).copied().collect())
            }
            (Operation::Range, &[start, stop, step]) => {
                let (start, stop) = if stop == Term::NOTHING { (Term::ZERO, start) } else { (start, stop) };
                return Some(t.make(Head::Range, &[start, stop, if step == Term::NOTHING { Term::ONE } else { step }]));
            }
            (Operation::Enumerate, &[items, start]) => (lazy, self.enumerated(items, start, span)),
            (Operation::Zip, _) => (lazy, self.zipped(if args.len() == 1 { t.items(first)? } else { args }, span)?),
            (Operation::Combinations, &[items, size]) => {
                let items = self.iterate(items, span);
                (lazy, self.combinations(&items, usize::try_from(t.as_int(size)?).ok()?)?)
            }
            (Operation::CartesianProduct, _) => {
                let factors: Vec<Vec<Term>> =
                    t.items(first)?.iter().map(|&factor| self.iterate(factor, span)).collect();
                factors
                    .iter()
                    .try_fold(1, |size: usize, items| size.checked_mul(items.len()).filter(|&n| n <= MAX_LISTED))?;
                (lazy, self.product(&factors, &[], span))
            }
            (Operation::Map, &[function, over]) => {
                let is_variadic = path.starts_with("builtins.");
                let rows = self.zipped(if is_variadic { t.items(over)? } else { &args[1..] }, span)?;
                let kind = if path.contains("Array") { SequenceKind::Array } else { lazy };
                (
                    kind,
                    self.lazily(span, |this| {
                        this.flat_map(&rows, span, &mut |this, row| vec![this.call_with(function, t.args(row), span)])
                    }),
                )
            }
            (Operation::Filter, &[function, over]) => {
                let items = self.iterate(over, span);
                let mut keep = |this: &mut Self, item| {
                    let passes = if function == Term::NOTHING { item } else { this.call_with(function, &[item], span) };
                    t.when(this.truth(passes), item).into_iter().collect()
                };
                (lazy, self.lazily(span, |this| this.flat_map(&items, span, &mut keep)))
            }
            (Operation::Sorted, &[items, key, reverse @ (Term::TRUE | Term::FALSE)]) if is_listed => {
                (SequenceKind::List, self.sorted_by(items, key, reverse == Term::TRUE, span)?)
            }
            (Operation::ArgSort | Operation::ArgLeast | Operation::ArgGreatest, &[items]) => {
                let mut keys = self.numbers(items)?;
                keys.iter_mut().filter(|_| operation == Operation::ArgGreatest).for_each(|key| *key = t.negate(*key));
                let rows = keys.iter().enumerate().map(|(at, &key)| [key, t.int(at as i64)]);
                if operation != Operation::ArgSort {
                    return rows.reduce(|best, next| self.exchange(best, next)[0]).map(|best| best[1]);
                }
                (SequenceKind::Array, self.sorted(rows.collect())?)
            }
            (Operation::Reversed, &[items]) if is_listed => {
                (lazy, self.listed(items, span)?.into_iter().rev().collect())
            }
            (Operation::Keys | Operation::Values | Operation::Items, &[mapping]) => {
                return self.view_of(operation, mapping);
            }
            (Operation::Get, &[_, key, default]) if *t.head(first) == Head::Mapping => {
                let (present, value) = self.entry(t.args(first), self.resolve(key), Term::NOTHING);
                return Some(t.choose(present, value, default));
            }
            _ => return None,
        };
        Some(self.new_sequence(kind, &items))
    }

    fn as_array(&self, value: Term) -> Term {
        match self.t.view(value) {
            (Head::Sequence(_), items) => {
                self.t.sequence(SequenceKind::Array, &self.t.map_items(items, &mut |piece| self.as_array(piece.value)))
            }
            _ => value,
        }
    }

    fn enumerated(&mut self, over: Term, start: Term, span: Span) -> Vec<Term> {
        let t = self.t;
        let items = self.iterate(over, span);
        let mut next = start;
        let number = |item: &Term| {
            let first = next;
            next = t.add(next, t.length(t.tuple(&[*item])));
            let is_simple = matches!(t.view(*item), (Head::Each, &[_, only]) if t.is_single(only));
            t.map_items(&[*item], &mut |piece| {
                let at = match piece.positions[..] {
                    [] => first,
                    [position] if is_simple => t.add(first, position),
                    _ => self.opaque("the number of an item", span, &piece.positions),
                };
                t.tuple(&[at, piece.value])
            })
        };
        items.iter().flat_map(number).collect()
    }

    /// Rows of the sequences, as long as the shortest; `None` if they are not seen to line up.
    pub(super) fn zipped(&mut self, sequences: &[Term], span: Span) -> Option<Vec<Term>> {
        let t = self.t;
        let columns: Vec<Term> = sequences.iter().map(|&x| t.tuple(&self.iterate(x, span))).collect();
        if let Some(lists) = columns.iter().map(|&column| t.items(column)).collect::<Option<Vec<_>>>() {
            let rows = 0..lists.iter().map(|list| list.len()).min()?;
            return Some(rows.map(|at| t.tuple(&lists.iter().map(|list| list[at]).collect::<Vec<_>>())).collect());
        }
        let shape = |column: Term| t.map_items(t.args(column), &mut |_| Term::NOTHING);
        if columns.iter().all(|&column| shape(column) == shape(columns[0])) {
            let mut pieces: Vec<_> =
                columns.iter().map(|&column| t.pieces(column).unwrap_or_default().into_iter()).collect();
            let mut row = || pieces.iter_mut().filter_map(|column| Some(column.next()?.value)).collect::<Vec<_>>();
            return Some(t.map_items(t.args(columns[0]), &mut |_| t.tuple(&row())));
        }
        let count = t.least(&columns.iter().map(|&column| t.length(column)).collect::<Vec<_>>());
        let position = t.make(Head::Position(t.serial()), &[count]);
        let item = |&column: &Term| match t.args(column).first().map(|&first| t.view(first)) {
            Some((Head::Each, &[own, item])) if t.args(column).len() == 1 && t.is_single(item) => {
                t.substitute(item, &[(own, position)])
            }
            _ => t.make(Head::Index, &[self.resolve(column), position]),
        };
        Some(vec![t.each(position, &[t.tuple(&columns.iter().map(item).collect::<Vec<_>>())])])
    }

    pub(super) fn combinations(&self, items: &[Term], size: usize) -> Option<Vec<Term>> {
        if size == 2
            && let Some(pairs) = self.unlisted_pairs(items)
        {
            return Some(pairs);
        }
        let t = self.t;
        items.iter().all(|&item| t.is_single(item)).then_some(())?;
        let mut rows: Vec<(usize, Vec<Term>)> = vec![(0, Vec::new())];
        for _ in 0..size.min(items.len() + 1) {
            let longer = |(next, row): &(usize, Vec<Term>)| {
                (*next..items.len()).map(|at| (at + 1, [row, &items[at..=at]].concat())).collect::<Vec<_>>()
            };
            rows = rows.iter().flat_map(longer).take(MAX_LISTED + 1).collect();
            (rows.len() <= MAX_LISTED).then_some(())?;
        }
        Some(rows.iter().map(|(_, row)| t.tuple(row)).collect())
    }

    fn product(&mut self, factors: &[Vec<Term>], row: &[Term], span: Span) -> Vec<Term> {
        let Some((items, later)) = factors.split_first() else { return vec![self.t.tuple(row)] };
        self.flat_map(items, span, &mut |this, item| this.product(later, &[row, &[item]].concat(), span))
    }

    pub(super) fn sorted_by(&mut self, over: Term, key: Term, reverse: bool, span: Span) -> Option<Vec<Term>> {
        let t = self.t;
        let mut items = self.listed(over, span)?;
        if key == Term::NOTHING && items.iter().all(|&item| t.as_text(item).is_some()) {
            items.sort_by_key(|&item| t.as_text(item));
            return Some(if reverse { items.into_iter().rev().collect() } else { items });
        }
        let mut rows = Vec::new();
        for item in items {
            let key = if key == Term::NOTHING { item } else { self.call_with(key, &[item], span) };
            (t.sort(key) != Sort::Other && !self.samples.contains(&key)).then_some(())?;
            rows.push([if reverse { t.negate(key) } else { key }, item]);
        }
        self.sorted(rows)
    }

    /// The values of `[key, value]` rows in the order of their keys; stable.
    fn sorted(&self, mut rows: Vec<[Term; 2]>) -> Option<Vec<Term>> {
        if rows.iter().all(|row| self.t.as_number(row[0]).is_some()) {
            rows.sort_by_key(|row| self.t.as_number(row[0]));
        } else {
            (rows.len() <= MAX_SORTED).then_some(())?;
            for at in (1..rows.len()).flat_map(|end| (0..end).rev()) {
                [rows[at], rows[at + 1]] = self.exchange(rows[at], rows[at + 1]);
            }
        }
        Some(rows.into_iter().map(|row| row[1]).collect())
    }

    pub(super) fn exchange(&self, a: [Term; 2], b: [Term; 2]) -> [[Term; 2]; 2] {
        let swap = self.t.less(b[0], a[0]);
        [[b, a], [a, b]].map(|[then, otherwise]| [0, 1].map(|part| self.t.choose(swap, then[part], otherwise[part])))
    }
}
