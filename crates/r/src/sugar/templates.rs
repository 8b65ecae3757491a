//! Expands the templates of `base.R`, and those that the catalogue gives for generic functions.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use statproof_catalogue::{Bound, R_GENERICS, bind};
use statproof_core::{Calls, Name, ParamKind, Span};

use super::{Primitive, Sugar, call, callee, steps};
use crate::syntax::{Arg, Item, Kind, Node, Parser};

#[derive(Clone)]
struct Template {
    params: Vec<Arg>,
    /// For each parameter, whether its argument must be evaluated before the body.
    held: Vec<bool>,
    body: Node,
}

static TEMPLATES: LazyLock<FxHashMap<Name, Template>> = LazyLock::new(|| {
    let mut templates = FxHashMap::default();
    for item in [include_str!("base.R"), R_GENERICS].into_iter().flat_map(|text| Parser::new(text, 0).items().0) {
        let Item::Parsed(mut node) = item else { unreachable!("the templates are valid R") };
        let mut names = Vec::new();
        while let Kind::Binary(_, name, rest) = &*node.kind {
            names.extend(name.as_name().cloned());
            node = rest.clone();
        }
        let Kind::Function(params, body) = &*node.kind else { unreachable!("the templates define only functions") };
        let held = params.iter().map(|param| reads(body, param_name(param)) > 1).collect();
        let template = Template { params: params.clone(), held, body: body.clone() };
        templates.extend(names.into_iter().map(|name| (name, template.clone())));
    }
    templates
});

pub fn is_template(name: &str) -> bool {
    TEMPLATES.contains_key(name)
}

/// Whether a function only calls the function that it is given, and does not keep it.
pub fn calls_its_function(name: &str) -> bool {
    let takes_function =
        |it: &Template| it.params.iter().any(|param| matches!(param_name(param), "FUN" | ".f" | "what"));
    TEMPLATES.get(name).is_some_and(|it| takes_function(it) && !matches!(*it.body.kind, Kind::Function(..)))
}

fn param_name(param: &Arg) -> &str {
    param.name.as_deref().unwrap_or_default()
}

/// How often the value of a parameter is read; a read in a loop or a function, or as a mask, counts as many.
fn reads(node: &Node, param: &str) -> usize {
    match node.as_call() {
        Some((
            ".code" | ".is_formula" | ".is_null" | ".name" | ".mentions" | ".written" | ".family" | ".columns",
            _,
        )) => return 0,
        Some((".each", [_, over, item])) => return reads(&over.value, param) + 2 * reads(&item.value, param),
        Some((".within", [table, masked])) => return 2 * reads(&table.value, param) + reads(&masked.value, param),
        _ => {}
    }
    let mut count = usize::from(node.is_symbol(param));
    node.for_each_child(|child| count += reads(child, param));
    if matches!(*node.kind, Kind::Function(..)) { 2 * count } else { count }
}

/// The function that an argument such as `FUN` stands for.
pub fn as_function(node: &Node, extracts_names: bool) -> Node {
    let span = node.span;
    let lambda = |body| {
        let param = |name: &str, default| Arg { name: Some(name.into()), value: Node::new(span, default) };
        Node::new(span, Kind::Function(vec![param(".x", Kind::Empty), param(".y", Kind::Null)], body))
    };
    match &*node.kind {
        Kind::Unary(tilde, body) if tilde == "~" => lambda(with_dot(body, &Node::symbol(span, ".x"))),
        Kind::Text(_) | Kind::Number(_) if extracts_names => {
            lambda(Node::new(span, Kind::Extract(Node::symbol(span, ".x"), vec![Arg::positional(node.clone())])))
        }
        Kind::Text(name) => Node::symbol(span, name.clone()),
        _ => node.clone(),
    }
}

