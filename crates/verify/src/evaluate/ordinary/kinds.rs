//! Operations on values of the wrong kind. In ordinary code they fail, and so each is an obligation.

use statproof_core::{Expr, ExprKind, Operator, SequenceKind, Span, Type, Typing};
use statproof_logic::term::{Head, Sort, Term, if_present, untyped};
use statproof_logic::trace::ObligationKind;

use crate::evaluate::Evaluator;

const NOT_MODELLED: &str = "what this does to a value of such a type is not modelled";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Whole,
    Float,
    Text,
    Items(SequenceKind),
    Range,
    Mapping,
    /// The keys, values or items of a mapping.
    View,
    Nothing,
    Function,
    /// An instance of a class with no special methods.
    Instance,
    /// Of a stated type whose operations are not modelled.
    Foreign,
    /// It is taken to be what its use needs.
    Unknown,
}

impl Kind {
    pub(super) fn is_number(self) -> bool {
        matches!(self, Self::Whole | Self::Float | Self::Unknown)
    }

    pub(super) fn has_items(self) -> bool {
        !matches!(self, Self::Whole | Self::Float | Self::Nothing | Self::Function | Self::Instance)
    }

    /// Whether it is sure to serve as a key.
    pub(super) fn is_hashable(self) -> bool {
        self.is_number()
            || matches!(
                self,
                Self::Text | Self::Items(SequenceKind::Tuple) | Self::Range | Self::Nothing | Self::Function
            )
    }
}

/// Whether Python has this operator for such operands; `None` where its meaning for them is not modelled.
pub(super) fn applies(operator: Operator, a: Kind, b: Kind) -> Option<bool> {
    use Kind::{Foreign, Function, Items, Mapping, Text, Unknown, View, Whole};
    use Operator::*;
    use SequenceKind::{Array, List, Set, Tuple};
    let is_sequence = |kind| matches!(kind, Text | Items(List | Tuple));
    Some(match (operator, a, b) {
        (Equal | NotEqual, Function, Function) | (Equal | NotEqual, View, _) | (Equal | NotEqual, _, View) => {
            return None;
        }
        (Equal | NotEqual | Is | Implies | Cons | Concatenate, ..) => true,
        (In, Foreign, Text) => return None,
        (In, part, Text) => matches!(part, Text | Unknown),
        (In, key, Mapping | View | Items(Set)) => return key.is_hashable().then_some(true),
        (In, _, container) => container.has_items(),
        (_, Foreign | Mapping | View | Items(Set), _) | (_, _, Foreign | Mapping | View | Items(Set)) => return None,
        (_, Items(Array), Text | Kind::Nothing) | (_, Text | Kind::Nothing, Items(Array)) => return None,
        (_, Items(Array), _) | (_, _, Items(Array)) => true,
        (Both | Either, ..) => matches!((a, b), (Whole | Unknown, Whole | Unknown)),
        _ if a.is_number() && b.is_number() => true,
        (Multiply, times, other) | (Multiply, other, times) if is_sequence(other) => matches!(times, Whole | Unknown),
        (Add | Less | LessEqual | Greater | GreaterEqual, ..) => {
            is_sequence(a) && (a == b || b == Unknown) || is_sequence(b) && a == Unknown
        }
        _ => false,
    })
}

