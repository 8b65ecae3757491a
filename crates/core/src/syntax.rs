//! Programs, statements and expressions.
//!
//! Scoping is by function: an assignment binds in the running function, and a read searches it, the functions
//! around its definition, the top level, opened libraries and the language's preludes. A comprehension, a
//! quantifier and a lambda each have a scope of their own. Expressions are evaluated from left to right.

use std::sync::Arc;

use crate::{Allowance, Clause, Contract, Declaration, Language, LoopContract, Name, Number, Role, Span, Word};

#[derive(Clone, Debug)]
pub struct Program {
    pub language: &'static Language,
    pub body: Vec<Stmt>,
    pub declarations: Vec<Declaration>,
    pub data_types: Vec<DataType>,
    pub allowances: Vec<Allowance>,
    /// Text for the reader between the code: Markdown cells, and what stands between a document's chunks.
    pub prose: Vec<Span>,
    /// The project's own modules, by the names that they are imported under. Their spans are in other files.
    pub modules: Vec<(Name, Program)>,
}

impl Program {
    pub fn new(language: &'static Language, body: Vec<Stmt>) -> Self {
        Self {
            language,
            body,
            declarations: Vec::new(),
            data_types: Vec::new(),
            allowances: Vec::new(),
            prose: Vec::new(),
            modules: Vec::new(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Function {
    /// Empty for a lambda. A method is named `Class.method`.
    pub name: Name,
    /// The name, or the whole lambda.
    pub name_span: Span,
    /// The whole definition.
    pub span: Span,
    pub params: Vec<Param>,
    pub returns: Option<Type>,
    /// Gives its value by `Return`. `None` declares a function that is trusted to keep its contract.
    pub body: Option<Vec<Stmt>>,
    pub contract: Option<Contract>,
    /// Whether a call with too few arguments gives a function, and one with too many applies the result.
    pub curried: bool,
}

/// A class whose body has been run.
#[derive(Clone, Debug)]
pub struct Class {
    pub name: Name,
    pub bases: Vec<Expr>,
    /// What its body has bound.
    pub members: Vec<(Name, Expr)>,
    /// The names that its body annotates, in order.
    pub fields: Vec<Name>,
    /// Where it is one of the program's data types, a function that makes a record of its fields.
    pub constructor: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Param {
    pub name: Name,
    pub span: Span,
    pub kind: ParamKind,
    pub annotation: Option<Type>,
    pub default: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParamKind {
    Either,
    ByName,
    /// `*args`, and R's `...`.
    Rest,
    /// `**options`.
    NamedRest,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Unit,
    Bool,
    Int,
    Real,
    Text,
    Sequence(SequenceKind, Box<Type>),
    Tuple(Vec<Type>),
    Function(Vec<Type>, Box<Type>),
    /// A declared type, or one that the core does not know (`dataset`, `np.ndarray`).
    Named(Name, Vec<Type>),
    Variable(Name),
}

impl Type {
    pub const OPTIONAL: &str = "Optional";

    /// The type that holds Python's `None` too.
    pub fn or_none(self) -> Self {
        match &self {
            Self::Unit => self,
            Self::Named(name, _) if name == Self::OPTIONAL || name == "Any" => self,
            _ => Self::Named(Self::OPTIONAL.into(), vec![self]),
        }
    }
}

/// An algebraic data type. A record has one constructor, named like the type.
#[derive(Clone, Debug)]
pub struct DataType {
    pub name: Name,
    pub variables: Vec<Name>,
    pub constructors: Vec<Constructor>,
}

#[derive(Clone, Debug)]
pub struct Constructor {
    pub name: Name,
    pub fields: Vec<(Option<Name>, Type)>,
}

#[derive(Clone, Debug)]
pub struct Stmt {
    pub span: Span,
    pub kind: StmtKind,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    Expr(Expr),
    /// An expression whose value the reader sees: the end of a notebook cell, a top-level expression in R.
    Show(Expr),
    /// Imports are assignments of [`ExprKind::Library`], definitions of [`ExprKind::Function`].
    Assign(Pattern, Expr),
    /// `target op= value`, which changes a list or an array in place.
    Update(Pattern, Operator, Expr),
    /// Makes a library's names visible: `from scipy.stats import *`.
    Open(Name),
    If(Expr, Vec<Stmt>, Vec<Stmt>),
    Loop(Box<Loop>),
    Break,
    Continue,
    Return(Expr),
    Raise(Option<Expr>),
    Try(Box<Try>),
    /// The host language's own assertion: it stops the program where it is false.
    Assert(Expr),
    Assume(Clause),
    Claim(Clause),
    Role(Role, Vec<Stmt>),
    /// Code that runs only under `statproof run`: StatWhy's `let[@run]`.
    Driver(Vec<Stmt>),
    /// Source that could not be lowered. Whatever it names may have been rebound or changed.
    NotAnalysed {
        why: String,
        names: Vec<Name>,
    },
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub head: LoopHead,
    pub body: Vec<Stmt>,
    /// Runs when the loop ends without `Break`.
    pub otherwise: Vec<Stmt>,
    pub contract: LoopContract,
}

#[derive(Clone, Debug)]
pub enum LoopHead {
    While(Expr),
    For(Pattern, Expr),
}

#[derive(Clone, Debug)]
pub struct Try {
    pub body: Vec<Stmt>,
    pub handlers: Vec<Handler>,
    /// Runs when the body raised nothing.
    pub otherwise: Vec<Stmt>,
    pub finally: Vec<Stmt>,
}

#[derive(Clone, Debug)]
pub struct Handler {
    /// `None` catches everything.
    pub catches: Option<Expr>,
    pub name: Option<Name>,
    pub body: Vec<Stmt>,
}

/// The left side of an assignment, or a case of a match.
#[derive(Clone, Debug)]
pub enum Pattern {
    Ignore,
    Bind(Name),
    /// Assigns to the nearest enclosing scope that has the name, else the top level: `global`, `<<-`.
    Outer(Name),
    /// An [`ExprKind::Index`] or [`ExprKind::Field`] to store into.
    Place(Box<Expr>),
    /// A sequence of any kind. At most one item is `Rest`.
    Sequence(Vec<Pattern>),
    Rest(Box<Pattern>),
    Cons(Box<Pattern>, Box<Pattern>),
    Construct(Name, Vec<Pattern>),
    Record(Vec<(Name, Pattern)>),
    /// Matches a value equal to this one.
    Equal(Box<Expr>),
    /// Matches where one of them does.
    Any(Vec<Pattern>),
    /// Matches where all of them do: `p as x`, and Python's `a = b = value`.
    All(Vec<Pattern>),
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub span: Span,
    pub kind: ExprKind,
}

impl Expr {
    pub fn new(span: Span, kind: ExprKind) -> Self {
        Self { span, kind }
    }
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// `None`, `NULL`, `()`.
    Nothing,
    Bool(bool),
    Int(Number),
    Real(Number),
    Text(Name),
    /// Text with values written into it.
    Format(Vec<Expr>),
    Var(Name),
    /// A module or one of its members by its dotted path, such as `scipy.stats`. A relative import keeps its dots.
    Library(Name),
    /// A word of the contract vocabulary, as the callee of a call.
    Word(Word),
    /// A population or abbreviation in [`Program::declarations`].
    Declared(Name),
    /// An unknown parameter of a population; the same name is the same value.
    Parameter(Name),
    /// A constant about which only its type is known: WhyML's `val function c : t`.
    Arbitrary(Name, Option<Type>),
    /// Items may be [`ExprKind::Spread`].
    Sequence(SequenceKind, Vec<Expr>),
    /// An entry with no key spreads another mapping.
    Mapping(Vec<(Option<Expr>, Expr)>),
    /// An immutable value with named fields.
    Record(Vec<(Name, Expr)>),
    /// A constructor with all its arguments. `Cons` and `Nil` are lowered to chains instead.
    Construct(Name, Vec<Expr>),
    Spread(Box<Expr>),
    Field(Box<Expr>, Name),
    Index(Indexing, Box<Expr>, Vec<Expr>),
    /// Start, stop and step, as a position of an index. Absent ones are `Nothing`.
    Slice(Box<[Expr; 3]>),
    Call(Box<Expr>, Vec<Argument>),
    Unary(UnaryOperator, Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// Evaluates the right side only if the left is true; the value is the last one evaluated.
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    If(Box<Expr>, Box<Expr>, Box<Expr>),
    Match(Box<Expr>, Vec<Case>),
    /// Statements, in the current scope, then a value.
    Block(Vec<Stmt>, Box<Expr>),
    Function(Arc<Function>),
    Class(Box<Class>),
    Comprehension(Box<Comprehension>),
    Quantified(Quantifier, Vec<(Name, Option<Type>)>, Box<Expr>),
    /// R's `response ~ terms`, unevaluated.
    Formula(Option<Box<Expr>>, Box<Expr>),
    /// An expression whose free names are first looked up among the columns of the table: R's data masking.
    Within(Box<Expr>, Box<Expr>),
    /// Something that the core cannot express, described for the user. It may read, call and change its parts.
    Opaque(Name, Vec<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SequenceKind {
    Tuple,
    /// Mutable; `+` concatenates.
    List,
    /// Arithmetic and comparison work item by item: a numpy array, an R vector, an ML array.
    Array,
    /// An immutable ML list.
    Chain,
    /// Without repeats, in no stated order.
    Set,
    /// Gives its items once: a Python generator.
    Stream,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Indexing {
    /// From 0; negative positions count from the end.
    Wrapping,
    /// From 0; nothing else is in range.
    FromZero,
    /// R's `[`: from 1, negative positions leave items out. An empty position is a `Slice` of three `Nothing`s.
    Subset,
    /// R's `[[`: one item, from 1.
    Extract,
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub name: Option<Name>,
    /// A [`ExprKind::Spread`] spreads by name under [`SPREAD_BY_NAME`]. Else it does so by position, but keeps the
    /// names of items where calls are loose.
    pub value: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOperator {
    Negate,
    Not,
    /// Item by item: Python's `~`, R's `!`.
    Invert,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// Integer division and its remainder, rounding as the language does.
    Quotient(Rounding),
    Remainder(Rounding),
    Power,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    /// The same object.
    Is,
    In,
    /// `&` and `|`: both sides are evaluated, and arrays are joined item by item.
    Both,
    Either,
    Implies,
    Cons,
    Concatenate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rounding {
    Down,
    TowardZero,
    Euclidean,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub pattern: Pattern,
    pub guard: Option<Expr>,
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub struct Comprehension {
    pub kind: SequenceKind,
    /// With a key, the result is a mapping.
    pub key: Option<Expr>,
    pub item: Expr,
    pub generators: Vec<Generator>,
}

#[derive(Clone, Debug)]
pub struct Generator {
    pub pattern: Pattern,
    pub over: Expr,
    pub filters: Vec<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quantifier {
    ForAll,
    Exists,
}

impl SequenceKind {
    /// Whether positions mean something, and two such sequences are compared as wholes.
    pub fn is_ordered(self) -> bool {
        !matches!(self, Self::Set | Self::Stream)
    }

    pub fn is_true_unless_empty(self) -> bool {
        matches!(self, Self::Tuple | Self::List | Self::Chain)
    }
}

/// The name of an argument that spreads a mapping into named arguments.
pub const SPREAD_BY_NAME: &str = "**";
