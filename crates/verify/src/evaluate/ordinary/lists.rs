//! Lists and arrays of unknown length. One that has been changed or cut is a run with a formula for each item.

use statproof_core::{Indexing, Operator, Pattern, SequenceKind, Span, Type};
use statproof_logic::term::{Contents, Fold, Head, Sort, Term, untyped};
use statproof_logic::trace::{Basis, ObligationKind};

use super::units::is_flat_list;
use crate::evaluate::Evaluator;

impl Evaluator<'_> {
    /// The kind of a sequence that is read by position. Python's arrays follow other rules.
    fn array_kind(&self, content: Term) -> Option<SequenceKind> {
        match self.t.type_of(content) {
            _ if self.samples.contains(&content) => None,
            Type::Sequence(kind @ (SequenceKind::List | SequenceKind::Tuple), _) => Some(kind),
            Type::Sequence(SequenceKind::Array, _) if self.program.language.uses_statwhy() || self.has_vectors() => {
                Some(SequenceKind::Array)
            }
            _ => None,
        }
    }

    /// The same for reading and storing one item, which an array of numbers does alike.
    pub(super) fn indexed_kind(&self, content: Term) -> Option<SequenceKind> {
        let is_of_numbers = matches!(self.t.type_of(content), Type::Sequence(SequenceKind::Array, item) if matches!(*item, Type::Int | Type::Real));
        let is_open = is_of_numbers && self.t.items(content).is_none() && !self.samples.contains(&content);
        self.array_kind(content).or(is_open.then_some(SequenceKind::Array))
    }

    pub(in crate::evaluate) fn is_array(&self, content: Term) -> bool {
        self.array_kind(content).is_some()
    }

    pub(super) fn is_open_array(&self, content: Term) -> bool {
        self.is_array(content) && self.t.items(content).is_none()
    }

    /// The same list, as a term that lists its runs.
    pub(in crate::evaluate) fn as_runs(&self, content: Term) -> Term {
        match self.array_kind(content) {
            Some(kind) if self.follows_items() => self.t.sequence(kind, &self.t.runs(content)),
            _ => content,
        }
    }

    pub(super) fn at_least_zero(&self, x: Term) -> Term {
        if self.t.is_negative(x) == Term::FALSE { x } else { self.t.greatest(&[Term::ZERO, x]) }
    }

    fn is_never_negative(&self, x: Term) -> bool {
        self.follows(self.t.not(self.t.is_negative(x)))
    }

    fn require_index(&mut self, style: Indexing, content: Term, at: Term, span: Span) {
        let (t, length) = (self.t, self.t.length(content));
        let inside = match style == Indexing::Wrapping && t.is_negative(at) != Term::FALSE {
            true => t.and(&[t.at_most(t.negate(length), at), t.less(at, length)]),
            false => t.is_in_range(at, length),
        };
        self.require_safe(ObligationKind::Index, inside, span);
    }

    /// The position from the start.
    fn counted_from_start(&self, style: Indexing, content: Term, at: Term) -> Term {
        let t = self.t;
        if style != Indexing::Wrapping || self.is_never_negative(at) {
            return at;
        }
        t.choose(t.less(at, Term::ZERO), t.add(at, t.length(content)), at)
    }

    pub(in crate::evaluate) fn typed_index(
        &mut self,
        style: Indexing,
        content: Term,
        index: &[Term],
        span: Span,
    ) -> Option<Term> {
        let t = self.t;
        let (&[at], true, Indexing::Wrapping | Indexing::FromZero) = (index, self.follows_items(), style) else {
            return None;
        };
        if let Some(value) = self.value_at(content, at, span) {
            return Some(value);
        }
        if let (Head::Slice, bounds) = t.view(at) {
            let is_concrete = t.items(content).is_some() && !t.has(at, Contents::VARIABLE);
            return self.slice(content, bounds).filter(|_| !is_concrete).map(|part| self.allocate(part));
        }
        if let (Type::Tuple(parts), Some(at), None) = (t.type_of(content), t.as_int(at), t.items(content))
            && *t.head(content) != Head::If
            && (-(parts.len() as i64)..parts.len() as i64).contains(&at)
        {
            return Some(t.item(content, t.int(at.rem_euclid(parts.len() as i64))));
        }
        let is_untyped =
            self.ordinary.is_unit && t.type_of(content) == untyped() && matches!(t.head(content), Head::Symbol(_));
        let is_choice = *t.head(at) == Head::If && t.sort(at) == Sort::Unknown;
        let is_only_read = self.ordinary.is_unit
            && matches!(t.head(content), Head::Symbol(_))
            && (t.type_of(content) == Type::Text
                || matches!(t.type_of(content), Type::Named(name, _) if name == "Sequence"));
        let is_list = is_untyped || self.ordinary.is_unit && self.is_array(content);
        if is_list && !self.specifying && matches!(t.sort(at), Sort::Real | Sort::Unknown) && !is_choice {
            self.gap(span, "this index is not known to be an `int`");
        }
        let is_listed = t.items(content).is_some() && (t.as_int(at).is_some() || t.has(content, Contents::REFERENCE));
        if t.sort(at) != Sort::Int
            || is_listed
            || !(self.indexed_kind(content).is_some() || t.is_chain(content) || is_untyped || is_only_read)
        {
            return None;
        }
        self.require_index(style, content, at, span);
        let from_end = t.add(at, t.length(content));
        let wraps = || {
            style == Indexing::Wrapping
                && t.is_negative(at) != Term::FALSE
                && self.follows(t.is_in_range(from_end, t.length(content)))
        };
        let at = match t.as_int(at) {
            Some(_) => self.counted_from_start(style, content, at),
            None if t.linear(at).addends.iter().all(|x| x.1.is_negative()) && wraps() => from_end,
            None => at,
        };
        let is_inside = || match self.specifying || self.catching {
            true => self.follows(t.is_in_range(at, t.length(content))),
            false => style == Indexing::FromZero || self.is_never_negative(at),
        };
        let is_built = matches!(t.head(content), Head::Sequence(_) | Head::If);
        Some(if is_built && is_inside() { t.item_within(content, at) } else { t.item(content, at) })
    }

    fn slice(&self, content: Term, bounds: &[Term]) -> Option<Term> {
        let (t, kind) = (self.t, self.array_kind(content)?);
        let length = t.length(content);
        let clamped = |bound: Term, absent: Term| match bound {
            Term::NOTHING => Some(absent),
            _ if t.sort(bound) != Sort::Int => None,
            _ => {
                let at = self.counted_from_start(Indexing::Wrapping, content, bound);
                let at = if self.is_never_negative(at) { at } else { t.greatest(&[Term::ZERO, at]) };
                Some(if self.follows(t.at_most(at, length)) { at } else { t.least(&[at, length]) })
            }
        };
        match *bounds {
            [Term::NOTHING, Term::NOTHING, Term::NOTHING] => Some(content),
            [Term::NOTHING, Term::NOTHING, step] if t.as_int(step) == Some(-1) => Some(self.reversed(kind, content)),
            [start, stop, Term::NOTHING | Term::ONE] => {
                let (start, stop) = (clamped(start, Term::ZERO)?, clamped(stop, length)?);
                Some(self.window(kind, content, start, stop))
            }
            [start, stop, step] if t.as_int(step).is_some_and(|step| step > 1) => {
                let (start, stop) = (clamped(start, Term::ZERO)?, clamped(stop, length)?);
                let count = t.length(t.make(Head::Range, &[start, stop, step]));
                Some(t.listing(kind, count, |at| t.item_within(content, t.add(start, t.multiply(step, at)))))
            }
            _ => None,
        }
    }

    /// The first place of a value, which the list must hold.
    fn first_place(&mut self, content: Term, wanted: Term, span: Span) -> Option<Term> {
        let (t, wanted) = (self.t, self.resolve(wanted));
        (self.ordinary.is_unit && is_flat_list(&t.type_of(content))).then_some(())?;
        let is_there = self.over_items(Fold::Any, content, &|item| t.equal(item, wanted));
        self.require_safe(ObligationKind::Raise, is_there, span);
        let at = self.arbitrary("the place of an item", Type::Int, span, &[content, wanted]);
        let holds = |at| t.equal(t.item_within(content, at), wanted);
        let earlier = t.fold(Fold::Any, t.listing(SequenceKind::Tuple, self.at_least_zero(at), holds));
        let is_first = t.and(&[t.is_in_range(at, t.length(content)), holds(at), t.not(earlier)]);
        self.add_fact(t.implies(is_there, is_first), span, Basis::Derived);
        Some(at)
    }

    fn window(&self, kind: SequenceKind, content: Term, start: Term, stop: Term) -> Term {
        let t = self.t;
        t.listing(kind, self.at_least_zero(t.subtract(stop, start)), |at| t.item_within(content, t.add(start, at)))
    }

    pub(super) fn reversed(&self, kind: SequenceKind, content: Term) -> Term {
        let (t, length) = (self.t, self.t.length(content));
        t.listing(kind, length, |at| t.item_within(content, t.subtract(length, t.add(at, Term::ONE))))
    }

    pub(super) fn with_store(&self, content: Term, at: Term, value: Term) -> Option<Term> {
        let t = self.t;
        let item = |other| t.choose(t.equal(other, at), value, t.item_within(content, other));
        Some(t.listing(self.indexed_kind(content)?, t.length(content), item))
    }

    pub(in crate::evaluate) fn typed_store(
        &mut self,
        style: Option<Indexing>,
        content: Term,
        index: &[Term],
        value: Term,
        span: Span,
    ) -> Option<Term> {
        let t = self.t;
        let (&[at], true, Some(style @ (Indexing::Wrapping | Indexing::FromZero))) =
            (index, self.follows_items(), style)
        else {
            return None;
        };
        if let Some(stored) = self.with_key(content, at, value) {
            return Some(stored);
        }
        // An array of whole numbers cuts off what is stored in it.
        let may_truncate = self.program.language.uses_scipy()
            && t.type_of(content) == Type::Sequence(SequenceKind::Array, Box::new(Type::Int))
            && t.sort(value) != Sort::Int;
        if self.indexed_kind(content).is_none()
            || t.items(content).is_some()
            || may_truncate
            || t.sort(at) != Sort::Int
            || t.has(t.tuple(&[content, value]), Contents::REFERENCE)
        {
            return None;
        }
        self.require_index(style, content, at, span);
        self.with_store(content, self.counted_from_start(style, content, at), value)
    }

    /// `first, *rest = items`
    pub(super) fn unpacked(&mut self, patterns: &[Pattern], content: Term) -> (Term, Vec<Term>) {
        let (t, length) = (self.t, self.t.length(content));
        let rest = patterns.iter().position(|pattern| matches!(pattern, Pattern::Rest(_)));
        let from_end = |at: usize| t.subtract(length, t.int((patterns.len() - at) as i64));
        let part = |at: usize| match rest {
            Some(rest) if at == rest => {
                self.allocate(self.window(SequenceKind::List, content, t.int(at as i64), from_end(at + 1)))
            }
            Some(rest) if at > rest => t.item(content, from_end(at)),
            _ => t.item(content, t.int(at as i64)),
        };
        let parts = (0..patterns.len()).map(part).collect();
        let count = t.int((patterns.len() - usize::from(rest.is_some())) as i64);
        (if rest.is_some() { t.at_most(count, length) } else { t.equal(count, length) }, parts)
    }

    fn over_items(&self, fold: Fold, content: Term, each: &dyn Fn(Term) -> Term) -> Term {
        let t = self.t;
        t.on_branches(self.resolve(content), &|x| {
            t.fold(fold, t.tuple(&t.map_items(&t.runs(x), &mut |piece| each(piece.value))))
        })
    }

    pub(super) fn occurrences(&self, content: Term, wanted: Term) -> Term {
        self.over_items(Fold::Sum, content, &|item| self.t.choose(self.t.equal(item, wanted), Term::ONE, Term::ZERO))
    }

    pub(super) fn list_binary(&mut self, operator: Operator, a: Term, b: Term) -> Option<Term> {
        let t = self.t;
        match operator {
            Operator::In if self.is_open_array(b) => {
                Some(self.over_items(Fold::Any, b, &|item| t.equal(item, self.resolve(a))))
            }
            Operator::Add
                if (self.is_open_array(a) || self.is_open_array(b)) && self.array_kind(a) == self.array_kind(b) =>
            {
                let joined = t.on_branches(a, &|a| {
                    t.on_branches(b, &|b| {
                        t.sequence(self.array_kind(a).unwrap_or(SequenceKind::List), &[t.runs(a), t.runs(b)].concat())
                    })
                });
                Some(self.allocate(joined))
            }
            Operator::Multiply => {
                let (list, times) = if self.is_array(a) { (a, b) } else { (b, a) };
                let (Head::Sequence(SequenceKind::List), &[item]) = t.view(list) else { return None };
                let is_plain = t.is_single(item)
                    && !t.has(item, Contents::REFERENCE)
                    && t.sort(times) == Sort::Int
                    && t.as_int(times).is_none();
                is_plain.then(|| self.allocate(t.listing(SequenceKind::List, self.at_least_zero(times), |_| item)))
            }
            Operator::Equal => self.equals_sorted(a, b),
            Operator::NotEqual => self.equals_sorted(a, b).map(|same| t.not(same)),
            _ => None,
        }
    }

    pub(super) fn list_call(&mut self, path: &str, args: &[Term], span: Span) -> Option<Term> {
        let t = self.t;
        let content = self.load(args[0]);
        let kind = self.array_kind(content)?;
        let (length, is_open) = (t.length(content), self.is_open_array(content));
        let is_object = !self.objects_in(&args[..1]).is_empty();
        let store = |this: &mut Self, at: Term, value: Term| {
            this.update(args[0], span, &mut |this, content| {
                this.with_item(Some(Indexing::FromZero), content, &[at], value, span)
            });
            Term::NOTHING
        };
        Some(match (path, &args[1..]) {
            ("method.index", &[wanted]) => {
                self.index_in_permutation(content, wanted, span).or_else(|| self.first_place(content, wanted, span))?
            }
            ("method.remove", &[wanted]) if is_object => {
                let at = self.first_place(content, wanted, span)?;
                self.list_call("method.__delitem__", &[args[0], at], span)?
            }
            ("method.__delitem__", [_]) => self.list_call("method.pop", args, span).map(|_| Term::NOTHING)?,
            ("ml.Array.sub", &[start, count]) if [start, count].iter().all(|&x| t.sort(x) == Sort::Int) => {
                let stop = t.add(start, count);
                let fits = t.and(&[t.at_most(Term::ZERO, start), t.at_most(start, stop), t.at_most(stop, length)]);
                self.require_safe(ObligationKind::Index, fits, span);
                self.allocate(self.window(kind, content, start, stop))
            }
            ("match.is_sequence", []) => Term::TRUE,
            ("method.count", &[wanted]) => self.occurrences(content, self.resolve(wanted)),
            ("method.copy" | "copy.copy" | "ml.Array.copy", []) => self.allocate(content),
            ("builtins.list", []) if kind == SequenceKind::List => self.allocate(content),
            ("builtins.reversed", []) if is_open => self.allocate(self.reversed(SequenceKind::Stream, content)),
            ("builtins.max" | "builtins.min", []) if is_open => {
                self.require_safe(ObligationKind::Index, t.less(Term::ZERO, length), span);
                return None;
            }
            ("method.reverse", []) if is_object => {
                self.update(args[0], span, &mut |this, content| this.reversed(kind, content));
                Term::NOTHING
            }
            ("method.pop", [] | [_]) if is_object && args.get(1).is_none_or(|&at| t.sort(at) == Sort::Int) => {
                let at = args.get(1).copied().unwrap_or(t.int(-1));
                self.require_index(Indexing::Wrapping, content, at, span);
                let at = self.counted_from_start(Indexing::Wrapping, content, at);
                let shorter = self.at_least_zero(t.subtract(length, Term::ONE));
                let kept = |i| {
                    t.choose(
                        if args.len() == 1 { Term::TRUE } else { t.less(i, at) },
                        t.item_within(content, i),
                        t.item_within(content, t.add(i, Term::ONE)),
                    )
                };
                self.update(args[0], span, &mut |_, _| t.listing(kind, shorter, kept));
                t.item_within(content, at)
            }
            ("method.insert", &[at, value])
                if is_object && t.sort(at) == Sort::Int && !t.has(value, Contents::REFERENCE) =>
            {
                let [front, back] = [[Term::NOTHING, at], [at, Term::NOTHING]]
                    .map(|[a, b]| self.slice(content, &[a, b, Term::NOTHING]));
                let items = [t.args(front?), &[value], t.args(back?)].concat();
                self.update(args[0], span, &mut |_, _| t.sequence(kind, &items));
                Term::NOTHING
            }
            ("ml.Array.set", &[at, value]) if is_object => store(self, at, value),
            ("ml.swap", &[i, j]) if is_object => {
                let [first, second] = [i, j].map(|at| self.index(Indexing::FromZero, args[0], &[at], span));
                store(self, i, second);
                store(self, j, first)
            }
            _ => return None,
        })
    }
}