impl Evaluator<'_> {
    /// Notes what an expression shows of floats, and gives its value as this path has it.
    pub(in crate::evaluate) fn observed(&mut self, expr: &Expr, value: Term) -> Term {
        let is_float = |path: &str| path.starts_with("math.") || path.ends_with("float");
        self.record.has_floats |= match &expr.kind {
            ExprKind::Real(_) | ExprKind::Binary(Operator::Divide, ..) => true,
            ExprKind::Var(_) | ExprKind::Field(..) | ExprKind::Library(_) => match self.t.head(value) {
                Head::Library(path) => is_float(path) && !super::functions::FUNCTIONS.contains(&path.as_str()),
                Head::Number(number) => number.to_f64().is_infinite(),
                _ => false,
            },
            _ => false,
        };
        self.follow_floats(expr, value);
        if self.ordinary.is_unit { self.on_this_path(value) } else { value }
    }

    /// A value that may be `None` is a choice, unless the path has settled it.
    pub(in crate::evaluate) fn on_this_path(&self, value: Term) -> Term {
        let (t, value) = (self.t, self.t.opened(value));
        let (Head::If, &[condition, a, b]) = t.view(value) else { return value };
        let is_known = |x: Term| self.state.path.iter().any(|&part| t.conjuncts(part).contains(&x));
        match t.sort(value) {
            Sort::Unknown if is_known(condition) => self.on_this_path(a),
            Sort::Unknown if is_known(t.not(condition)) => self.on_this_path(b),
            _ => value,
        }
    }

    /// Whether a value's class decides, as the program runs, what can be done with it.
    pub(in crate::evaluate) fn checks_classes(&self) -> bool {
        let language = self.program.language;
        self.ordinary.is_unit && language.typing == Typing::Checked && language.has_objects()
    }

    pub(super) fn kind(&self, value: Term) -> Kind {
        let content = self.load(value);
        match self.t.head(content) {
            Head::Closure(_) => Kind::Function,
            Head::Sequence(kind) => self.kind_of_items(*kind),
            Head::Record { positional: 0, .. } if self.program.language.has_objects() => Kind::Instance,
            Head::Mapping | Head::Stored => Kind::Mapping,
            Head::Range => Kind::Range,
            _ => self.kind_of_type(&self.t.type_of(content)),
        }
    }

    fn kind_of_items(&self, kind: SequenceKind) -> Kind {
        if kind == SequenceKind::Chain && self.checks_classes() { Kind::View } else { Kind::Items(kind) }
    }

    pub(super) fn kind_of_type(&self, of: &Type) -> Kind {
        let t = self.t;
        match of {
            Type::Function(..) => Kind::Function,
            _ if self.program.language.has_objects() && t.field_names(of).is_some() => Kind::Instance,
            Type::Int | Type::Bool => Kind::Whole,
            Type::Real => Kind::Float,
            Type::Text => Kind::Text,
            Type::Unit => Kind::Nothing,
            Type::Tuple(_) => Kind::Items(SequenceKind::Tuple),
            Type::Sequence(kind, _) => self.kind_of_items(*kind),
            Type::Named(name, _) if name == "dict" && self.checks_classes() => Kind::Mapping,
            // One capital letter is a type variable.
            Type::Named(name, _) if *of != untyped() && name.len() > 1 => {
                let is_ordered = self.program.language.typing == Typing::Static && t.constructors(of).is_some();
                if is_ordered && if_present(of).is_none() { Kind::Unknown } else { Kind::Foreign }
            }
            _ => Kind::Unknown,
        }
    }

    /// Asks that two values fit an operation, whichever branches they take. Where `fits` cannot tell, `unknown` says why.
    pub(super) fn require_fit(
        &mut self,
        values: [Term; 2],
        span: Span,
        unknown: &str,
        fits: &dyn Fn(&Self, Term, Term) -> Option<bool>,
    ) {
        let t = self.t;
        if !self.ordinary.is_unit || self.program.language.typing == Typing::Coerced {
            return;
        }
        let is_modelled = std::cell::Cell::new(true);
        let [a, b] = values.map(|value| t.opened(self.load(value)));
        let on_kinds = |x: Term, apply: &dyn Fn(Term) -> Term| {
            if t.sort(x).is_number() { apply(x) } else { t.on_branches(x, &apply) }
        };
        let goal = on_kinds(a, &|a| {
            on_kinds(b, &|b| {
                let fits = fits(self, a, b);
                is_modelled.set(is_modelled.get() && fits.is_some());
                fits.unwrap_or(true).into()
            })
        });
        if !is_modelled.get() {
            self.gap(span, unknown);
        } else if self.program.language.typing == Typing::Checked {
            self.require_safe(ObligationKind::Types, goal, span);
        }
    }

    pub(super) fn require_kinds(&mut self, values: [Term; 2], span: Span, fits: &dyn Fn(Kind, Kind) -> Option<bool>) {
        self.require_fit(values, span, NOT_MODELLED, &|this, a, b| fits(this.kind(a), this.kind(b)));
    }

    pub(in crate::evaluate) fn require_operands(&mut self, operator: Operator, a: Term, b: Term, span: Span) {
        self.require_fit([a, b], span, NOT_MODELLED, &|this, a, b| match (operator, this.kind(a)) {
            (Operator::Remainder(_), Kind::Text) => this.fits_format(a, b),
            (_, kind) => applies(operator, kind, this.kind(b)),
        });
        let t = self.t;
        if self.ordinary.is_unit && operator == Operator::Power && t.sort(b) == Sort::Real {
            // The result would be complex.
            self.require_safe(ObligationKind::Raise, t.at_most(Term::ZERO, a), span);
        }
    }

    /// `+=` extends a list by any items.
    pub(in crate::evaluate) fn require_update(&mut self, operator: Operator, a: Term, b: Term, span: Span) {
        match operator {
            Operator::Add if self.kind(a) == Kind::Items(SequenceKind::List) => self.require_items(b, span),
            _ => self.require_operands(operator, a, b, span),
        }
    }

    pub(in crate::evaluate) fn require_items(&mut self, value: Term, span: Span) {
        // An iterator that is passed in can be used up.
        let is_once = matches!(self.t.type_of(self.load(value)), Type::Named(name, _) if name.contains("Itera") || name.contains("Generator"));
        self.require_kinds([value, Term::ZERO], span, &|kind, _| (!is_once).then_some(kind.has_items()));
    }

    /// `{**value}`
    pub(in crate::evaluate) fn require_entries(&mut self, value: Term, span: Span) {
        self.require_kinds([value, Term::ZERO], span, &|kind, _| {
            (kind != Kind::Foreign).then_some(matches!(kind, Kind::Mapping | Kind::Unknown))
        });
    }

    /// Whether a value unpacks into the items at its positions. `None` for one that is taken to be what its use needs.
    pub(in crate::evaluate) fn unpacks_by_position(&self, value: Term) -> Option<bool> {
        let kind = Some(self.kind(value)).filter(|&kind| self.checks_classes() && kind != Kind::Unknown)?;
        Some(kind == Kind::Text || matches!(kind, Kind::Items(items) if items.is_ordered()))
    }

    pub(in crate::evaluate) fn require_key(&mut self, key: Term, span: Span) {
        self.require_kinds([key, Term::ZERO], span, &|kind, _| kind.is_hashable().then_some(true));
        if let (Head::Sequence(SequenceKind::Tuple), Some(parts)) = (self.t.head(key), self.t.items(key)) {
            parts.iter().for_each(|&part| self.require_key(part, span));
        }
    }

    pub(in crate::evaluate) fn require_field(&mut self, value: Term, span: Span) {
        let t = self.t;
        let is_declared = |x: Term| {
            !matches!(t.head(x), Head::Field(_) | Head::Table(_) | Head::Opaque(_)) || t.type_of(x) != untyped()
        };
        if self.ordinary.is_unit
            && self.program.language.has_objects()
            && matches!(t.head(value), Head::Field(_) | Head::Table(_) | Head::Opaque(_) | Head::If)
        {
            let unknown = t.truth(self.opaque("whether this has such an attribute", span, &[]));
            let exists = t.on_branches(value, &|x| if is_declared(x) { Term::TRUE } else { unknown });
            self.require_safe(ObligationKind::Raise, exists, span);
        }
    }
}
