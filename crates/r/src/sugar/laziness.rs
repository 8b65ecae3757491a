//! R evaluates an argument when it is first read, or never; the evaluators do so before the call. The two agree
//! unless the argument does more than give a value, or what it reads changes in between.

use rustc_hash::{FxHashMap, FxHashSet};
use statproof_core::Name;

use super::bindings::changed_variable;
use super::templates::{calls_its_function, is_template};
use super::{Bindings, is_among, is_library_name};
use crate::syntax::{Arg, Kind, Node};

const UNTIMELY: &str = "it matters when R evaluates an argument of this call";
const LEAVES: &str = "stop abort stopifnot quit q";
/// Besides the templates, these use a function that they are given at once.
const CALL_AT_ONCE: &str = "mapply Map tryCatch aggregate across group_map group_modify ddply dlply optimize uniroot";
/// These run their arguments in place, as the front end does.
const RUN_IN_PLACE: &str = "switch system.time capture.output";
const MAY_SKIP: &str = "ifelse if_else fifelse";

pub struct Promises<'a> {
    bindings: &'a Bindings,
    /// Every value that is assigned to each name that may be a function.
    definitions: FxHashMap<&'a str, Vec<&'a Node>>,
    /// The variables that `<<-` changes, and the functions that read or change one.
    unsettled: FxHashSet<&'a str>,
    /// The functions that may stop the program.
    stopping: FxHashSet<&'a str>,
}

/// Whether this holds of the node or of a part of it that is in no function of its own.
fn in_own_code(node: &Node, wanted: &impl Fn(&Node) -> bool) -> bool {
    let mut found = wanted(node);
    if !matches!(*node.kind, Kind::Function(..)) {
        node.for_each_child(|child| found = found || in_own_code(child, wanted));
    }
    found
}

fn jumps(node: &Node) -> bool {
    matches!(*node.kind, Kind::Break | Kind::Next) || matches!(node.as_call(), Some(("return", _)))
}

fn acts(node: &Node) -> bool {
    node.as_assignment().is_some() || jumps(node)
}

pub fn assigns(node: &Node) -> bool {
    in_own_code(node, &|it| it.as_assignment().is_some())
}

/// Whether code assigns or returns, and so depends on the frame in which it is evaluated.
pub fn acts_on_its_frame(code: &Node) -> bool {
    in_own_code(code, &|it| acts(it) && !matches!(*it.kind, Kind::Break | Kind::Next))
}

fn mentions(node: &Node, names: &FxHashSet<&str>) -> bool {
    node.as_symbol().is_some_and(|name| names.contains(name.as_str()))
}

impl<'a> Promises<'a> {
    pub fn of(program: &[&'a Node], bindings: &'a Bindings) -> Self {
        let (mut definitions, mut unsettled) = (FxHashMap::<_, Vec<_>>::default(), FxHashSet::default());
        for item in program {
            item.walk(&mut |node| {
                let Some((arrow, target, value)) = node.as_assignment() else { return };
                let mut root = target;
                while let Kind::Subset(base, _) | Kind::Extract(base, _) | Kind::Field(base, _) = &*root.kind {
                    root = base;
                }
                let holds_function = value.contains(&|it| matches!(*it.kind, Kind::Function(..)));
                if let Some(name) = root.as_name().filter(|name| holds_function || bindings.may_be_function(name)) {
                    definitions.entry(name.as_str()).or_default().push(value);
                }
                if arrow == "<<-" {
                    target.walk(&mut |part| unsettled.extend(part.as_name().map(Name::as_str)));
                }
            });
        }
        let with_callers = |mut names: FxHashSet<&'a str>| loop {
            let before = names.len();
            for (&name, values) in &definitions {
                if values.iter().any(|value| value.contains(&|it| mentions(it, &names))) {
                    names.insert(name);
                }
            }
            if names.len() == before {
                break names;
            }
        };
        let (unsettled, stopping) = (with_callers(unsettled), with_callers(LEAVES.split(' ').collect()));
        Self { bindings, definitions, unsettled, stopping }
    }

