//! Reading and replacing the items of sequences and mappings.

use statproof_core::{Indexing, SequenceKind, Span, Type};
use statproof_logic::term::{Contents, Head, Sort, SymbolKind, Tabular, Term};
use statproof_logic::trace::ObligationKind;

use super::Evaluator;

/// A list longer than this is not indexed by a position that is not known.
const MAX_CHOICES: usize = 64;

impl Evaluator<'_> {
    fn declared_type(&self, value: Term) -> Option<&Type> {
        match self.t.head(value) {
            Head::Symbol(symbol) => symbol.annotation.as_ref(),
            Head::Returned(_, annotation) => annotation.as_ref(),
            _ => None,
        }
    }

    pub(super) fn is_declared_sequence(&self, value: Term) -> bool {
        matches!(self.declared_type(value), Some(Type::Sequence(..))) && !self.samples.contains(&value)
    }

    /// Whether `+` and `*` on this value join and repeat.
    pub(super) fn is_declared_list(&self, value: Term) -> bool {
        matches!(
            self.declared_type(value),
            Some(Type::Text | Type::Tuple(_) | Type::Sequence(SequenceKind::List | SequenceKind::Tuple, _))
        )
    }

    pub(super) fn index(&mut self, style: Indexing, whole: Term, index: &[Term], span: Span) -> Term {
        let t = self.t;
        let content = self.load(whole);
        let index: Vec<Term> = index.iter().map(|&part| self.resolve(part)).collect();
        // pandas calls a function that stands in place of a mask.
        if let ([picks], true) = (&index[..], self.lenient && style == Indexing::Wrapping)
            && matches!(t.head(*picks), Head::Closure(_))
            && t.has(content, Contents::TEST)
            && *t.head(content) != Head::Mapping
        {
            let rows =
                if matches!(t.head(content), Head::Apply(name) if name == "loc") { t.args(content)[0] } else { whole };
            let mask = self.call_with(*picks, &[rows], span);
            return if mask == *picks { whole } else { self.index(style, rows, &[mask], span) };
        }
        if index.first() == Some(&Term::ZERO) && !self.trace.history.is_empty() {
            self.note_usage(super::UsageKind::First, self.resolve(content), span);
        }
        if matches!(style, Indexing::Wrapping)
            && let Some(value) =
                self.model_index(content, &index, span).or_else(|| self.table_index(content, &index, span))
        {
            if index.iter().all(|&at| *self.t.head(at) == Head::Slice) {
                self.note_shared_data(whole, value);
            }
            return value;
        }
        if let Some(value) = self.typed_index(style, content, &index, span).or_else(|| self.gathered(whole, &index)) {
            return value;
        }
        let is_array = *t.head(content) == Head::Sequence(SequenceKind::Array);
        match (t.view(content), &index[..]) {
            _ if matches!(style, Indexing::Subset | Indexing::Extract)
                && !matches!(t.head(content), Head::Population(..) | Head::Symbol(_) if t.has(content, Contents::POPULATION)) =>
            {
                self.r_index(style, content, &index, span)
            }
            ((Head::Population(..), _), [_, ..]) => self.population_at(content, &index, span),
            ((Head::Symbol(symbol), _), &[level]) if symbol.kind == SymbolKind::Parameter => {
                t.tabular(Tabular::Parameter, &[content, level])
            }
            ((Head::Apply(name), &[sample]), [Term::ZERO]) if name == "attribute.shape" => t.length(sample),
            ((Head::If, _), _) => {
                self.each_alternative(content, &mut |this, whole| this.index(style, whole, &index, span))
            }
            (_, &[at]) if *t.head(at) == Head::If => {
                self.each_alternative(at, &mut |this, at| this.index(style, whole, &[at], span))
            }
            (_, &[at]) if is_array && *t.head(at) == Head::Sequence(SequenceKind::Tuple) => {
                self.index(style, whole, t.args(at), span)
            }
            (_, &[rows, columns])
                if is_array
                    && let (Some(rows), Some(columns)) = (t.items(rows), t.items(columns))
                    && rows.len() == columns.len()
                    && rows.iter().chain(columns).all(|&at| t.as_int(at).is_some()) =>
            {
                let cells: Vec<Term> =
                    rows.iter().zip(columns).map(|(&i, &j)| self.index(style, whole, &[i, j], span)).collect();
                self.new_sequence(SequenceKind::Array, &cells)
            }
            // Each bound that a choice may give takes a slice of its own.
            (_, &[slice])
                if *t.head(slice) == Head::Slice
                    && !self.lenient
                    && self.samples.contains(&content)
                    && let Some(at) = t
                        .args(slice)
                        .iter()
                        .position(|&bound| *t.head(bound) == Head::If && t.has(bound, Contents::TEST)) =>
            {
                self.each_alternative(t.args(slice)[at], &mut |this, bound| {
                    let mut bounds = t.args(slice).to_vec();
                    bounds[at] = bound;
                    this.index(style, whole, &[t.make(Head::Slice, &bounds)], span)
                })
            }
            (_, [at, rest @ ..]) if is_array && !rest.is_empty() && t.sort(*at) == Sort::Int => {
                let row = self.index(style, whole, &[*at], span);
                self.index(style, row, rest, span)
            }
            ((Head::Mapping, entries), &[key])
                if self.entry(entries, key, Term::NOTHING).0 == Term::FALSE
                    && let Some(&(_, factory)) = self.cells.factories.iter().find(|known| known.0 == whole) =>
            {
                let value = self.call_with(factory, &[], span);
                self.update(whole, span, &mut |this, content| this.with_entry(content, key, value, span));
                value
            }
            ((Head::Mapping, entries), _)
                if self.cells.factories.iter().any(|known| known.0 == whole)
                    && !entries.iter().step_by(2).any(|&key| index == [key]) =>
            {
                self.unknown_call("a key that may be missing", &[&[whole], &index[..]].concat(), span)
            }
            (_, &[level]) if let Some(value) = self.value_of_group(whole, level) => value,
            ((Head::Mapping, entries), [_, ..]) => {
                let key = if let [key] = index[..] { key } else { t.tuple(&index) };
                let (present, value) = self.entry(entries, key, Term::NOTHING);
                self.require_safe(ObligationKind::Index, present, span);
                if present == Term::FALSE { self.opaque("a key that is missing", span, &[]) } else { value }
            }
            ((Head::Record { positional, .. }, parts), [_]) if *positional > 0 && t.as_text(index[0]).is_none() => {
                self.index(style, t.tuple(&parts[..*positional]), &index, span)
            }
            (_, &[key]) if let Some(cell) = self.cell_of_series(content, key) => cell,
            ((Head::Record { .. }, _), &[key]) if let Head::Text(name) = t.head(key) => {
                self.column_of_statistics(content, name).unwrap_or_else(|| self.field(content, name, span))
            }
            ((Head::Sequence(kind), _), &[at])
                if kind.is_ordered()
                    && let Some(value) = self.select(style, whole, at, span) =>
            {
                value
            }
            (_, &[at]) if self.is_declared_sequence(content) && t.sort(at) != Sort::Other => {
                let at = self.in_range(style, t.length(content), at, span);
                t.make(Head::Index, &[content, at])
            }
            (_, &[key]) if let Some(model) = self.collected_model(content, key) => model,
            _ => {
                self.may_fail("this index", span);
                let part = t.make(Head::Index, &[&[self.resolve(content)], &index[..]].concat());
                if is_array && index.iter().any(|&at| *t.head(at) == Head::Slice) {
                    self.borrowing(&[whole], part)
                } else {
                    part
                }
            }
        }
    }

    /// Whether a mapping has the key, and its value there or else the default.
    pub(super) fn entry(&self, entries: &[Term], key: Term, default: Term) -> (Term, Term) {
        let t = self.t;
        entries.chunks(2).fold((Term::FALSE, default), |(present, value), entry| {
            let here = t.equal(entry[0], key);
            let is_first_candidate = present == Term::FALSE && default == Term::NOTHING && here != Term::FALSE;
            (t.or(&[present, here]), if is_first_candidate { entry[1] } else { t.choose(here, entry[1], value) })
        })
    }

    /// The position from the start, which must be in range.
    fn in_range(&mut self, style: Indexing, length: Term, at: Term, span: Span) -> Term {
        let t = self.t;
        let wraps = style == Indexing::Wrapping && !matches!(t.head(at), Head::Position(_));
        let at = if wraps { t.choose(t.less(at, Term::ZERO), t.add(at, length), at) } else { at };
        if !matches!(t.view(at), (Head::Position(_), &[count]) if count == length) {
            self.require_safe(ObligationKind::Index, t.and(&[t.at_most(Term::ZERO, at), t.less(at, length)]), span);
        }
        at
    }

    /// An item, a slice or a selection of a sequence whose items are listed.
    fn select(&mut self, style: Indexing, whole: Term, at: Term, span: Span) -> Option<Term> {
        let t = self.t;
        let content = self.load(whole);
        let (Head::Sequence(kind), all) = t.view(content) else { return None };
        let moves_items = match t.view(at) {
            (Head::Slice, bounds) => !matches!(bounds, [Term::NOTHING | Term::ZERO, _, Term::NOTHING]),
            _ => t.pieces(at).is_some_and(|all| all.iter().any(|it| t.sort(it.value) != Sort::Bool)),
        };
        match (t.view(at), t.items(content)) {
            // The items of a Series keep their labels, by which they are then found and matched.
            _ if moves_items && self.series.contains(&whole) => None,
            ((Head::Slice, bounds), Some(items)) => {
                let part: Vec<Term> =
                    self.slice_positions(bounds, items.len())?.into_iter().map(|at| items[at]).collect();
                let part = self.new_sequence(*kind, &part);
                if let (SequenceKind::Array, Head::Reference(a), Head::Reference(b)) =
                    (kind, t.head(whole), t.head(part))
                {
                    self.cells.views.push([*a, *b]);
                }
                if self.has_series
                    && *kind == SequenceKind::Array
                    && (moves_items || self.shifted_labels.contains(&whole))
                {
                    self.shifted_labels.insert(part);
                }
                Some(part)
            }
            _ if self.shifted_labels.contains(&whole) && t.sort(at).is_number() => Some(self.opaque(
                "a number in the index of what may be part of a Series, where it is a label",
                span,
                &[content, at],
            )),
            ((Head::Sequence(_), _), _) if *kind == SequenceKind::Array => {
                let (chosen, own) = (t.pieces(at)?, t.pieces(content)?);
                let items = if chosen.iter().all(|piece| t.sort(piece.value) == Sort::Bool) {
                    let aligned =
                        chosen.len() == own.len() && chosen.iter().zip(&own).all(|(a, b)| a.positions == b.positions);
                    let mut keep = aligned.then_some(chosen.iter())?;
                    t.map_items(all, &mut |piece| {
                        t.make(Head::When, &[keep.next().map_or(Term::TRUE, |x| x.value), piece.value])
                    })
                } else {
                    t.map_items(t.args(at), &mut |piece| self.index(style, whole, &[piece.value], span))
                };
                Some(self.allocate(t.rebuild(t.head(content), &items)))
            }
            (_, Some(items)) if t.sort(at) != Sort::Other && !t.has(at, Contents::OPAQUE) => {
                if t.as_int(at).is_none()
                    && (items.len() > MAX_CHOICES || !t.sort(at).is_number() && *kind == SequenceKind::Array)
                {
                    return None;
                }
                let at = self.in_range(style, t.length(content), at, span);
                match t.as_int(at) {
                    Some(at) => usize::try_from(at).ok().and_then(|at| items.get(at).copied()),
                    None => {
                        let pick = |later: Term, (i, &item): (usize, &Term)| {
                            t.choose(t.equal(at, t.int(i as i64)), item, later)
                        };
                        items.split_last().map(|(&last, earlier)| earlier.iter().enumerate().rfold(last, pick))
                    }
                }
            }
            _ => match (t.view(at), all.first().map(|&first| t.view(first))) {
                ((Head::Position(_), &[count]), Some((Head::Each, &[position, item])))
                    if all.len() == 1 && t.count(position) == count && t.is_single(item) =>
                {
                    Some(t.substitute(item, &[(position, at)]))
                }
                _ => {
                    let at = usize::try_from(t.as_int(at)?).ok()?;
                    all.get(..=at).filter(|start| start.iter().all(|&item| t.is_single(item))).map(|start| start[at])
                }
            },
        }
    }

    /// The positions that a slice with constant bounds takes, as Python has them.
    fn slice_positions(&self, bounds: &[Term], length: usize) -> Option<Vec<usize>> {
        let constant =
            |at: usize| if bounds[at] == Term::NOTHING { Some(None) } else { self.t.as_int(bounds[at]).map(Some) };
        let (length, step) = (length as i64, constant(2)?.unwrap_or(1));
        let (low, high) = if step > 0 { (0, length) } else { (-1, length - 1) };
        let clamp = |at: i64| (if at < 0 { at + length } else { at }).clamp(low, high);
        let start = constant(0)?.map_or(if step > 0 { low } else { high }, clamp);
        let stop = constant(1)?.map_or(if step > 0 { high } else { low }, clamp);
        let positions = std::iter::successors(Some(start), |at| at.checked_add(step));
        (step != 0).then(|| {
            positions.take_while(|&at| if step > 0 { at < stop } else { at > stop }).map(|at| at as usize).collect()
        })
    }

    /// The container with one item, or with no `style` one field, replaced.
    pub(super) fn with_item(
        &mut self,
        style: Option<Indexing>,
        content: Term,
        index: &[Term],
        value: Term,
        span: Span,
    ) -> Term {
        let t = self.t;
        let index: Vec<Term> = index.iter().map(|&part| self.resolve(part)).collect();
        match (style, t.view(content), &index[..]) {
            _ if let Some(changed) = self.typed_store(style, content, &index, value, span) => changed,
            (_, (Head::If, _), _) => {
                self.each_alternative(content, &mut |this, x| this.with_item(style, x, &index, value, span))
            }
            (None, _, &[name]) if let Some(changed) = self.with_attribute(content, name, value) => changed,
            (Some(_), _, &[key]) if let Some(grown) = self.grown(content, &[t.tuple(&[key, value])]) => grown,

            (Some(_), _, &[at]) if let Some(replaced) = self.with_own_item(content, at, value) => replaced,
            // An array of positions stores each item at its own.
            (Some(_), (Head::Sequence(_), _), &[places])
                if *t.head(places) == Head::Sequence(SequenceKind::Array)
                    && let (Some(places), Some(items)) = (t.items(places), self.numbers(value))
                    && places.len() == items.len()
                    && places.iter().all(|&at| t.sort(at) == Sort::Int) =>
            {
                places.iter().zip(items).fold(content, |all, (&at, item)| self.with_item(style, all, &[at], item, span))
            }
            (Some(_), (Head::Mapping, _), _) => {
                self.with_entry(content, if let [key] = index[..] { key } else { t.tuple(&index) }, value, span)
            }
            (Some(style @ (Indexing::Wrapping | Indexing::FromZero)), (Head::Sequence(kind), _), &[at])
                if let Some(items) = t.items(content)
                    && t.sort(at) == Sort::Int
                    && (items.len() <= MAX_CHOICES || t.as_int(at).is_some()) =>
            {
                let at = self.in_range(style, t.length(content), at, span);
                // An array of whole numbers cuts off what is stored in it.
                let may_truncate = *kind == SequenceKind::Array
                    && self.program.language.uses_scipy()
                    && t.sort(value) != Sort::Int
                    && !self.has_real_items(content);
                let value = if may_truncate {
                    self.holder("a number stored in an array of integers", span, &[value])
                } else {
                    value
                };
                let item = |(i, &old): (usize, &Term)| t.choose(t.equal(at, t.int(i as i64)), value, old);
                t.sequence(*kind, &items.iter().enumerate().map(item).collect::<Vec<_>>())
            }
            _ => {
                self.may_fail("this store", span);
                self.escape(value, span);
                self.stored("a value that is changed in place here", span, content, value, &index)
            }
        }
    }

    fn has_real_items(&self, array: Term) -> bool {
        self.t.args(array).iter().any(|&item| !matches!(self.t.sort(item), Sort::Int | Sort::Bool))
    }

    /// The mapping with one entry set. Its keys stay known to differ.
    pub(super) fn with_entry(&mut self, mapping: Term, key: Term, value: Term, span: Span) -> Term {
        self.require_key(key, span);
        let (t, key) = (self.t, self.resolve(key));
        if let (Head::Mapping, entries) = t.view(mapping) {
            let mut entries = entries.to_vec();
            if let Some(at) = entries.iter().step_by(2).position(|&other| other == key) {
                entries[2 * at + 1] = value;
                return t.make(Head::Mapping, &entries);
            }
            if entries.iter().step_by(2).all(|&other| t.equal(other, key) == Term::FALSE) {
                return t.make(Head::Mapping, &[entries, vec![key, value]].concat());
            }
        }
        self.escape(value, span);
        self.stored("a mapping whose keys are not known", span, mapping, value, &[key])
    }

    /// The mapping with the entries of another, or with a sequence of pairs.
    pub(super) fn with_entries(&mut self, mapping: Term, more: Term, span: Span) -> Term {
        let t = self.t;
        if mapping == t.make(Head::Mapping, &[])
            && let Some(by_level) = self.by_level(more)
        {
            return by_level;
        }
        if let (Head::Table(Tabular::ByLevel), Head::Mapping, []) =
            (t.head(mapping), t.head(self.load(more)), t.args(self.load(more)))
        {
            return mapping;
        }
        let pairs = self.entries(self.load(more)).unwrap_or_else(|| self.iterate(more, span));
        let entries: Option<Vec<Vec<Term>>> =
            pairs.iter().map(|&pair| t.items(self.load(pair)).map(<[Term]>::to_vec)).collect();
        match entries.filter(|entries| entries.iter().all(|entry| entry.len() == 2)) {
            Some(entries) => {
                entries.iter().fold(mapping, |mapping, entry| self.with_entry(mapping, entry[0], entry[1], span))
            }
            None => {
                let all = self.entries(mapping).map(|earlier| self.resolve(t.tuple(&[&earlier[..], &pairs].concat())));
                all.and_then(|all| self.mapping_of(t.args(all))).unwrap_or_else(|| {
                    self.holder("a mapping whose keys are not known", span, &[mapping, t.tuple(&pairs)])
                })
            }
        }
    }
}
