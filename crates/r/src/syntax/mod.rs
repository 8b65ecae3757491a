//! R's surface syntax.

mod lexer;
mod parser;
mod pipes;

use std::sync::Arc;

use statproof_core::{Name, Number, Span};

pub use lexer::names_in;
pub use parser::{Item, Parser, SyntaxError};

/// An R expression. Cloning is cheap, so that sugar can be rewritten tree to tree.
#[derive(Clone, Debug)]
pub struct Node {
    pub span: Span,
    pub kind: Arc<Kind>,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Null,
    Bool(bool),
    Number(Number),
    /// A number that the core has no value for, such as `2i`.
    OtherNumber,
    Text(Name),
    Symbol(Name),
    /// `package::name`.
    Exported(Name, Name),
    /// An argument or a position left empty.
    Empty,
    Call(Node, Vec<Arg>),
    /// `x[...]`.
    Subset(Node, Vec<Arg>),
    /// `x[[...]]`.
    Extract(Node, Vec<Arg>),
    /// `x$name` and `x@name`.
    Field(Node, Name),
    Unary(Name, Node),
    /// `->` and `->>` are turned round, and `=` is `<-`.
    Binary(Name, Node, Node),
    Parenthesised(Node),
    Braces(Vec<Node>),
    /// Like braces, but made by a rewrite: no contract stands among them.
    Steps(Vec<Node>),
    /// Each parameter has a name, and its default or [`Kind::Empty`].
    Function(Vec<Arg>, Node),
    If(Node, Node, Option<Node>),
    For(Node, Node, Node),
    /// `repeat` is `while (TRUE)`.
    While(Node, Node),
    Break,
    Next,
}

#[derive(Clone, Debug)]
pub struct Arg {
    pub name: Option<Name>,
    pub value: Node,
}

impl Arg {
    pub fn positional(value: Node) -> Self {
        Self { name: None, value }
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.name.as_deref() == Some(name)
    }
}

impl Node {
    pub fn new(span: Span, kind: Kind) -> Self {
        Self { span, kind: Arc::new(kind) }
    }

    pub fn symbol(span: Span, name: impl Into<Name>) -> Self {
        Self::new(span, Kind::Symbol(name.into()))
    }

    /// A call of the library's function, whatever the program has bound to its name.
    pub fn library_call(span: Span, name: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        let callee = Self::new(span, Kind::Exported("base".into(), name.into()));
        Self::new(span, Kind::Call(callee, arguments.into_iter().map(Arg::positional).collect()))
    }

    pub fn assignment(target: Self, value: Self) -> Self {
        Self::new(target.span.to(value.span), Kind::Binary("<-".into(), target, value))
    }

    /// The arrow, the target and the value of `<-` or `<<-`.
    pub fn as_assignment(&self) -> Option<(&Name, &Self, &Self)> {
        let Kind::Binary(arrow, target, value) = &*self.kind else { return None };
        (arrow == "<-" || arrow == "<<-").then_some((arrow, target, value))
    }

    pub fn as_symbol(&self) -> Option<&Name> {
        if let Kind::Symbol(name) = &*self.kind { Some(name) } else { None }
    }

    /// A name, bare or in quotes.
    pub fn as_name(&self) -> Option<&Name> {
        if let Kind::Symbol(name) | Kind::Text(name) = &*self.kind { Some(name) } else { None }
    }

    pub fn is_symbol(&self, name: &str) -> bool {
        self.as_symbol().is_some_and(|own| own == name)
    }

    pub fn is_empty(&self) -> bool {
        matches!(*self.kind, Kind::Empty)
    }

    pub fn is_formula(&self) -> bool {
        matches!(&*self.kind, Kind::Unary(operator, _) | Kind::Binary(operator, ..) if operator == "~")
    }

    /// The name that is called, without its package, and the arguments.
    pub fn as_call(&self) -> Option<(&str, &[Arg])> {
        let Kind::Call(callee, arguments) = &*self.kind else { return None };
        match &*callee.kind {
            Kind::Symbol(name) | Kind::Exported(_, name) => Some((name, arguments)),
            _ => None,
        }
    }

    pub fn for_each_child<'a>(&'a self, mut visit: impl FnMut(&'a Self)) {
        match &*self.kind {
            Kind::Call(head, rest) | Kind::Subset(head, rest) | Kind::Extract(head, rest) => {
                visit(head);
                rest.iter().for_each(|argument| visit(&argument.value));
            }
            Kind::Function(params, body) => {
                params.iter().for_each(|param| visit(&param.value));
                visit(body);
            }
            Kind::Field(inner, _) | Kind::Unary(_, inner) | Kind::Parenthesised(inner) => visit(inner),
            Kind::Binary(_, first, second) | Kind::While(first, second) => [first, second].into_iter().for_each(visit),
            Kind::Braces(items) | Kind::Steps(items) => items.iter().for_each(visit),
            Kind::If(condition, then, otherwise) => [condition, then].into_iter().chain(otherwise).for_each(visit),
            Kind::For(variable, over, body) => [variable, over, body].into_iter().for_each(visit),
            _ => {}
        }
    }

    /// Visits this expression and all those inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.for_each_child(|child| child.walk(visit));
    }

    /// Whether this expression, or one inside it, satisfies `wanted`.
    pub fn contains(&self, wanted: &impl Fn(&Self) -> bool) -> bool {
        let mut found = wanted(self);
        self.for_each_child(|child| found = found || child.contains(wanted));
        found
    }

    /// Replaces each outermost expression for which `replacement` gives one.
    pub fn replace(&self, replacement: &impl Fn(&Self) -> Option<Self>) -> Self {
        replacement(self).unwrap_or_else(|| self.map_children(|child| child.replace(replacement)))
    }

    /// The same form over changed children.
    pub fn map_children(&self, mut change: impl FnMut(&Self) -> Self) -> Self {
        fn all(arguments: &[Arg], mut change: impl FnMut(&Node) -> Node) -> Vec<Arg> {
            arguments
                .iter()
                .map(|argument| Arg { name: argument.name.clone(), value: change(&argument.value) })
                .collect()
        }
        let kind = match &*self.kind {
            Kind::Call(head, rest) => Kind::Call(change(head), all(rest, change)),
            Kind::Subset(head, rest) => Kind::Subset(change(head), all(rest, change)),
            Kind::Extract(head, rest) => Kind::Extract(change(head), all(rest, change)),
            Kind::Function(params, body) => Kind::Function(all(params, &mut change), change(body)),
            Kind::Field(inner, name) => Kind::Field(change(inner), name.clone()),
            Kind::Unary(operator, inner) => Kind::Unary(operator.clone(), change(inner)),
            Kind::Parenthesised(inner) => Kind::Parenthesised(change(inner)),
            Kind::Binary(operator, left, right) => Kind::Binary(operator.clone(), change(left), change(right)),
            Kind::While(condition, body) => Kind::While(change(condition), change(body)),
            Kind::Braces(items) => Kind::Braces(items.iter().map(change).collect()),
            Kind::Steps(items) => Kind::Steps(items.iter().map(change).collect()),
            Kind::If(condition, then, otherwise) => {
                Kind::If(change(condition), change(then), otherwise.as_ref().map(change))
            }
            Kind::For(variable, over, body) => Kind::For(change(variable), change(over), change(body)),
            _ => return self.clone(),
        };
        Self::new(self.span, kind)
    }
}
