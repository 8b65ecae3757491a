//! Floats whose values are whole. Terms take `4 / 2` for 2, but Python neither counts nor indexes with it.
//!
//! Through arithmetic and assignments a float is followed by how it is written. Through calls and containers it is
//! followed by its value, so that an equal `int` which comes the same way is taken for one too.

use rustc_hash::{FxHashMap, FxHashSet};
use statproof_catalogue::callee_name;
use statproof_core::{
    Argument, Expr, ExprKind, LoopHead, Name, Node, Operator, Pattern, SequenceKind, Span, Stmt, StmtKind,
    UnaryOperator, is_among,
};
use statproof_logic::term::{Contents, Head, Sort, Term};

use super::kinds::Kind;
use crate::evaluate::Evaluator;

const GIVE_WHOLE: &str = "len int floor ceil trunc index count";
/// These give a float where they are given one, also in a container.
const COMPUTE: &str = "sum prod abs min max pow divmod round";
/// These give a float whatever they are given.
const GIVE_FLOAT: &str = "float fsum fmean sqrt fabs exp log log2 log10 hypot average divide empty linspace mean median \
    ones pstdev pvariance std stdev true_divide truediv var variance zeros";

#[derive(Default)]
pub struct Floats {
    /// The expressions that have given a float or a container with one, each with the whole numbers among those floats.
    written: FxHashMap<Span, FxHashSet<Term>>,
    /// The variables that have been assigned one.
    names: FxHashSet<Name>,
    /// The values of those that have been passed, returned or stored.
    passed: FxHashSet<Term>,
    /// Those that the top-level code has left.
    global: FxHashSet<Term>,
    /// The names that are bound by a call, by unpacking or to the items of anything but a range.
    receivers: Option<FxHashSet<Name>>,
}

fn receivers(body: &[Stmt]) -> FxHashSet<Name> {
    fn bound(pattern: &Pattern, over: Option<&Expr>, names: &mut FxHashSet<Name>) {
        let maker = over.map(|over| {
            if let ExprKind::Call(callee, _) = &over.kind { callee_name(callee).unwrap_or_default() } else { "" }
        });
        match (pattern, maker) {
            (Pattern::Bind(_), Some("range")) => {}
            (Pattern::Sequence(parts), Some("enumerate")) => parts.iter().skip(1).for_each(|it| bound(it, None, names)),
            (Pattern::Bind(name) | Pattern::Outer(name), _) => _ = names.insert(name.clone()),
            _ => Node::Pattern(pattern).parts(&mut |part| {
                if let Node::Pattern(part) = part {
                    bound(part, None, names)
                }
            }),
        }
    }
    let mut names = FxHashSet::default();
    let mut visit = |node: &Node| {
        match node {
            Node::Stmt(Stmt { kind: StmtKind::Assign(Pattern::Bind(_), _), .. }) => {}
            Node::Stmt(Stmt { kind: StmtKind::Assign(pattern, _), .. }) => bound(pattern, None, &mut names),
            Node::Stmt(Stmt { kind: StmtKind::Loop(repeat), .. })
                if let LoopHead::For(pattern, over) = &repeat.head =>
            {
                bound(pattern, Some(over), &mut names)
            }
            Node::Expr(Expr { kind: ExprKind::Comprehension(built), .. }) => {
                built.generators.iter().for_each(|it| bound(&it.pattern, Some(&it.over), &mut names))
            }
            Node::Expr(Expr { kind: ExprKind::Function(function), .. }) => {
                names.extend(function.params.iter().map(|param| param.name.clone()))
            }
            _ => {}
        }
        true
    };
    body.iter().for_each(|statement| Node::Stmt(statement).walk(&mut visit));
    names
}

