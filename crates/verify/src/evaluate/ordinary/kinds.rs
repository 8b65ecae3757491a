//! Operations on values of the wrong kind. In ordinary code they fail, and so each is an obligation.

use statproof_core::{Expr, ExprKind, Operator, SequenceKind, Span, Type, Typing};
use statproof_logic::term::{Head, Sort, Term, if_present, untyped};
use statproof_logic::trace::ObligationKind;

use crate::evaluate::Evaluator;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Whole,
    Float,
    Text,
    Items(SequenceKind),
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
    fn is_number(self) -> bool {
        matches!(self, Self::Whole | Self::Float | Self::Unknown)
    }
}

/// Whether Python has this operator for such operands; `None` where its meaning for them is not modelled.
fn applies(operator: Operator, a: Kind, b: Kind) -> Option<bool> {
    use Kind::{Foreign, Function, Items, Text, Unknown, Whole};
    use Operator::*;
    use SequenceKind::{Array, List, Set, Tuple};
    let is_sequence = |kind| matches!(kind, Text | Items(List | Tuple));
    Some(match (operator, a, b) {
        (Equal | NotEqual, Function, Function) => return None,
        (Equal | NotEqual | Is | Implies | Cons | Concatenate, ..) => true,
        (In, _, container) => matches!(container, Text | Items(_) | Foreign | Unknown),
        (_, Foreign | Items(Set), _) | (_, _, Foreign | Items(Set)) => return None,
        (_, Items(Array), _) | (_, _, Items(Array)) | (Remainder(_), Text, _) => true,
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

    fn kind(&self, value: Term) -> Kind {
        let t = self.t;
        let content = self.load(value);
        match (t.head(content), t.type_of(content)) {
            (Head::Closure(_), _) | (_, Type::Function(..)) => Kind::Function,
            (Head::Sequence(kind), _) => Kind::Items(*kind),
            (Head::Record { positional: 0, .. }, _) if self.program.language.has_objects() => Kind::Instance,
            (_, of) if self.program.language.has_objects() && t.field_names(&of).is_some() => Kind::Instance,
            (Head::Mapping | Head::Stored, _) => Kind::Foreign,
            (Head::Range, _) => Kind::Items(SequenceKind::Chain),
            (_, Type::Int | Type::Bool) => Kind::Whole,
            (_, Type::Real) => Kind::Float,
            (_, Type::Text) => Kind::Text,
            (_, Type::Unit) => Kind::Nothing,
            (_, Type::Tuple(_)) => Kind::Items(SequenceKind::Tuple),
            (_, Type::Sequence(kind, _)) => Kind::Items(kind),
            // One capital letter is a type variable.
            (_, ref of @ Type::Named(ref name, _)) if *of != untyped() && name.len() > 1 => {
                let is_ordered = self.program.language.typing == Typing::Static && t.constructors(of).is_some();
                if is_ordered && if_present(of).is_none() { Kind::Unknown } else { Kind::Foreign }
            }
            _ => Kind::Unknown,
        }
    }

    fn require_kinds(&mut self, values: [Term; 2], span: Span, fits: &dyn Fn(Kind, Kind) -> Option<bool>) {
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
                let fits = fits(self.kind(a), self.kind(b));
                is_modelled.set(is_modelled.get() && fits.is_some());
                fits.unwrap_or(true).into()
            })
        });
        if !is_modelled.get() {
            self.gap(span, "what this does to a value of such a type is not modelled");
        } else if self.program.language.typing == Typing::Checked {
            self.require_safe(ObligationKind::Raise, goal, span);
        }
    }

    pub(in crate::evaluate) fn require_operands(&mut self, operator: Operator, a: Term, b: Term, span: Span) {
        self.require_kinds([a, b], span, &|a, b| applies(operator, a, b));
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
        let has_items =
            |kind, _| (!is_once).then_some(matches!(kind, Kind::Text | Kind::Items(_) | Kind::Foreign | Kind::Unknown));
        self.require_kinds([value, Term::ZERO], span, &has_items);
    }

    pub(in crate::evaluate) fn require_key(&mut self, key: Term, span: Span) {
        let is_mutable =
            |kind| matches!(kind, Kind::Items(SequenceKind::List | SequenceKind::Set) | Kind::Instance | Kind::Foreign);
        self.require_kinds([key, Term::ZERO], span, &|kind, _| (!is_mutable(kind)).then_some(true));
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

    pub(in crate::evaluate) fn require_arguments(&mut self, path: &str, args: &[Term], span: Span) {
        let t = self.t;
        let rounds = ["int", "floor", "ceil", "trunc", "round", "as.integer", "ceiling"];
        self.record.cuts_off |= path.split_once('.').is_some_and(|(_, name)| rounds.contains(&name));
        let mut each = |args: &[Term], fits: &dyn Fn(Kind) -> bool| {
            args.iter().for_each(|&arg| self.require_kinds([arg, Term::ZERO], span, &|kind, _| Some(fits(kind))));
        };
        match (path, args) {
            ("builtins.len", _) => each(args, &|kind| {
                matches!(kind, Kind::Text | Kind::Items(_) | Kind::Foreign | Kind::Unknown)
                    && kind != Kind::Items(SequenceKind::Stream)
            }),
            ("builtins.range" | "builtins.abs" | "builtins.round" | "builtins.divmod", _) => {
                each(args, &Kind::is_number)
            }
            ("builtins.int" | "builtins.float" | "builtins.pow", _) => {
                each(args, &|kind| kind.is_number() || kind == Kind::Text)
            }
            _ if path.starts_with("math.") && !["math.fsum", "math.prod"].contains(&path) => {
                each(args, &Kind::is_number)
            }
            ("builtins.min" | "builtins.max", [first, later @ ..])
                if !later.is_empty() && t.sort(later[0]) != Sort::Other =>
            {
                later.iter().for_each(|&other| self.require_operands(Operator::Less, *first, other, span));
            }
            ("builtins.min" | "builtins.max", [_, Term::NOTHING]) => each(args, &Kind::is_number),
            ("method.append" | "method.extend" | "method.insert", [list, ..]) => {
                each(&[*list], &|kind| matches!(kind, Kind::Items(SequenceKind::List) | Kind::Foreign | Kind::Unknown));
            }
            ("builtins.sum" | "builtins.sorted" | "builtins.min" | "builtins.max" | "method.sort", &[items])
                if self.ordinary.is_unit
                    && matches!(t.type_of(self.resolve(items)), Type::Sequence(_, item) if if_present(&item).is_some()) =>
            {
                self.may_fail("this, on items that may be None,", span)
            }
            (
                "builtins.sum" | "builtins.sorted" | "builtins.list" | "builtins.enumerate" | "builtins.any"
                | "builtins.all",
                [items, ..],
            )
            | ("builtins.min" | "builtins.max", [items]) => self.require_items(*items, span),
            ("builtins.zip", _) => args.iter().for_each(|&items| self.require_items(items, span)),
            ("ml.List.combine", &[a, b]) if self.ordinary.is_unit => {
                self.require_safe(
                    ObligationKind::Raise,
                    t.equal(t.length(self.resolve(a)), t.length(self.resolve(b))),
                    span,
                );
            }
            _ => {}
        }
    }
}