    pub fn hazard(&self, node: &Node) -> Option<&'static str> {
        match &*node.kind {
            Kind::Function(params, body) if params.iter().any(|param| self.may_read_default_late(param, body)) => {
                Some("what a default reads here may change before R evaluates it")
            }
            Kind::Function(params, body) => {
                let is_kept = |name: &Name| !self.forces(body, name) && self.keeps(body, body, name, false);
                (params.iter().flat_map(|param| &param.name).any(is_kept))
                    .then_some("the function made here reads an argument late, unless `force` is called on it")
            }
            Kind::Call(callee, arguments) => self.is_untimely(callee, arguments.iter().map(|it| &it.value)),
            Kind::Binary(mark, left, right) if self.bindings.may_be_function(mark) => {
                self.is_untimely(&Node::symbol(node.span, mark.clone()), [left, right].into_iter())
            }
            _ => None,
        }
    }

    /// Whether the body changes what a default reads, between where it may first be read and where it surely has been.
    fn may_read_default_late(&self, param: &Arg, body: &Node) -> bool {
        let Some(name) = param.name.as_ref().filter(|_| !param.value.is_empty()) else { return false };
        let statements = if let Kind::Braces(items) = &*body.kind { items } else { std::slice::from_ref(body) };
        let needs = |it: &Node| it.contains(&|it| it.is_symbol(name));
        let (Some(first), Some(last)) = (statements.iter().position(needs), statements.iter().rposition(needs)) else {
            return false;
        };
        let last = (first..last).find(|&at| self.forces(&statements[at], name)).unwrap_or(last);
        // A statement stores its value after it has read the parameter.
        let reader = statements[last].as_assignment().map_or(&statements[last], |parts| parts.2);
        let changes = |it: &Node| {
            let changed = it.as_assignment().and_then(|parts| changed_variable(parts.1));
            changed.is_some_and(|changed| changed != name && param.value.contains(&|it| it.is_symbol(changed)))
        };
        statements[first..last].iter().chain([reader]).any(|it| in_own_code(it, &changes))
    }

    fn is_untimely<'n>(&self, callee: &Node, mut arguments: impl Iterator<Item = &'n Node>) -> Option<&'static str> {
        let (name, is_own) = match &*callee.kind {
            Kind::Symbol(name) | Kind::Text(name) => (name.as_str(), self.bindings.may_be_function(name)),
            Kind::Exported(_, name) => (name.as_str(), false),
            _ => ("", true),
        };
        if !is_own && self.is_strict_library(name) {
            // What `...` passes on is evaluated only if the function that receives it reads it.
            let skip = if calls_its_function(name) { 2 } else { usize::MAX };
            return arguments.skip(skip).any(|it| in_own_code(it, &acts)).then_some(UNTIMELY);
        }
        let is_late = |argument: &Node| {
            let calls = |names: &FxHashSet<&str>| {
                in_own_code(argument, &|it| it.as_call().is_some_and(|(name, _)| names.contains(name)))
            };
            let is_function = matches!(*argument.kind, Kind::Function(..))
                || argument.as_symbol().is_some_and(|name| self.bindings.is_defined_function(name));
            in_own_code(argument, &acts)
                || calls(&self.unsettled)
                || is_own && !is_function && argument.contains(&|it| mentions(it, &self.unsettled))
                || calls(&self.stopping) && !self.is_strict(name)
        };
        arguments.any(is_late).then_some(UNTIMELY)
    }

    fn is_strict_library(&self, name: &str) -> bool {
        (is_library_name(name) || is_template(name) || is_among(RUN_IN_PLACE, name)) && !is_among(MAY_SKIP, name)
    }

    /// Whether the program's function of this name reads all its arguments whenever it returns.
    fn is_strict(&self, name: &str) -> bool {
        let reads_all = |value: &&Node| match &*value.kind {
            Kind::Function(params, body) => params.iter().flat_map(|it| &it.name).all(|name| self.forces(body, name)),
            _ => false,
        };
        self.definitions.get(name).is_some_and(|values| values.iter().all(reads_all))
    }

    /// Whether the code is sure to read the parameter.
    fn forces(&self, code: &Node, name: &Name) -> bool {
        let among = |parts: &[Arg]| parts.iter().any(|part| self.forces(&part.value, name));
        match (&*code.kind, code.as_call()) {
            (Kind::Symbol(own), _) => own == name,
            (Kind::Braces(items), _) => {
                let hides =
                    |it: &Node| jumps(it) || it.as_assignment().is_some_and(|parts| parts.1.as_name() == Some(name));
                let reads = items.iter().position(|item| self.forces(item, name));
                reads.is_some_and(|at| !items[..at].iter().any(|item| in_own_code(item, &hides)))
            }
            _ if let Some((_, _, value)) = code.as_assignment() => self.forces(value, name),
            (Kind::Binary(mark, left, right), _) if mark != "~" && !self.bindings.may_be_function(mark) => {
                self.forces(left, name) || mark != "&&" && mark != "||" && self.forces(right, name)
            }
            (Kind::Unary(mark, inner), _) => mark != "~" && self.forces(inner, name),
            (Kind::If(first, ..) | Kind::While(first, _) | Kind::For(_, first, _), _)
            | (Kind::Parenthesised(first) | Kind::Field(first, _), _) => self.forces(first, name),
            (Kind::Subset(base, positions) | Kind::Extract(base, positions), _) => {
                self.forces(base, name) || among(positions)
            }
            (_, Some((callee, _))) if self.bindings.may_be_function(callee) => callee == name,
            (_, Some(("force" | "return" | "stopifnot", parts))) => among(parts),
            (_, Some((callee, parts))) if is_library_name(callee) && !is_among(MAY_SKIP, callee) => among(parts),
            (_, Some((callee, [first, ..]))) if calls_its_function(callee) => self.forces(&first.value, name),
            _ => false,
        }
    }

    /// Whether a function made in this part of `body` reads the parameter, and may outlive the call.
    fn keeps(&self, body: &Node, part: &Node, name: &Name, is_used_at_once: bool) -> bool {
        match (&*part.kind, part.as_assignment()) {
            (Kind::Function(params, _), _) if params.iter().any(|param| param.is_named(name)) => false,
            (Kind::Function(_, inner), _) if !is_used_at_once => inner.contains(&|it| it.is_symbol(name)),
            (_, Some((arrow, target, value))) => {
                let is_last = matches!(&*body.kind, Kind::Braces(items) if items.last().is_none_or(|it| it.span.contains(part.span)));
                let is_local = arrow == "<-" && !is_last && body.span != part.span;
                self.keeps(body, value, name, target.as_name().is_some_and(|own| is_local && !escapes(body, own)))
            }
            _ => {
                let mut found = false;
                part.for_each_child(|child| found = found || self.keeps(body, child, name, uses_at_once(part, child)));
                found
            }
        }
    }
}

fn uses_at_once(parent: &Node, child: &Node) -> bool {
    matches!(&*parent.kind, Kind::Call(callee, _) if callee.span == child.span)
        || parent.as_call().is_some_and(|(name, _)| calls_its_function(name) || is_among(CALL_AT_ONCE, name))
}

/// Whether the code does anything with a local function but define and call it.
fn escapes(code: &Node, function: &Name) -> bool {
    let mut found = false;
    code.for_each_child(|child| {
        let is_target = code.as_assignment().is_some_and(|parts| parts.1.span == child.span);
        found =
            found || child.is_symbol(function) && !is_target && !uses_at_once(code, child) || escapes(child, function);
    });
    found
}