impl Evaluator<'_> {
    /// The top-level code gives ordinary functions their globals and defaults.
    fn follows_floats(&self) -> bool {
        let is_before_units = self.unit.is_none() && !self.ordinary.known.traits.is_empty();
        self.checks_classes() || is_before_units && self.program.language.has_objects()
    }

    pub(in crate::evaluate) fn forget_floats(&mut self) {
        let mut floats = std::mem::take(&mut self.ordinary.floats);
        if self.unit.is_none() && !(floats.names.is_empty() && floats.passed.is_empty()) {
            let globals = floats.names.iter().filter_map(|name| self.find(name)).collect::<Vec<_>>();
            floats.passed.extend(globals.into_iter().flat_map(|value| self.whole_numbers_in(value)));
            let mut receivers = receivers(&self.program.body);
            receivers.extend(floats.names);
            (floats.global, floats.receivers) = (floats.passed, Some(receivers));
        }
        let Floats { global, receivers, .. } = floats;
        self.ordinary.floats = Floats { passed: global.clone(), global, receivers, ..Floats::default() };
    }

    /// Remembers, to the end of the unit, a variable or a place that is given a float.
    pub(in crate::evaluate) fn note_float(&mut self, target: &Pattern, operator: Option<Operator>, value: &Expr) {
        if !self.follows_floats() || operator != Some(Operator::Divide) && !self.is_float(value) {
            return;
        }
        match (target, operator) {
            (Pattern::Bind(name) | Pattern::Outer(name), _) => _ = self.ordinary.floats.names.insert(name.clone()),
            (Pattern::Place(place), Some(_)) => {
                let updated = self.specified(place);
                self.pass_float(updated);
            }
            _ => self.note_passed(value),
        }
    }

    /// An expression's value goes where it is not followed by how it is written.
    pub(in crate::evaluate) fn note_passed(&mut self, expr: &Expr) {
        let Floats { written, passed, .. } = &mut self.ordinary.floats;
        passed.extend(written.get(&expr.span).into_iter().flatten());
    }

    pub(super) fn pass_float(&mut self, value: Term) {
        let leaves = self.whole_numbers_in(value);
        self.ordinary.floats.passed.extend(leaves);
    }

    pub(super) fn holds_passed_float(&self, value: Term) -> bool {
        let passed = &self.ordinary.floats.passed;
        // An item of a list of unknown length stands for any number.
        let is_passed =
            |leaf: &Term| passed.contains(leaf) || passed.iter().any(|&it| self.t.has(it, Contents::POSITION));
        !passed.is_empty() && self.whole_numbers_in(value).iter().any(is_passed)
    }

    fn whole_numbers_in(&self, value: Term) -> Vec<Term> {
        let t = self.t;
        let is_result = |part: Term| matches!(t.head(part), Head::Call(_) | Head::Returned(..));
        let (mut found, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![self.resolve(value)]);
        while let Some(part) = pending.pop() {
            match t.view(part) {
                _ if !seen.insert(part) => continue,
                (Head::Sequence(_) | Head::Mapping | Head::Record { .. }, parts)
                | (Head::If | Head::When | Head::Each, [_, parts @ ..]) => pending.extend(parts),
                // The result of a call by contract stands for its items.
                (Head::Index, &[whole, _]) if is_result(whole) && t.sort(part) == Sort::Int => found.push(whole),
                _ => {}
            }
            found.extend((t.sort(part) == Sort::Int || is_result(part) && t.sort(part) != Sort::Real).then_some(part));
        }
        found
    }

    pub(super) fn follow_floats(&mut self, expr: &Expr, value: Term) {
        if !self.follows_floats() || self.specifying {
            return;
        }
        if self.counts_with_a_float(expr, value) {
            self.may_fail("counting with a float", expr.span);
        }
        match &expr.kind {
            ExprKind::Call(callee, given) if self.makes_floats(callee, given) => {
                let is_number = self.t.sort(value).is_number();
                let wholes = if is_number { self.whole_numbers_in(value) } else { Vec::new() };
                self.ordinary.floats.written.entry(expr.span).or_default().extend(wholes);
                if !is_number {
                    self.pass_float(value);
                }
                return;
            }
            ExprKind::Call(callee, _) if is_among(GIVE_WHOLE, callee_name(callee).unwrap_or_default()) => return,
            ExprKind::Call(callee, given) if callee_name(callee) == Some("round") && given.len() == 1 => return,
            ExprKind::Sequence(..) | ExprKind::Mapping(_) | ExprKind::Comprehension(_) => {
                Node::Expr(expr).parts(&mut |part| {
                    if let Node::Expr(part) = part {
                        self.note_passed(part)
                    }
                })
            }
            _ => {}
        }
        if self.gives_float(expr, value) {
            let wholes = if self.t.sort(value).is_number() { self.whole_numbers_in(value) } else { Vec::new() };
            self.ordinary.floats.written.entry(expr.span).or_default().extend(wholes);
        }
    }

    /// Whether a call gives a float, or a container whose numbers are all floats.
    fn makes_floats(&self, callee: &Expr, given: &[Argument]) -> bool {
        let name = callee_name(callee).unwrap_or_default();
        let names_type = |class: &str| given.iter().any(|it| callee_name(&it.value) == Some(class));
        let receiver = if let ExprKind::Field(whole, _) = &callee.kind { Some(&**whole) } else { None };
        let mut operands = given.iter().map(|it| &it.value).chain(receiver);
        if !self.library_of(callee).is_some_and(|path| path.starts_with("numpy.")) {
            return is_among(GIVE_FLOAT, name)
                || is_among("map astype", name) && names_type("float")
                || is_among(COMPUTE, name)
                    && !(name == "round" && given.len() == 1)
                    && operands.any(|it| self.is_float(it));
        }
        // One float among its operands or their items is enough for NumPy, even to round.
        let holds_float = |operand: &Expr| {
            let mut found = false;
            Node::Expr(operand).walk(&mut |node| {
                found |= matches!(node, Node::Expr(part) if self.is_float(part));
                !found
            });
            found
        };
        !name.starts_with("arg")
            && !names_type("int")
            && (is_among(GIVE_FLOAT, name) || names_type("float") || operands.any(holds_float))
    }

    /// The path of the library function that a callee names.
    fn library_of(&self, callee: &Expr) -> Option<Name> {
        match &callee.kind {
            ExprKind::Library(path) => Some(path.clone()),
            ExprKind::Var(name) if let Head::Library(path) = self.t.head(self.find(name)?) => Some(path.clone()),
            ExprKind::Field(module, name) => Some(statproof_catalogue::member(&self.library_of(module)?, name)),
            _ => None,
        }
    }

    fn counts_with_a_float(&self, expr: &Expr, value: Term) -> bool {
        let is_sequence = |value: Term| {
            matches!(self.kind(value), Kind::Items(SequenceKind::List | SequenceKind::Tuple) | Kind::Text)
        };
        let is_float_number = |it: &Expr| {
            matches!(it.kind, ExprKind::Real(_))
                || self.ordinary.floats.written.get(&it.span).is_some_and(|all| !all.is_empty())
        };
        match &expr.kind {
            ExprKind::Call(callee, bounds) if callee_name(callee) == Some("range") => {
                bounds.iter().any(|it| self.is_float(&it.value))
            }
            ExprKind::Call(callee, given) if is_among("pop insert", callee_name(callee).unwrap_or_default()) => {
                given.first().is_some_and(|it| self.is_float(&it.value))
            }
            ExprKind::Index(_, whole, at) => {
                let held = if let ExprKind::Var(name) = &whole.kind { self.find(name) } else { None };
                let is_mapping = held.is_some_and(|it| self.kind(it) == Kind::Mapping);
                at.iter().any(|it| self.is_float(it)) && !is_mapping
            }
            ExprKind::Binary(Operator::Multiply, a, b) => {
                is_sequence(value) && (is_float_number(a) || is_float_number(b))
            }
            _ => false,
        }
    }

    fn is_float(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Real(_) => true,
            ExprKind::Slice(bounds) => bounds.iter().any(|bound| self.is_float(bound)),
            _ => self.ordinary.floats.written.contains_key(&expr.span),
        }
    }

    fn gives_float(&mut self, expr: &Expr, value: Term) -> bool {
        use Operator::{Add, Divide, Multiply, Power, Quotient, Remainder, Subtract};
        match &expr.kind {
            ExprKind::Real(_) | ExprKind::Binary(Divide, ..) => true,
            _ if self.t.sort(value) == Sort::Real => true,
            // Unlike the built-in one, that of `math` always does.
            ExprKind::Call(callee, _)
                if callee_name(callee) == Some("pow") && !matches!(callee.kind, ExprKind::Var(_)) =>
            {
                true
            }
            ExprKind::Var(name) if self.ordinary.floats.names.contains(name) => true,
            ExprKind::Var(name) if self.holds_passed_float(value) => {
                let receivers = self.ordinary.floats.receivers.get_or_insert_with(|| receivers(&self.program.body));
                receivers.contains(name) || !self.t.sort(value).is_number()
            }
            ExprKind::Unary(UnaryOperator::Negate, inner) => self.is_float(inner),
            ExprKind::Binary(Add | Subtract | Multiply | Power | Quotient(_) | Remainder(_), a, b)
            | ExprKind::If(_, a, b)
            | ExprKind::And(a, b)
            | ExprKind::Or(a, b) => self.is_float(a) || self.is_float(b),
            ExprKind::Block(_, last) => self.is_float(last),
            ExprKind::Call(callee, _) if is_among(COMPUTE, callee_name(callee).unwrap_or_default()) => false,
            ExprKind::Call(..) | ExprKind::Index(..) | ExprKind::Field(..) => self.holds_passed_float(value),
            ExprKind::Sequence(..) | ExprKind::Comprehension(_) => self.holds_passed_float(value),
            _ => false,
        }
    }
}
