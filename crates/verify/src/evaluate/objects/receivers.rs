//! The instance on which a method with a contract is evaluated. Each of its attributes is like a parameter, unless
//! the file computes it: it may then come from the data.

use rustc_hash::FxHashMap;
use statproof_core::{Expr, ExprKind, Function, Name, Node, Pattern, Stmt, StmtKind};
use statproof_logic::term::{Head, SymbolKind, Term};

use super::PROPERTY;
use crate::evaluate::Evaluator;

impl Evaluator<'_> {
    pub(super) fn is_stored_into(&self, attribute: &Name) -> bool {
        self.classes.stores.get_or_init(|| stores_in(&self.program.body)).contains_key(attribute)
    }

    pub(in crate::evaluate) fn arbitrary_receiver(&mut self, method: &Function) -> Option<Term> {
        let t = self.t;
        (self.is_method(method) && !self.ordinary.is_unit).then_some(())?;
        let (owner, name) = method.name.rsplit_once('.')?;
        let (term, receiver) = (self.find(owner)?, &method.params.first()?.name);
        let class = self.as_class(term)?;
        let as_method = |member: Term| {
            let is_property = matches!(t.head(member), Head::Construct(kind) if kind == PROPERTY);
            let Head::Closure(at) = t.head(if is_property { t.args(member)[0] } else { member }) else { return None };
            Some(&*self.closures[*at as usize].function)
        };
        as_method(*class.members.get(name)?).filter(|own| own.span == method.span)?;
        let stores = self.classes.stores.get_or_init(|| stores_in(&self.program.body));
        let mut names = [&class.fields[..], &class.annotated].concat();
        class.members.values().filter_map(|&member| as_method(member)).for_each(|x| names.extend(attributes_read(x)));
        names.retain(|name| {
            class.fields.contains(name) || stores.contains_key(name) || !class.members.contains_key(name)
        });
        names.sort_unstable();
        names.dedup();
        let attribute = |name: Name| {
            let shown = format!("{receiver}.{name}");
            let value = match stores.get(&name) {
                Some(false) => self.opaque(format!("`{shown}`, which is computed elsewhere"), method.name_span, &[]),
                _ => t.symbol(&shown, SymbolKind::Input, None),
            };
            (name, value)
        };
        let attributes: Vec<(Name, Term)> = names.into_iter().map(attribute).collect();
        self.record.labels.extend(attributes.iter().map(|(name, value)| (*value, format!("{receiver}.{name}").into())));
        Some(self.instance(term, attributes))
    }
}

/// The attributes of its first parameter that a method, or its contract, names.
fn attributes_read(method: &Function) -> Vec<Name> {
    let clauses =
        method.contract.iter().flat_map(|it| it.requires.iter().chain(&it.ensures)).map(|x| Node::Expr(&x.expr));
    let mut names = Vec::new();
    for node in method.body.iter().flatten().map(Node::Stmt).chain(clauses) {
        node.walk(&mut |node| {
            if let Node::Expr(Expr { kind: ExprKind::Field(whole, name), .. }) = node
                && matches!((&whole.kind, method.params.first()), (ExprKind::Var(own), Some(first)) if *own == first.name)
            {
                names.push(name.clone());
            }
            true
        });
    }
    names
}

/// For each attribute that is stored into, whether only constructors do so, under no condition, and with a constant or
/// a parameter as it was passed.
fn stores_in(body: &[Stmt]) -> FxHashMap<Name, bool> {
    let mut stores = FxHashMap::default();
    note_stores(body, None, &mut stores);
    stores
}

/// `constructor` is given where the body is that of an `__init__`.
fn note_stores(body: &[Stmt], constructor: Option<&Function>, stores: &mut FxHashMap<Name, bool>) {
    let mut passed: Vec<Name> = constructor.iter().flat_map(|it| &it.params).map(|param| param.name.clone()).collect();
    let (mut given, mut targets) = (Vec::new(), Vec::new());
    for statement in body {
        if let (StmtKind::Assign(pattern, value), Some(_)) = (&statement.kind, constructor) {
            pair_up(pattern, value, &mut given);
        }
        Node::Stmt(statement).walk(&mut |node| {
            match node {
                Node::Pattern(Pattern::Bind(name)) => passed.retain(|param| param != name),
                Node::Pattern(Pattern::Place(place)) => targets.push(&**place),
                Node::Expr(Expr { kind: ExprKind::Function(inner), .. }) => {
                    let constructor = Some(&**inner).filter(|inner| inner.name.ends_with(".__init__"));
                    note_stores(inner.body.as_deref().unwrap_or_default(), constructor, stores);
                    return false;
                }
                _ => {}
            }
            true
        });
    }
    let is_passed = |value: &Expr| match &value.kind {
        ExprKind::Var(name) => passed.contains(name),
        kind => matches!(
            kind,
            ExprKind::Nothing | ExprKind::Bool(_) | ExprKind::Int(_) | ExprKind::Real(_) | ExprKind::Text(_)
        ),
    };
    for target in targets {
        let is_plain = given.iter().any(|&(place, value)| std::ptr::eq(place, target) && is_passed(value));
        let mut place = target;
        while let ExprKind::Index(_, whole, _) = &place.kind {
            place = whole;
        }
        if let ExprKind::Field(_, name) = &place.kind {
            *stores.entry(name.clone()).or_insert(true) &= is_plain && std::ptr::eq(place, target);
        }
    }
}

/// The places that an assignment stores into, each with the expression whose value it gets.
fn pair_up<'e>(pattern: &'e Pattern, value: &'e Expr, pairs: &mut Vec<(&'e Expr, &'e Expr)>) {
    match (pattern, &value.kind) {
        (Pattern::Place(place), _) => pairs.push((place, value)),
        (Pattern::Sequence(parts), ExprKind::Sequence(_, items)) if parts.len() == items.len() => {
            parts.iter().zip(items).for_each(|(part, item)| pair_up(part, item, pairs));
        }
        _ => {}
    }
}
