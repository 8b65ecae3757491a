//! Mutable objects, and what happens to values when something that is not understood may change them.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};
use statproof_core::{SequenceKind, Span, Type};
use statproof_logic::term::{Cause, Contents, Head, Sort, Tabular, Term};

use super::Evaluator;
use super::state::Cell;

fn is_container(head: &Head) -> bool {
    matches!(
        head,
        Head::Sequence(_) | Head::Record { .. } | Head::Mapping | Head::Construct(_) | Head::Table(Tabular::ByLevel)
    )
}

/// Values that are changed, and what is known so far to follow. Values are made from each other, so it is asked often.
struct Change<'c> {
    changed: &'c FxHashSet<Term>,
    oldest: Term,
    results: FxHashMap<Term, Term>,
    sharing: FxHashMap<Term, bool>,
}

impl<'c> Change<'c> {
    fn of(changed: &'c FxHashSet<Term>) -> Option<Self> {
        let oldest = *changed.iter().min()?;
        Some(Self { changed, oldest, results: FxHashMap::default(), sharing: FxHashMap::default() })
    }
}

impl Evaluator<'_> {
    /// A new object with this content, if the language lets two names share it.
    pub(super) fn allocate(&mut self, content: Term) -> Term {
        if let Some(sample) = self.typed_in_sample(content) {
            return sample;
        }
        let immutable = matches!(self.t.head(content), Head::Sequence(SequenceKind::Tuple | SequenceKind::Chain));
        if immutable || self.specifying || !self.program.language.shares_mutation() {
            return content;
        }
        let cell = self.new_cell(None);
        self.state.set(cell, Some(content));
        if self.is_stream(content) && !self.lenient {
            self.cells.generators.push(cell);
        }
        self.t.make(Head::Reference(cell), &[])
    }

    pub(super) fn new_sequence(&mut self, kind: SequenceKind, items: &[Term]) -> Term {
        self.allocate(self.t.sequence(kind, items))
    }

    /// The content of an object; its items may still be objects.
    pub(super) fn load(&self, value: Term) -> Term {
        if !self.t.has(value, Contents::REFERENCE) {
            return value;
        }
        self.t.on_branches(value, &|value| match self.t.head(value) {
            Head::Reference(cell) => self.seen_through(self.state.get(*cell).unwrap_or(Term::NOTHING)),
            _ => value,
        })
    }

    /// The value as it is now, with no object left in it.
    pub(super) fn resolve(&self, value: Term) -> Term {
        self.resolve_from(value, 0)
    }

    /// The same, but objects in cells before the first stay objects.
    pub(super) fn resolve_from(&self, value: Term, first: Cell) -> Term {
        self.resolve_memoised(value, first, &mut FxHashMap::default())
    }

    fn resolve_memoised(&self, value: Term, first: Cell, done: &mut FxHashMap<Term, Option<Term>>) -> Term {
        if !self.t.has(value, Contents::REFERENCE) {
            return value;
        }
        if let Some(&earlier) = done.get(&value) {
            return earlier.unwrap_or_else(|| self.t.opaque("a list that holds itself", Span::default(), &[]));
        }
        done.insert(value, None);
        let resolved = match self.t.view(value) {
            (&Head::Reference(cell), _) if cell < first => value,
            (Head::Reference(_), _) => self.resolve_memoised(self.load(value), first, done),
            (head, args) => self
                .t
                .rebuild(head, &args.iter().map(|&arg| self.resolve_memoised(arg, first, done)).collect::<Vec<_>>()),
        };
        done.insert(value, Some(resolved));
        resolved
    }

    /// Replaces the content of an object by `change` of it. False if the value is not an object.
    pub(super) fn update(&mut self, object: Term, span: Span, change: &mut dyn FnMut(&mut Self, Term) -> Term) -> bool {
        let objects = self.each_alternative(object, &mut |this, object| {
            let &Head::Reference(cell) = this.t.head(object) else { return Term::FALSE };
            let content = this.load(object);
            let changed = change(this, content);
            this.forget_grid(cell);
            this.write(cell, changed);
            this.spoil_views(cell, span);
            Term::TRUE
        });
        objects == Term::TRUE
    }

    pub(super) fn is_stream(&self, content: Term) -> bool {
        *self.t.head(content) == Head::Sequence(SequenceKind::Stream)
    }

    /// A generator reads its variables when it is used, so one that is still unused may see this change.
    pub(super) fn spoil_generators(&mut self, changed: Cell) {
        for cell in self.cells.generators.extract_if(.., |cell| *cell > changed).collect::<Vec<_>>() {
            if self.state.get(cell).is_some_and(|content| self.is_stream(content)) {
                self.havoc(cell, "a generator whose variables may change before it is used", Span::default());
            }
        }
    }

    /// A result that is not modelled may go on reading the objects that it was made from.
    pub(super) fn borrowing(&mut self, objects: &[Term], result: Term) -> Term {
        for &object in objects.iter().filter(|_| !self.lenient) {
            if let (&Head::Reference(cell), false) = (self.t.head(object), self.is_table(self.load(object))) {
                self.cells.borrowed.push((cell, result));
            }
        }
        result
    }

    fn spoil_views(&mut self, cell: Cell, span: Span) {
        let borrowed = self.cells.borrowed.iter().filter(|loan| loan.0 == cell).map(|loan| loan.1).collect();
        self.forget(&borrowed, "a value that may share its items with one that is changed here", span);
        let mut linked = vec![cell];
        while let Some(pair) = self.cells.views.iter().find(|[a, b]| linked.contains(a) != linked.contains(b)) {
            let other = if linked.contains(&pair[0]) { pair[1] } else { pair[0] };
            linked.push(other);
            self.havoc(other, "an array that was changed through another view of it", span);
        }
    }

    /// Gives a cell a value that is not understood, but still depends on the old one.
    pub(super) fn havoc(&mut self, cell: Cell, why: impl Into<Cause>, span: Span) {
        let old: Vec<Term> = self.state.get(cell).into_iter().collect();
        self.write(cell, self.holder(why, span, &old));
    }

    /// In plain code, adds items to a container that is no object here: an entry of a mapping that is not known,
    /// or a table, whose `append` gives a new one.
    pub(super) fn add_to_holder(&mut self, why: &str, container: Term, items: Term, span: Span) -> Term {
        let (whole, keys) = match self.t.view(container) {
            (Head::Index | Head::Table(statproof_logic::term::Tabular::Column), [whole, keys @ ..]) => {
                (*whole, keys.to_vec())
            }
            (Head::Field(name), &[whole]) => (whole, vec![self.t.text(name)]),
            _ => return self.holder(why, span, &[container, items]),
        };
        let grown = self.holder(why, span, &[container, items]);
        let changed = self.stored(why, span, whole, grown, &keys);
        for cell in 0..self.cells.owners.len() as Cell {
            if self.state.get(cell) == Some(whole) {
                self.write(cell, changed);
            }
        }
        grown
    }

    /// Whether a value is sure to be a single number, text or truth value, which nothing can change.
    pub(super) fn is_scalar(&self, value: Term) -> bool {
        let mut scalar = true;
        self.t.walk(&[value], |part| match self.t.view(part) {
            (Head::Sum(_) | Head::Product | Head::Inverse | Head::Power | Head::Math(_) | Head::If, _) => true,
            (Head::Positive | Head::Zero | Head::Equal | Head::Truth | Head::Not | Head::And | Head::Or, _) => true,
            (Head::Least | Head::Greatest | Head::Floor | Head::Round | Head::Quotient(_), _) => true,
            // R's `NULL` is a vector of no items.
            (Head::Nothing, _) => {
                scalar &= !self.has_vectors();
                false
            }
            (Head::Text(_) | Head::Format | Head::Library(_) | Head::Population(..), _) => false,
            (Head::Symbol(symbol), _) if symbol.annotation == Some(Type::Text) => false,
            (Head::Table(Tabular::Present), _) => {
                scalar = false;
                false
            }
            _ => {
                scalar &= !matches!(self.t.sort(part), Sort::Other | Sort::Unknown);
                false
            }
        });
        scalar
    }

    /// The values that may share their memory with this one, itself included.
    pub(super) fn sharers(&self, value: Term) -> Vec<Term> {
        self.further_sharers(value, &mut FxHashSet::default())
    }

    /// Those that are not reached through one that is already `seen`.
    fn further_sharers(&self, value: Term, seen: &mut FxHashSet<Term>) -> Vec<Term> {
        let mut sharers = Vec::new();
        let mut pending = vec![value];
        while let Some(part) = pending.pop() {
            if seen.insert(part) && self.can_change(part) {
                sharers.push(part);
                pending.extend(self.direct_sharers(part).iter());
            }
        }
        sharers
    }

    fn can_change(&self, value: Term) -> bool {
        match self.t.head(value) {
            Head::Closure(_) => false,
            Head::Opaque(_) => true,
            _ => !self.is_scalar(value),
        }
    }

    fn direct_sharers(&self, value: Term) -> Cow<'_, [Term]> {
        match self.t.view(value) {
            (Head::Index | Head::Field(_) | Head::Part(..), parts @ [_, ..]) => parts[..1].into(),
            (Head::If, [_, branches @ ..]) => branches.into(),
            (Head::Table(_), parts) => {
                let mut known = self.cells.table_sharers.borrow_mut();
                let mut all = known.entry(value).or_insert_with(|| self.table_sharers(value)).clone();
                all.extend(parts.first().filter(|&&whole| self.samples.contains(&whole)));
                all.into()
            }
            (Head::Apply(_) | Head::Returned(..) | Head::Call(_) | Head::Opaque(_), parts) => parts.into(),
            _ => Cow::default(),
        }
    }

    /// Whether one of a value's sharers is changed.
    fn shares_with(&self, value: Term, change: &mut Change) -> bool {
        if value < change.oldest && !self.t.has(value, Contents::TABLE) {
            return false;
        }
        if let Some(&known) = change.sharing.get(&value) {
            return known;
        }
        self.t.spend(1);
        let shares = self.can_change(value)
            && (change.changed.contains(&value)
                || self.direct_sharers(value).iter().any(|&part| self.shares_with(part, change)));
        change.sharing.insert(value, shares);
        shares
    }

    /// Something that is not understood may have changed these values, and all that they reach.
    pub(super) fn spoil(&mut self, values: &[Term], why: impl Into<Cause>, span: Span) {
        let why = why.into();
        if why.is_unknown_call || why.what.ends_with("with these arguments") {
            self.let_out_with_named(values);
        }
        if self.lenient || !self.program.language.shares_mutation() {
            return;
        }
        self.require_objects(values, span);
        let (mut objects, mut changed) = (Vec::new(), FxHashSet::default());
        let mut pending = values.to_vec();
        let (mut seen, mut shared) = (FxHashSet::default(), FxHashSet::default());
        while let Some(value) = pending.pop() {
            match self.t.view(value) {
                _ if !seen.insert(value) => {}
                (Head::Reference(cell), _) => {
                    objects.push(*cell);
                    let content = self.load(value);
                    if self.is_table(content) { pending.push(content) } else { pending.extend(self.t.args(content)) }
                }
                (Head::Sequence(_) | Head::Record { .. } | Head::Construct(_) | Head::Mapping, parts)
                | (Head::Partial | Head::Each | Head::Table(Tabular::ByLevel), parts)
                | (Head::If | Head::When, [_, parts @ ..]) => {
                    // A container that is no object here is a snapshot of one.
                    changed.extend(self.is_snapshot(value).then_some(value));
                    pending.extend(parts);
                }
                (Head::Closure(_), _) => {}
                _ => {
                    let sharers = self.further_sharers(value, &mut shared);
                    pending.extend(sharers.iter().filter(|&&part| is_container(self.t.head(part))));
                    changed.extend(sharers);
                }
            }
        }
        if changed.iter().any(|value| self.samples.contains(value)) {
            changed.extend(self.possible_aliases(&changed));
        }
        for cell in objects {
            self.havoc(cell, why.clone(), span);
            self.spoil_views(cell, span);
        }
        self.forget(&changed, why, span);
    }

    fn is_snapshot(&self, value: Term) -> bool {
        matches!(
            self.t.head(value),
            Head::Mapping | Head::Table(Tabular::ByLevel) | Head::Sequence(SequenceKind::List | SequenceKind::Array)
        ) || self.is_mutable_instance(value)
    }

    /// Two samples that are not said to be independent or paired may be one array.
    fn possible_aliases(&self, changed: &FxHashSet<Term>) -> Vec<Term> {
        use statproof_core::Word::{Independent, Paired};
        let facts: Vec<Term> = self.trace.facts.iter().flat_map(|fact| self.t.conjuncts(fact.term)).collect();
        let distinct = |a: &Term, b: &Term| {
            facts.iter().any(|&fact| {
                matches!(self.t.view(fact), (Head::Statement(Independent | Paired), all) if all.contains(a) && all.contains(b))
            })
        };
        let is_input = |sample: &&Term| matches!(self.t.head(**sample), Head::Symbol(_));
        let may_alias =
            |a: &&Term| changed.iter().filter(is_input).any(|b| self.samples.contains(b) && !distinct(a, b));
        self.samples.iter().filter(is_input).filter(may_alias).copied().collect()
    }

    /// Replaces, in every cell, the values that share memory with a changed one.
    pub(super) fn forget(&mut self, changed: &FxHashSet<Term>, why: impl Into<Cause>, span: Span) {
        let Some(mut change) = Change::of(changed) else { return };
        let why = why.into();
        self.t.spend(self.cells.owners.len() / 4);
        for cell in 0..self.cells.owners.len() as Cell {
            if let Some(value) =
                self.state.get(cell).filter(|&value| value >= change.oldest || self.t.has(value, Contents::TABLE))
            {
                let forgotten = self.without(value, &|part| self.t.opaque(why.clone(), span, &[part]), &mut change);
                self.write(cell, forgotten);
            }
        }
    }

    /// Whether a change of the part would show in the value.
    pub(super) fn holds(&self, value: Term, part: Term) -> bool {
        value >= part
            && Change::of(&[part].into_iter().collect())
                .is_some_and(|mut change| self.without(value, &|_| Term::NOTHING, &mut change) != value)
    }

    fn without(&self, value: Term, replacement: &dyn Fn(Term) -> Term, change: &mut Change) -> Term {
        let changed = change.changed;
        if let Some(&earlier) = change.results.get(&value) {
            return earlier;
        }
        self.t.spend(4);
        let (head, args) = self.t.view(value);
        let kept = match head {
            _ if changed.contains(&value) => None,
            // Any changed rows may be those of one of its levels.
            Head::Table(Tabular::ByLevel) if changed.iter().any(|&x| self.t.has(x, Contents::TABLE)) => None,
            _ if is_container(head) || *head == Head::Partial => Some(0),
            Head::If | Head::When | Head::Each => Some(1),
            _ if self.shares_with(value, change) => None,
            _ => Some(args.len()),
        };
        let result = match kept {
            None => replacement(value),
            Some(kept) if kept == args.len() => value,
            Some(kept) => {
                let mut parts = args.to_vec();
                parts[kept..].iter_mut().for_each(|part| *part = self.without(*part, replacement, change));
                self.t.make(head.clone(), &parts)
            }
        };
        change.results.insert(value, result);
        result
    }
}