/// Puts `value` where `.` stands, but not in the lambdas inside, nor for the dot of `y ~ .`.
pub fn with_dot(body: &Node, value: &Node) -> Node {
    body.replace(&|inner| match &*inner.kind {
        Kind::Symbol(name) if name == "." || name == "..1" => Some(Node { span: inner.span, ..value.clone() }),
        Kind::Unary(tilde, _) if tilde == "~" => Some(inner.clone()),
        Kind::Binary(tilde, _, terms) if tilde == "~" && terms.is_symbol(".") => Some(inner.clone()),
        _ => None,
    })
}

struct Expansion<'a> {
    span: Span,
    sugar: &'a mut Sugar,
    /// Parameters and the template's own variables.
    values: Vec<(Name, Node)>,
    rest: Vec<Arg>,
}

impl Sugar {
    pub(super) fn expand(&mut self, span: Span, name: &str, arguments: &[Arg]) -> Option<Node> {
        let template = TEMPLATES.get(name)?;
        let kind = |name| if name == "..." { ParamKind::Rest } else { ParamKind::Either };
        let signature: Vec<_> = template.params.iter().map(param_name).map(|name| (name, kind(name))).collect();
        let given = arguments.iter().filter(|it| !it.value.is_empty()).map(|it| (it.name.clone(), it.value.clone()));
        let bound = bind(Calls::Loose, &signature, given.collect()).ok()?;

        let (mut before, mut values, mut rest) = (Vec::new(), Vec::new(), Vec::new());
        for ((param, bound), &held) in template.params.iter().zip(bound).zip(&template.held) {
            let name = param_name(param);
            let once = |this: &mut Self, value: Node, is_function: bool, before: &mut Vec<Node>| {
                if held && !is_constant(&value, is_function) { this.hold(&value, before) } else { value }
            };
            let value = match bound {
                Bound::Many(many) => {
                    let passed = |(name, value)| Arg { name, value: once(self, value, true, &mut before) };
                    rest.extend(many.into_iter().map(passed));
                    continue;
                }
                // What `...` holds is not known here, so it can only fill `...`.
                Bound::One(value) if value.is_symbol("...") => return None,
                Bound::One(value) => value,
                Bound::Absent if param.value.is_empty() && reads(&template.body, name) > 0 => return None,
                Bound::Absent => Node { span, ..param.value.clone() },
            };
            let is_function = matches!(name, "FUN" | ".f" | "what");
            let value = match name {
                ".f" => as_function(&value, true),
                _ if is_function => self.function_or_its_name(&value, &mut before),
                _ => value,
            };
            values.push((name.into(), once(self, value, is_function, &mut before)));
        }
        let body = Expansion { span, sugar: self, values, rest }.fill(&template.body);
        Some(steps(span, before, body))
    }

    /// Like [`as_function`]. With contracts, the verifier is asked about a value that may be a name.
    pub(super) fn function_or_its_name(&mut self, given: &Node, before: &mut Vec<Node>) -> Node {
        let function = as_function(given, false);
        let function = match &*function.kind {
            _ if !self.has_contracts || matches!(*given.kind, Kind::Text(_)) => return function,
            Kind::Function(..) | Kind::Exported(..) => return function,
            Kind::Symbol(name) if !self.bindings.is_bound(name) => return function,
            Kind::Symbol(_) => function,
            _ => self.hold(&function, before),
        };
        before.push(call(given.span, ".callee", [function.clone()]));
        function
    }
}

/// Whether an argument may stand in several places as it is.
fn is_constant(value: &Node, is_read_once_each_time: bool) -> bool {
    match &*value.kind {
        Kind::Null | Kind::Bool(_) | Kind::Number(_) | Kind::Text(_) | Kind::Exported(..) => true,
        Kind::Symbol(name) => is_read_once_each_time || name.contains('#'),
        Kind::Function(..) => is_read_once_each_time,
        _ if value.is_formula() => true,
        _ => false,
    }
}

