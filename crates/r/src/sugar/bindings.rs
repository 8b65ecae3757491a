//! Which names a file binds, and which of them may hold a function.

use compact_str::format_compact;
use rustc_hash::FxHashSet;
use statproof_catalogue::Entry;
use statproof_core::{Name, is_among};

use crate::syntax::{Arg, Item, Kind, Node};

/// These fit a model, or test its terms.
const TEST_MODELS: &str = "lm glm aov summary anova Anova drop1 tidy glance confint emmeans glht";

pub fn is_library_name(name: &str) -> bool {
    !statproof_catalogue::lookup(&format_compact!("r.{name}")).is_empty()
}

/// Whether the catalogue has a test or a procedure of this name.
pub fn is_statistical(name: &str) -> bool {
    statproof_catalogue::lookup(&format_compact!("r.{name}")).iter().any(|it| !matches!(it, Entry::Function(_)))
}

fn names_a_test(node: &Node) -> bool {
    let (Kind::Symbol(name) | Kind::Exported(_, name) | Kind::Text(name)) = &*node.kind else { return false };
    is_statistical(name) || !matches!(*node.kind, Kind::Text(_)) && is_among(TEST_MODELS, name)
}

pub fn changed_variable(target: &Node) -> Option<&Name> {
    match &*target.kind {
        Kind::Subset(base, _) | Kind::Extract(base, _) | Kind::Field(base, _) => changed_variable(base),
        Kind::Call(_, arguments) => changed_variable(&arguments.first()?.value),
        _ => target.as_name(),
    }
}

#[derive(Default)]
pub struct Bindings {
    bound: FxHashSet<Name>,
    /// Those that are assigned to, in whole or in part.
    assigned: FxHashSet<Name>,
    /// Those that `<<-` assigns to.
    assigned_outward: FxHashSet<Name>,
    functions: FxHashSet<Name>,
    /// Those that are assigned a `function(...)` itself.
    defined: FxHashSet<Name>,
    /// The lists that have been given a function to hold.
    holders: FxHashSet<Name>,
    /// Whether one of the program's functions names a test.
    has_testing_function: bool,
    pub uses_data_table: bool,
}

impl Bindings {
    pub fn of<'a>(items: impl Iterator<Item = &'a Item>) -> Self {
        Self::of_nodes(items.filter_map(|item| if let Item::Parsed(node) = item { Some(node) } else { None }))
    }

    pub fn of_nodes<'a>(nodes: impl Iterator<Item = &'a Node>) -> Self {
        let mut bindings = Self::default();
        nodes.for_each(|node| bindings.visit(node));
        bindings
    }

    pub fn is_bound(&self, name: &str) -> bool {
        self.bound.contains(name)
    }

    pub fn assigned(&self) -> impl Iterator<Item = &Name> {
        self.assigned.iter()
    }

    pub fn is_assigned(&self, name: &str) -> bool {
        self.assigned.contains(name)
    }

    pub fn is_assigned_outward(&self, name: &str) -> bool {
        self.assigned_outward.contains(name)
    }

    pub fn may_be_function(&self, name: &str) -> bool {
        self.functions.contains(name)
    }

    /// Whether this very node may call one of the program's own functions.
    pub fn calls_own(&self, node: &Node) -> bool {
        node.as_call().is_some_and(|(name, _)| self.may_be_function(name))
    }

    /// Whether this very node names a test, or a function of the program that may lead to one.
    pub fn may_run_a_test(&self, node: &Node) -> bool {
        names_a_test(node) || self.has_testing_function && node.as_symbol().is_some_and(|it| self.may_be_function(it))
    }

    pub fn is_defined_function(&self, name: &str) -> bool {
        self.defined.contains(name)
    }

    fn visit(&mut self, node: &Node) {
        match &*node.kind {
            _ if let Some((arrow, target, value)) = node.as_assignment() => {
                self.assigned_outward.extend(changed_variable(target).filter(|_| arrow == "<<-").cloned());
                self.assign(target, value)
            }
            Kind::Call(..) => match node.as_call() {
                Some(("assign", [target, value, ..])) if target.value.as_symbol().is_none() => {
                    self.assign(&target.value, &value.value)
                }
                Some(("fread" | "setDT" | "data.table" | "as.data.table", _)) => self.uses_data_table = true,
                _ => {}
            },
            Kind::For(variable, _, body) => {
                self.assigned.extend(variable.as_symbol().cloned());
                self.bind_item(variable.as_symbol(), body)
            }
            Kind::Function(params, body) => {
                self.has_testing_function = self.has_testing_function || body.contains(&names_a_test);
                params.iter().for_each(|param| self.bind_item(param.name.as_ref(), body))
            }
            Kind::Symbol(name) | Kind::Text(name) | Kind::Exported(name, _) if name == "data.table" => {
                self.uses_data_table = true
            }
            _ => {}
        }
        node.for_each_child(|child| self.visit(child));
    }

    fn assign(&mut self, target: &Node, value: &Node) {
        self.assigned.extend(changed_variable(target).cloned());
        let Some(name) = target.as_name() else { return };
        let is_function = |it: &Arg| matches!(*it.value.kind, Kind::Function(..));
        if matches!(value.as_call(), Some(("list" | "c", items)) if items.iter().any(is_function)) {
            self.holders.insert(name.clone());
        }
        self.bound.insert(name.clone());
        self.defined.extend(matches!(*value.kind, Kind::Function(..)).then(|| name.clone()));
        if self.may_give_function(value) {
            self.functions.insert(name.clone());
        }
    }

    /// A parameter or a loop's variable is taken for a function where its own body calls it.
    fn bind_item(&mut self, name: Option<&Name>, body: &Node) {
        let Some(name) = name else { return };
        self.bound.insert(name.clone());
        // One-letter names such as `c` and `t` are data far more often than not.
        let calls = |node: &Node| matches!(&*node.kind, Kind::Call(callee, _) if callee.is_symbol(name));
        if !matches!(name.as_str(), "c" | "t") && body.contains(&calls) {
            self.functions.insert(name.clone());
        }
    }

    fn may_give_function(&self, value: &Node) -> bool {
        match &*value.kind {
            Kind::Function(..) | Kind::Exported(..) => true,
            Kind::Symbol(name) => !self.is_bound(name) || self.may_be_function(name),
            Kind::Extract(list, _) | Kind::Field(list, _) => {
                list.as_symbol().is_some_and(|it| self.holders.contains(it))
            }
            Kind::Parenthesised(inner) => self.may_give_function(inner),
            Kind::Binary(arrow, _, inner) if arrow == "<-" => self.may_give_function(inner),
            Kind::Braces(items) => items.last().is_some_and(|last| self.may_give_function(last)),
            Kind::If(_, then, otherwise) => [then].into_iter().chain(otherwise).any(|it| self.may_give_function(it)),
            Kind::Call(..) => value.as_call().is_none_or(|(name, _)| {
                self.may_be_function(name)
                    || matches!(name, "match.fun" | "get" | "Vectorize" | "Negate" | "switch" | "local" | "partial")
                    || matches!(name, "possibly" | "safely" | "quietly" | "memoise" | "compose" | "as.function")
            }),
            _ => false,
        }
    }
}
