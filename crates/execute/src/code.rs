//! The core language with every name resolved to a slot, and room for what a site learns the first time it runs.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use statproof_core::{
    Indexing, Name, Operator, ParamKind, Quantifier, Role, SequenceKind, Span, Type, UnaryOperator, Word,
};

use crate::library::{Plan, Symbol};
use crate::value::Value;

/// A position in the running function's frame. The top level's frame holds the globals.
pub(crate) type Slot = usize;

/// One function, or the top level.
#[derive(Default)]
pub(crate) struct Code {
    pub name: Name,
    pub span: Span,
    /// Parameter `i` lives in slot `i`.
    pub params: Vec<Param>,
    pub variables: Vec<Variable>,
    pub captures: Vec<Capture>,
    pub children: Vec<Rc<Code>>,
    pub body: Option<Vec<Step>>,
    pub contract: Option<Contract>,
    pub curried: bool,
    /// Of the top level: each population that a contract names at a level, with that level.
    pub levels: Vec<(Name, Value)>,
    /// Whether each parameter can be given by position.
    pub positional: bool,
}

pub(crate) struct Param {
    pub name: Name,
    pub kind: ParamKind,
    pub annotation: Option<Type>,
    pub default: Option<Node>,
}

/// Where to read a slot that has no value of its own.
#[derive(Default)]
pub(crate) struct Variable {
    pub name: Name,
    pub captured: Option<usize>,
    pub global: Option<Slot>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Capture {
    Local(Slot),
    Captured(usize),
}

pub(crate) struct Closure {
    pub code: Rc<Code>,
    pub cells: Vec<Rc<RefCell<Value>>>,
}

pub(crate) struct Contract {
    pub requires: Vec<Clause>,
    pub ensures: Vec<Clause>,
    pub decreases: Vec<Node>,
    pub result: Pattern,
    /// Variables read under `old`, each with the slot that keeps its value on entry.
    pub remembered: Vec<(Slot, Slot)>,
}

pub(crate) struct Clause {
    pub node: Node,
    pub reason: Option<String>,
}

pub(crate) struct Step {
    pub span: Span,
    pub action: Action,
}

pub(crate) enum Action {
    Evaluate(Node),
    Show(Node),
    Assign(Pattern, Node),
    Update(Pattern, Operator, Node),
    Open(Name),
    If(Node, Vec<Step>, Vec<Step>),
    Loop(Box<Loop>),
    Break,
    Continue,
    Return(Node),
    /// The name of the exception.
    Raise(Name),
    Try(Box<Try>),
    Assert(Node),
    Assume(Clause),
    Claim(Clause),
    Role(Role, Vec<Step>),
    Driver(Vec<Step>),
    Unsupported(String, Vec<Slot>),
}

pub(crate) struct Loop {
    /// With a pattern, `head` gives the items; without, it is the condition.
    pub target: Option<Pattern>,
    pub head: Node,
    pub body: Vec<Step>,
    pub otherwise: Vec<Step>,
    pub invariants: Vec<Clause>,
    pub decreases: Vec<Node>,
}

pub(crate) struct Try {
    pub body: Vec<Step>,
    pub handlers: Vec<Handler>,
    pub otherwise: Vec<Step>,
    pub finally: Vec<Step>,
}

pub(crate) struct Handler {
    /// Empty where it catches everything.
    pub catches: Vec<Name>,
    pub target: Pattern,
    pub body: Vec<Step>,
}

pub(crate) enum Pattern {
    Ignore,
    Bind(Slot),
    Outer(Slot),
    Place(Box<Node>),
    Sequence(Vec<Pattern>),
    Rest(Box<Pattern>),
    Cons(Box<[Pattern; 2]>),
    Construct(Name, Vec<Pattern>),
    Record(Vec<(Name, Pattern)>),
    Equal(Box<Node>),
    Any(Vec<Pattern>),
    All(Vec<Pattern>),
}

pub(crate) struct Node {
    pub span: Span,
    pub op: Op,
}

#[repr(u8)]
pub(crate) enum Op {
    Constant(Value),
    Variable(Slot),
    /// A variable that a column of the same name hides.
    Masked(Slot),
    Format(Vec<Node>),
    Sequence(SequenceKind, Vec<Node>),
    Mapping(Vec<(Option<Node>, Node)>),
    Data(Name, Vec<(Name, Node)>),
    Spread(Box<Node>),
    Field(Box<Field>),
    Index(Indexing, Box<Node>, Vec<Node>),
    Slice(Box<[Node; 3]>),
    Call(Box<Call>),
    Word(Word, Vec<Node>),
    Unary(UnaryOperator, Box<Node>),
    Binary(Operator, Box<[Node; 2]>),
    And(Box<[Node; 2]>),
    Or(Box<[Node; 2]>),
    Implies(Box<[Node; 2]>),
    If(Box<[Node; 3]>),
    Match(Box<Node>, Vec<Case>),
    Block(Vec<Step>, Box<Node>),
    /// A position in [`Code::children`].
    Function(usize),
    /// Keeps the values of a function's defaults in these slots, and then makes the function.
    Defaults(Vec<(Slot, Node)>, Box<Node>),
    Comprehension(Box<Comprehension>),
    Quantified(Box<Quantified>),
    /// The response, if any, then the terms; each with its text.
    Formula(bool, Vec<(Name, Node)>),
    Within(Box<[Node; 2]>),
    Old(Vec<(Slot, Slot)>, Box<Node>),
    Once(Box<Once>),
    Opaque(Name),
}

pub(crate) struct Field {
    pub base: Node,
    pub name: Name,
    /// The library that this site last met, and its member.
    pub member: RefCell<Option<(Rc<Symbol>, Rc<Symbol>)>>,
    pub method: OnceCell<Option<Rc<Symbol>>>,
    pub attribute: OnceCell<Option<Rc<Symbol>>>,
    /// The shape of result that this site last met, by address, and the part that the name picks from it.
    pub part: std::cell::Cell<Option<(usize, statproof_catalogue::Part)>>,
}

pub(crate) struct Call {
    pub callee: Node,
    pub arguments: Vec<Node>,
    /// One for each argument, or none where all are given by position.
    pub names: Vec<Option<Name>>,
    pub spreads: bool,
    /// How the arguments fit the library function that this site last called.
    pub plan: RefCell<Option<Rc<Plan>>>,
}

pub(crate) struct Case {
    pub pattern: Pattern,
    pub guard: Option<Node>,
    pub body: Node,
}

pub(crate) struct Comprehension {
    pub kind: SequenceKind,
    pub key: Option<Node>,
    pub item: Node,
    pub generators: Vec<Generator>,
}

pub(crate) struct Generator {
    pub pattern: Pattern,
    pub over: Node,
    pub filters: Vec<Node>,
}

pub(crate) struct Quantified {
    pub quantifier: Quantifier,
    pub variables: Vec<(Slot, Option<Type>)>,
    pub body: Node,
}

/// A hypothesis, which is built once where the variables that it reads all name library functions.
pub(crate) struct Once {
    pub node: Node,
    pub reads: Vec<Slot>,
    pub value: OnceCell<Value>,
}
