//! Rewrites the functions that do not simply evaluate their arguments, and those that only loop, into plainer R.

mod bindings;
mod clearing;
mod columns;
mod data_sets;
mod data_table;
mod defaults;
mod factors;
mod forms;
mod formulas;
mod groups;
mod hazards;
mod laziness;
mod options;
mod plots;
mod plyr;
mod rebinding;
mod rowwise;
mod templates;
mod verbs;

use compact_str::format_compact;
use rustc_hash::{FxHashMap, FxHashSet};
use statproof_core::{Name, Span, is_among};

use crate::syntax::{Arg, Kind, Node};
pub use bindings::{Bindings, changed_variable, is_library_name};
pub use factors::Factors;
pub use hazards::{leaves_eval_undecided, unfollowed};
pub use laziness::acts_on_its_frame;
pub use rebinding::{is_binder, may_assign};

/// The forms that rewriting ends in. Templates write them with a leading dot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Primitive {
    /// `.each(variable, over, item)`: a list.
    Each,
    /// `.within(table, masked)`, where `table` is a variable.
    Within,
    /// `.unmasked(e)`: no column hides its names.
    Unmasked,
    /// `.column(name)`: the column of that name in the innermost mask.
    Column,
    /// `.spread(list)`, as an argument.
    Spread,
    /// `.opaque("what", parts...)`.
    Opaque,
    Return,
    Invisible,
    Raise,
    Assert,
    /// `.try(body, class = handler, finally = cleanup)`.
    Try,
}

impl Primitive {
    /// No package has an empty name, so no program can spell a primitive.
    const PACKAGE: &str = "";

    fn named(name: &str) -> Option<Self> {
        Some(match name {
            ".each" => Self::Each,
            ".within" => Self::Within,
            ".unmasked" => Self::Unmasked,
            ".column" => Self::Column,
            ".spread" => Self::Spread,
            ".opaque" => Self::Opaque,
            ".return" => Self::Return,
            ".invisible" => Self::Invisible,
            ".raise" => Self::Raise,
            ".assert" => Self::Assert,
            ".try" => Self::Try,
            _ => return None,
        })
    }

    pub fn of(node: &Node) -> Option<(Self, &[Arg])> {
        let Kind::Call(callee, arguments) = &*node.kind else { return None };
        let Kind::Exported(package, name) = &*callee.kind else { return None };
        Self::named(name).filter(|_| package == Self::PACKAGE).map(|primitive| (primitive, arguments.as_slice()))
    }
}

/// A callee that the program's own names cannot hide. Those with a leading dot are the front end's own.
fn callee(span: Span, name: &str) -> Node {
    let package = if name.starts_with('.') { Primitive::PACKAGE } else { "base" };
    Node::new(span, Kind::Exported(package.into(), name.into()))
}

fn call(span: Span, name: &str, arguments: impl IntoIterator<Item = Node>) -> Node {
    call_with(span, name, arguments.into_iter().map(Arg::positional).collect())
}

fn call_with(span: Span, name: &str, arguments: Vec<Arg>) -> Node {
    Node::new(span, Kind::Call(callee(span, name), arguments))
}

fn text(span: Span, text: &str) -> Node {
    Node::new(span, Kind::Text(text.into()))
}

fn binary(mark: &str, left: Node, right: Node) -> Node {
    Node::new(left.span.to(right.span), Kind::Binary(mark.into(), left, right))
}

fn steps(span: Span, mut before: Vec<Node>, value: Node) -> Node {
    if before.is_empty() {
        return value;
    }
    before.push(value);
    Node::new(span, Kind::Steps(before))
}

/// What the text of an assignment shows about its value.
#[derive(Clone, Default)]
pub struct Known {
    /// The columns that dplyr groups it by.
    groups: Vec<Node>,
    /// The call that pasted it together as the text of a formula.
    pasted: Option<Node>,
    /// The call that began it as a plot.
    plot: Option<Node>,
}

/// What was known outside a function.
pub struct Outside(FxHashMap<Name, Known>, Option<Name>);

#[derive(Default)]
pub struct Sugar {
    pub bindings: Bindings,
    /// With contracts, nothing that could hide a test or change a variable is passed over.
    pub has_contracts: bool,
    pub factors: Factors,
    /// The variable that holds the table given to the latest `attach`.
    pub attached: Option<Name>,
    known: FxHashMap<Name, Known>,
    /// The `group_by` calls whose groups a later step of the same pipeline has dealt with.
    settled_groupings: FxHashSet<Span>,
    /// The calls whose result goes straight to `ungroup`.
    ungrouped: FxHashSet<Span>,
    names_made: u32,
}

impl Sugar {
    pub fn new(bindings: Bindings) -> Self {
        Self { bindings, ..Self::default() }
    }

    /// A name that no program can write.
    pub fn fresh(&mut self, hint: &str) -> Name {
        self.names_made += 1;
        format_compact!("{hint}#{}", self.names_made)
    }

    /// A variable that holds the value, so that it is evaluated once however often it is read.
    fn hold(&mut self, value: &Node, before: &mut Vec<Node>) -> Node {
        let held = Node::symbol(value.span, self.fresh("value"));
        before.push(Node::assignment(held.clone(), value.clone()));
        held
    }

    /// One step towards plain R, if the node is sugar.
    pub fn rewrite(&mut self, node: &Node) -> Option<Node> {
        let Kind::Call(head, arguments) = &*node.kind else { return self.rewrite_operator(node) };
        let name = match &*head.kind {
            Kind::Symbol(name) | Kind::Text(name) if !self.bindings.may_be_function(name) => name,
            Kind::Exported(_, name) => name,
            _ => return self.with_groups_marked(node).or_else(|| self.rewrite_operator(node)),
        };
        let span = node.span;
        // The front end's own tables are built from values that are already computed.
        if matches!(&*head.kind, Kind::Exported(package, _) if package == "base") && name == "tibble" {
            return None;
        }
        (self.special_form(span, name, arguments))
            .or_else(|| self.formula_from_text(span, name, arguments))
            .or_else(|| self.with_subset(span, name, head, arguments))
            .or_else(|| self.verb(span, name, head, arguments))
            .or_else(|| self.expand(span, name, arguments))
    }

    pub fn what_is_known_of(&self, value: &Node) -> Known {
        Known {
            groups: self.grouping(value).columns,
            pasted: self.pasted_formula(value).cloned(),
            plot: self.plot_start(value).cloned(),
        }
    }

    pub fn note_assignment(&mut self, name: &Name, known: Known) {
        if known.groups.is_empty() && known.pasted.is_none() && known.plot.is_none() {
            self.known.remove(name);
        } else {
            self.known.insert(name.clone(), known);
        }
    }

    pub fn enter_function(&mut self, parameters: &[Name]) -> Outside {
        let outside = Outside(self.known.clone(), self.attached.clone());
        self.known.retain(|name, _| !parameters.contains(name));
        outside
    }

    pub fn leave_function(&mut self, Outside(known, attached): Outside) {
        (self.known, self.attached) = (known, attached);
    }
}