impl Expansion<'_> {
    fn value(&mut self, name: &Name) -> Option<Node> {
        if !self.values.iter().any(|(own, _)| own == name) && name.starts_with('.') && name != "..." {
            let fresh = Node::symbol(self.span, self.sugar.fresh(&name[1..]));
            self.values.push((name.clone(), fresh));
        }
        self.values.iter().find(|(own, _)| own == name).map(|(_, value)| value.clone())
    }

    fn fill(&mut self, node: &Node) -> Node {
        let span = self.span;
        let kind = match (&*node.kind, node.as_call()) {
            (_, Some((".code", [code]))) => return self.fill(&code.value),
            (_, Some((".written", [code]))) => {
                let formula = self.fill(&code.value);
                return self.sugar.written(&formula);
            }
            (_, Some((".columns", code))) => {
                let written = self.arguments(code);
                return self.sugar.column_list(span, &written);
            }
            (_, Some((".family", [code]))) => return super::formulas::family(&self.fill(&code.value)),
            (_, Some((".is_formula", [code]))) => Kind::Bool(self.fill(&code.value).is_formula()),
            (_, Some((".is_null", [code]))) => Kind::Bool(matches!(*self.fill(&code.value).kind, Kind::Null)),
            (_, Some((".name", [code]))) => Kind::Text(self.fill(&code.value).as_name().cloned().unwrap_or_default()),
            (_, Some((".mentions", [code, name]))) => Kind::Bool(
                self.fill(&code.value).contains(&|it| it.as_name().is_some() && it.as_name() == name.value.as_name()),
            ),
            (Kind::Symbol(name), _) => return self.value(name).unwrap_or_else(|| Node::symbol(span, name.clone())),
            (Kind::Braces(items), _) => Kind::Steps(items.iter().map(|item| self.fill(item)).collect()),
            (Kind::If(condition, then, Some(otherwise)), _) => match self.fill(condition) {
                chosen if matches!(*chosen.kind, Kind::Bool(true)) => return self.fill(then),
                chosen if matches!(*chosen.kind, Kind::Bool(false)) => return self.fill(otherwise),
                condition => Kind::If(condition, self.fill(then), Some(self.fill(otherwise))),
            },
            (Kind::Function(params, body), _) => {
                let takes_rest = params.iter().any(|param| param.is_named("..."));
                if takes_rest {
                    self.rest = vec![Arg::positional(Node::symbol(span, "..."))];
                }
                let renamed = |param: &Arg| {
                    let fresh = param.name.as_ref().and_then(|name| self.value(name));
                    let name = fresh.and_then(|it| it.as_symbol().cloned()).or(param.name.clone());
                    Arg { name, value: Node::new(span, Kind::Empty) }
                };
                Kind::Function(params.iter().map(renamed).collect(), self.fill(body))
            }
            (Kind::Call(head, arguments), named) => {
                let head = match named {
                    Some((name, _)) if !self.values.iter().any(|(own, _)| own == name) => callee(span, name),
                    _ => self.fill(head),
                };
                let filled = Node::new(span, Kind::Call(head, self.arguments(arguments)));
                return match Primitive::of(&filled) {
                    // A mask is always a variable.
                    Some((Primitive::Within, [table, _])) if table.value.as_symbol().is_none() => {
                        call(span, ".opaque", [super::text(span, "a mask that is no table")])
                    }
                    _ => filled,
                };
            }
            _ => return Node { span, ..node.map_children(|child| self.fill(child)) },
        };
        Node::new(span, kind)
    }

    fn arguments(&mut self, arguments: &[Arg]) -> Vec<Arg> {
        let mut filled = Vec::new();
        for Arg { name, value } in arguments {
            let is_rest = matches!(value.as_call(), Some((".code", [code])) if code.value.is_symbol("..."));
            if is_rest || value.is_symbol("...") {
                filled.extend(self.rest.iter().cloned());
            } else {
                filled.push(Arg { name: name.clone(), value: self.fill(value) });
            }
        }
        filled
    }
}
