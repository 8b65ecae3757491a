//! Where R stops, or goes on with `NA`. In ordinary code each such place is an obligation.

use statproof_core::SequenceKind::{Array, List};
use statproof_core::{Operator, Span, Type, is_among};
use statproof_logic::term::{Fold, Head, Piece, Sort, Term};

use crate::evaluate::{Evaluator, Given, ObligationKind};

/// Functions that compute with the items of their arguments.
const COMPUTING: &str = "abs round floor ceiling trunc as.integer sign sqrt exp log log10 log2 log1p pmin pmax mean \
    median var sd cumsum cummax cummin diff range which which.min which.max choose : seq_len numeric integer logical \
    character";
/// The same, but `NULL` is a vector of no items to them.
const FOLDING: &str = "sum prod min max any all";
/// These take texts too, but drop or move `NA`.
const ORDERING: &str = "sort order rank";

/// What a loop changes, where that has no type only because a parameter has none.
pub(in crate::evaluate) const CARRIED_PARAMETER: &str = "a value that this loop changes, and that may be a parameter";

/// What a value, or an item of it, is to a computation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Or a truth value, or a parameter, which is taken to be what its use needs.
    Number,
    Text,
    Null,
    Missing,
    /// A list, a function, or what is not understood.
    Other,
}

impl Evaluator<'_> {
    pub(super) fn r_kind(&self, value: Term) -> Kind {
        let t = self.t;
        match t.view(value) {
            _ if t.sort(value).is_number() || t.sort(value) == Sort::Bool => Kind::Number,
            (Head::Nothing, _) => Kind::Null,
            (Head::Library(name), _) if name == "r.NA" || name == "r.NaN" => Kind::Missing,
            (Head::Library(name), _) if name != "r.pi" => Kind::Other,
            _ if t.type_of(value) == Type::Text => Kind::Text,
            (Head::Sequence(List) | Head::Record { .. } | Head::Closure(_) | Head::Partial, _) => Kind::Other,
            (Head::Opaque(origin), _) if origin.what == CARRIED_PARAMETER => Kind::Number,
            (Head::Opaque(_) | Head::Apply(_), _) => Kind::Other,
            (Head::Index | Head::Field(_), &[whole, ..]) => match self.r_kind(whole) {
                Kind::Number if !matches!(t.head(whole), Head::Sequence(_) | Head::Returned(..)) => Kind::Number,
                _ => Kind::Other,
            },
            _ => match t.type_of(value) {
                Type::Sequence(List, _) => Kind::Other,
                Type::Sequence(_, item) if *item == Type::Text => Kind::Text,
                _ => Kind::Number,
            },
        }
    }

    /// The condition under which the value, and each item that it lists, is of one of these kinds.
    pub(super) fn is_of(&self, value: Term, kinds: &[Kind]) -> Term {
        let t = self.t;
        if t.sort(value).is_number() {
            return kinds.contains(&Kind::Number).into();
        }
        t.on_branches(t.opened(value), &|value| match t.pieces(value) {
            Some(pieces) if *t.head(value) != Head::Sequence(List) => {
                let fits = |piece: &Piece| match self.is_of(piece.value, kinds) {
                    fits if piece.positions.is_empty() => t.implies(piece.guard, fits),
                    fits => (fits == Term::TRUE).into(),
                };
                t.and(&pieces.iter().map(fits).collect::<Vec<_>>())
            }
            _ => kinds.contains(&self.r_kind(value)).into(),
        })
    }

    fn promises_success(&self) -> bool {
        self.has_vectors() && self.ordinary.is_unit && !self.specifying
    }

    /// R stops unless this holds.
    pub(super) fn stops_unless(&mut self, condition: Term, span: Span) {
        if self.promises_success() {
            self.require_safe(ObligationKind::Raise, condition, span);
        }
    }

    /// What R does is followed only where this holds.
    pub(super) fn may_stop_unless(&mut self, condition: Term, what: &str, span: Span) {
        if condition != Term::TRUE && self.promises_success() {
            let succeeds = self.t.truth(self.opaque(format!("whether {what} succeeds"), span, &[]));
            self.stops_unless(self.t.or(&[condition, succeeds]), span);
        }
    }

    fn require_kind(&mut self, value: Term, kinds: &[Kind], what: &str, span: Span) {
        if self.promises_success() {
            self.may_stop_unless(self.is_of(value, kinds), what, span);
        }
    }

    pub(super) fn require_r_operand(&mut self, operator: Operator, value: Term, span: Span) {
        use Kind::{Missing, Null, Number, Text};
        use Operator::*;
        let kinds: &[Kind] = match operator {
            Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual => &[Number, Null, Missing, Text],
            // Whether `NA` is passed on depends on the other side.
            Both | Either | Power => &[Number, Null],
            _ => &[Number, Null, Missing],
        };
        self.require_kind(value, kinds, "an operation on what may be no number", span);
    }

    pub(in crate::evaluate) fn require_unary_operand(&mut self, value: Term, span: Span) {
        self.require_kind(value, &[Kind::Number], "an operation on what may be no number", span);
    }

    pub(super) fn require_r_arguments(&mut self, name: &str, arguments: &[Given], span: Span) {
        let (kinds, count): (&[Kind], _) = match name {
            _ if !self.promises_success() => return,
            _ if is_among(COMPUTING, name) => (&[Kind::Number], arguments.len()),
            "any" | "all" if arguments.iter().all(|it| self.t.items(it.value) == Some(&[])) => return,
            _ if is_among(FOLDING, name) => (&[Kind::Number, Kind::Null], arguments.len()),
            _ if is_among(ORDERING, name) => (&[Kind::Number, Kind::Null, Kind::Text], arguments.len()),
            "ifelse" => (&[Kind::Number], 1),
            _ => return,
        };
        for argument in arguments.iter().take(count) {
            self.require_kind(argument.value, kinds, &format!("`{name}` of what may be no number"), span);
        }
        if let [only] = arguments {
            self.require_domain(name, only.value, span);
        }
    }

    /// Outside their domain these give `NaN` or an infinity, which no real number stands for.
    fn require_domain(&mut self, name: &str, value: Term, span: Span) {
        let t = self.t;
        let is_inside: &dyn Fn(Term) -> Term = match name {
            "sqrt" => &|x| t.at_most(Term::ZERO, x),
            "log1p" => &|x| t.less(t.int(-1), x),
            "log" | "log2" | "log10" => &|x| t.less(Term::ZERO, x),
            _ => return,
        };
        let value = self.r_operand(value, span);
        let all = t.on_branches(value, &|value| match t.view(value) {
            (Head::Sequence(_), items) => {
                t.fold(Fold::All, t.tuple(&t.map_items(items, &mut |it| is_inside(it.value))))
            }
            _ => is_inside(value),
        });
        self.may_stop_unless(all, &format!("`{name}` of such a number"), span);
    }

    /// The condition under which a value has just one item. A parameter is taken to, unless it is used as a vector.
    pub(super) fn has_one_item(&self, value: Term) -> Term {
        let t = self.t;
        t.on_branches(t.opened(value), &|value| match t.type_of(value) {
            Type::Unit => Term::FALSE,
            Type::Sequence(..) => t.equal(t.length(value), Term::ONE),
            _ if *t.head(value) == Head::Range => t.equal(t.length(value), Term::ONE),
            _ => Term::TRUE,
        })
    }

    /// Whether a value is known to be a vector that is no list.
    pub(super) fn is_atomic(&self, value: Term) -> bool {
        matches!(self.t.type_of(value), Type::Sequence(Array, _) | Type::Int | Type::Real | Type::Bool | Type::Text)
            || *self.t.head(value) == Head::Range
    }

    /// Whether a value is one number, or is taken for one as a parameter is.
    pub(in crate::evaluate) fn passes_for_number(&self, value: Term) -> bool {
        self.promises_success() && [self.is_of(value, &[Kind::Number]), self.has_one_item(value)] == [Term::TRUE; 2]
    }

    /// `$` is for lists.
    pub(in crate::evaluate) fn require_parts(&mut self, whole: Term, span: Span) {
        if self.promises_success() {
            self.may_stop_unless((!self.is_atomic(whole)).into(), "`$` on a vector", span);
        }
    }

    /// An end or a step of a range, or a count.
    pub(super) fn require_one_number(&mut self, value: Term, span: Span) {
        if self.promises_success() {
            let (is_one, is_number) = (self.has_one_item(value), self.is_of(value, &[Kind::Number]));
            self.may_stop_unless(self.t.and(&[is_one, is_number]), "counting with what may not be one number", span);
        }
    }

    /// R stops at a condition that is missing, or that is not of length one.
    pub(in crate::evaluate) fn require_one_truth(&mut self, value: Term, span: Span) {
        if self.promises_success() {
            let is_there = self.is_of(value, &[Kind::Number, Kind::Text, Kind::Other]);
            self.stops_unless(is_there, span);
            self.require_one_operand(value, span);
        }
    }

    fn require_one_operand(&mut self, value: Term, span: Span) {
        let is_one = self.has_one_item(value);
        self.stops_unless(is_one, span);
        self.require_kind(value, &[Kind::Number, Kind::Null], "reading this as a truth value", span);
    }

    /// A side of `&&` or `||`, which give a truth value whatever they are given.
    pub(in crate::evaluate) fn logical_operand(&mut self, value: Term, span: Span) -> Term {
        if !self.has_vectors() || self.lenient || self.specifying {
            return value;
        }
        self.require_one_operand(value, span);
        self.truth(value)
    }
}
