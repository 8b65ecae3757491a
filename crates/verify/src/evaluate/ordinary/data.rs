//! Algebraic data types and linked lists whose shape is not known, and the operators on all such values.

use statproof_core::{Operator, Pattern, SequenceKind, Span, Type, Typing};
use statproof_logic::term::{CONS, Contents, Head, ListFunction, NIL, Sort, Term};
use statproof_logic::trace::ObligationKind;

use crate::evaluate::Evaluator;

impl Evaluator<'_> {
    /// Whether this is a linked list whose items cannot be listed.
    fn is_open_chain(&self, value: Term) -> bool {
        !matches!(self.t.head(value), Head::Sequence(_)) && self.t.is_chain(value) && !self.samples.contains(&value)
    }

    /// The condition under which a value of a known type has the pattern's shape, and its parts.
    pub(in crate::evaluate) fn typed_parts(&mut self, pattern: &Pattern, value: Term) -> Option<(Term, Vec<Term>)> {
        let t = self.t;
        let taken_apart =
            |name: &str, count: usize| (t.is(name, value), (0..count).map(|at| t.part(name, at, value)).collect());
        match pattern {
            Pattern::Construct(name, _) if t.constructor_of(value).is_none() => {
                Some(taken_apart(name, t.part_types(value, name)?.len()))
            }
            Pattern::Cons(..) if self.is_open_chain(value) => Some(taken_apart(CONS, 2)),
            Pattern::Sequence(patterns) if self.is_open_chain(value) => {
                let (mut rest, mut shape, mut parts) = (value, Vec::new(), Vec::new());
                for _ in patterns {
                    shape.push(t.is(CONS, rest));
                    parts.push(t.part(CONS, 0, rest));
                    rest = t.part(CONS, 1, rest);
                }
                Some((t.and(&[t.and(&shape), t.is(NIL, rest)]), parts))
            }
            Pattern::Sequence(patterns) if self.follows_items() && self.is_open_array(value) => {
                Some(self.unpacked(patterns, value))
            }
            _ => None,
        }
    }

    pub(in crate::evaluate) fn typed_binary(&mut self, operator: Operator, left: Term, right: Term) -> Option<Term> {
        let t = self.t;
        let (a, b) = (self.load(left), self.load(right));
        let are_objects = [(left, a), (right, b)].iter().all(|x| t.has(x.0, Contents::REFERENCE) && self.is_array(x.1));
        match operator {
            Operator::Cons if self.is_open_chain(b) => Some(t.cons(self.resolve(left), self.resolve(b))),
            Operator::Concatenate
                if t.is_chain(a) && t.is_chain(b) && (self.is_open_chain(a) || self.is_open_chain(b)) =>
            {
                Some(t.append(self.resolve(a), self.resolve(b)))
            }
            Operator::Multiply
                if !self.lenient
                    && let Some(repeated) = self.list_binary(operator, a, b) =>
            {
                Some(repeated)
            }
            Operator::Less | Operator::LessEqual | Operator::Greater | Operator::GreaterEqual
                if let Some(holds) = self.lexicographic(operator, a, b) =>
            {
                Some(holds)
            }
            _ if !self.follows_items() => None,
            // A mask of ones takes a remainder.
            Operator::Both
                if t.sort(a) == Sort::Int
                    && t.as_int(b).is_some_and(|mask| mask > 0 && mask & mask.wrapping_add(1) == 0) =>
            {
                Some(t.remainder(statproof_core::Rounding::Down, a, t.add(b, Term::ONE)))
            }
            Operator::In if let Some(has) = self.has_key(b, self.resolve(a)) => Some(has),
            Operator::In if self.is_open_chain(b) => {
                Some(t.make(Head::List(ListFunction::Member), &[self.resolve(a), self.resolve(b)]))
            }
            Operator::In
                if let (Head::Range, &[start, stop, Term::ONE]) = t.view(b)
                    && t.sort(a) == Sort::Int =>
            {
                Some(t.and(&[t.at_most(start, a), t.less(a, stop)]))
            }
            Operator::Is if are_objects => Some(t.on_branches(left, &|x| {
                t.on_branches(right, &|y| match (t.head(x), t.head(y)) {
                    _ if x == y => Term::TRUE,
                    (Head::Reference(x), Head::Reference(y)) if !self.linked(vec![*x]).contains(y) => Term::FALSE,
                    _ => t.truth(self.opaque("whether two lists are the same", Span::default(), &[])),
                })
            })),
            Operator::Is if t.sort(a) == Sort::Bool && t.sort(b) == Sort::Bool => Some(t.equal(a, b)),
            Operator::Is
                if self.program.language.typing == Typing::Static
                    && t.sort(a) == Sort::Int
                    && t.sort(b) == Sort::Int =>
            {
                Some(t.equal(a, b))
            }
            _ if let Some(value) = self.list_binary(operator, a, b) => Some(value),
            // Arithmetic would take these for numbers.
            Operator::Add | Operator::Multiply | Operator::Subtract
                if [a, b].iter().any(|&x| {
                    t.sort(x) == Sort::Unknown
                        && *t.head(x) != Head::If
                        && matches!(t.type_of(x), Type::Text | Type::Tuple(_) | Type::Sequence(..))
                }) =>
            {
                Some(self.apply(&format!("{operator:?}"), &[a, b]))
            }
            _ => None,
        }
    }

    /// Compares two equally long tuples of numbers.
    fn lexicographic(&self, operator: Operator, a: Term, b: Term) -> Option<Term> {
        let t = self.t;
        let parts = |x: Term| {
            let is_number = |&part: &Term| t.sort(part).is_number() || self.is_given_p_value(part);
            (*t.head(x) == Head::Sequence(SequenceKind::Tuple) && !self.lenient)
                .then(|| t.items(x))?
                .filter(|all| all.iter().all(is_number))
        };
        let (a, b) = if matches!(operator, Operator::Less | Operator::LessEqual) { (a, b) } else { (b, a) };
        let (low, high) = (parts(a)?, parts(b)?);
        let if_equal = matches!(operator, Operator::LessEqual | Operator::GreaterEqual).into();
        let first = |later, (&x, &y): (&Term, &Term)| t.or(&[t.less(x, y), t.and(&[t.equal(x, y), later])]);
        (low.len() == high.len()).then(|| low.iter().zip(high).rfold(if_equal, first))
    }

    /// A library function on values whose types are known.
    pub(in crate::evaluate) fn typed_call(&mut self, path: &str, args: &[Term], span: Span) -> Option<Term> {
        let t = self.t;
        let first = self.resolve(*args.first().filter(|_| self.follows_items())?);
        let from_zero = statproof_core::Indexing::FromZero;
        Some(match (path, args) {
            ("ml.succ" | "ml.pred", [_]) => t.add(first, t.int(if path == "ml.succ" { 1 } else { -1 })),
            // The result is one of the two, whatever their type.
            ("ml.max" | "ml.min", &[_, other]) if matches!(t.type_of(first), Type::Variable(_)) => {
                let [high, low] = if path == "ml.max" { [first, other] } else { [other, first] };
                t.choose(t.less(first, other), low, high)
            }
            ("ml.Array.make_matrix", &[_, columns, item]) if self.is_scalar(item) && t.as_int(first).is_none() => {
                self.require_safe(
                    ObligationKind::Index,
                    t.not(t.or(&[t.is_negative(first), t.is_negative(columns)])),
                    span,
                );
                let row = t.listing(SequenceKind::Array, self.at_least_zero(columns), |_| item);
                let grid = self.allocate(t.listing(SequenceKind::Array, self.at_least_zero(first), |_| row));
                self.note_grid(grid);
                grid
            }
            ("ml.fst" | "ml.snd", &[pair]) => self.index(from_zero, pair, &[t.int((path == "ml.snd").into())], span),
            ("ml.List.hd" | "ml.List.tl", [_]) if t.is_chain(first) => {
                self.require_safe(ObligationKind::Match, t.is(CONS, first), span);
                t.part(CONS, (path == "ml.List.tl").into(), first)
            }
            ("ml.List.rev" | "ml.reverse", [_]) if self.is_open_chain(first) => {
                t.make(Head::List(ListFunction::Reverse), &[first])
            }
            ("ml.List.nth" | "ml.Array.get", &[whole, at]) => self.index(from_zero, whole, &[at], span),
            ("ml.Array.make" | "ml.make", &[_, item]) if !t.has(item, Contents::REFERENCE) => {
                self.require_safe(ObligationKind::Index, t.not(t.is_negative(first)), span);
                self.allocate(t.listing(SequenceKind::Array, self.at_least_zero(first), |_| item))
            }
            ("builtins.divmod", &[a, b]) if t.sort(a) == Sort::Int && t.sort(b) == Sort::Int => {
                let down = statproof_core::Rounding::Down;
                let quotient = self.binary(Operator::Quotient(down), a, b, span);
                t.tuple(&[quotient, t.remainder(down, a, b)])
            }
            ("ml.Array.init" | "ml.init", &[_, function]) if t.sort(first) == Sort::Int => {
                self.require_safe(ObligationKind::Index, t.not(t.is_negative(first)), span);
                let places = t.listing(SequenceKind::Array, self.at_least_zero(first), |at| at);
                let items =
                    self.flat_map(t.args(places), span, &mut |this, at| vec![this.call_with(function, &[at], span)]);
                self.new_sequence(SequenceKind::Array, &items)
            }
            _ => {
                return self
                    .known_function(path, args, span)
                    .or_else(|| self.dictionary_call(path, args, span))
                    .or_else(|| self.list_call(path, args, span));
            }
        })
    }
}
