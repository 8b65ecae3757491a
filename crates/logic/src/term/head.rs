//! The kinds of term. Brackets in the comments list a head's arguments.

use statproof_catalogue::{Math, Procedure, Summary, Tail, Test};
use statproof_core::{Family, Name, Number, Quantifier, Rounding, SequenceKind, Span, Type, Word};

use super::{Study, Tabular, Term, Terms};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Head {
    Nothing,
    Bool(bool),
    Number(Number),
    Text(Name),
    Symbol(Box<Symbol>),
    /// `[what it depends on...]`: not understood.
    Opaque(Box<Origin>),
    /// `[what it depends on...]`: an observed value that is new each time, such as a random draw.
    Observation(Box<Origin>),
    /// `[arguments...]`: what a call known only by its contract returns.
    Returned(Box<Origin>, Option<Type>),

    /// `[addends...]` with a coefficient for each, then the constant.
    Sum(Box<[Number]>),
    /// `[factors...]`, none of them a sum.
    Product,
    Inverse,
    /// `[base, exponent]`
    Power,
    Least,
    Greatest,
    Floor,
    /// A nearest integer.
    Round,
    /// `[dividend, divisor]`
    Quotient(Rounding),
    Math(Math),

    /// `[x]`: `x > 0`. Over an array, this and the other operators stand for their result item by item.
    Positive,
    /// `[x]`: `x == 0`
    Zero,
    /// `[a, b]`, for values not known to be numbers.
    Equal,
    Not,
    And,
    Or,
    /// `[condition, then, otherwise]`
    If,
    /// `[x]`: a value of unknown sort, used as a condition.
    Truth,
    /// `[variable, body]`
    Quantified(Quantifier),

    /// `[items...]`, where an item may be `When` or `Each`.
    Sequence(SequenceKind),
    /// `[condition, item]`: an item that is present only under the condition.
    When,
    /// `[position, items...]`: the items, once for each value of the position, which this binds.
    Each,
    /// `[count]`: an arbitrary index below the count. The number tells nested loops of one length apart.
    Position(u32),
    /// `[sequence]`, for one whose items cannot be listed.
    Fold(Fold),
    /// `[keys, ties, rank]`: the index of the item with this rank in a [`super::Sorting`].
    Order,
    /// `[keys, ties, index]`: its inverse.
    Rank,
    /// `[key, value, key, value...]`
    Mapping,
    /// `[mapping, key, value]`: a mapping whose keys are not known, with one entry set.
    Stored,
    /// `[fields...]`; the first `positional` ones can also be unpacked.
    Record {
        names: Box<[Name]>,
        positional: usize,
    },
    Construct(Name),
    /// `[x]`: whether this constructor made `x`.
    Is(Name),
    /// `[x]`: the part with this number, if this constructor made `x`.
    Part(Name, usize),
    /// `[x]`: how many constructors a structure has.
    Size,
    List(ListFunction),
    /// `[arguments...]`: a call of a pure function of the program.
    Call(Box<Signature>),
    /// `[x]`
    Field(Name),
    /// `[x, index...]`
    Index,
    /// `[start, stop, step]` as an index, with Python's meaning.
    Slice,
    /// `[start, stop, step]`
    Range,
    Length,
    /// `[parts...]`: text with values written into it.
    Format,
    /// `[arguments...]`: a function that changes nothing, and is not modelled further.
    Apply(Name),
    /// A table, or something taken from one.
    Table(Tabular),
    /// A confidence limit, a fitted model or a power.
    Study(Study),

    /// A mutable object, by its cell in the evaluator's store.
    Reference(u32),
    /// A function of the program, by its number in the evaluator.
    Closure(u32),
    Library(Name),
    Word(Word),
    /// `[function, arguments...]`: a function that already has its first arguments.
    Partial,

    /// `[parameters as a tuple, index]`. Without a name, the index is the sample that it is the source of.
    Population(Family, Name),
    /// `[population...]`: a number that describes populations, such as `Word::Mean`.
    Feature(Word),
    /// `[population]`: a number that is equal for equal distributions and only for them.
    Identity,
    /// `[population]`
    InFamily(Family),
    /// `[a, b]`: `a` is stochastically smaller than `b`, and differs from it.
    Below,
    /// `[populations...]`: `Continuous`, `Symmetric` or `Dependent`.
    Property(Word),
    /// `[arguments...]`: a statement about the design, knowledge or belief, such as `sampled(x, A)`.
    Statement(Word),
    /// `[x]`: the statement that `x` depends on no observation.
    Fixed,

    /// Its arguments are the fields of [`super::TestParts`].
    Test(&'static Test),
    /// `[test]`: the p-value of the test's comparison with this number.
    PValue(Tail, u32),
    /// `[test]`
    Statistic,
    /// `[p-values, number of the piece, its positions...]`: one adjusted p-value.
    Adjusted(&'static Procedure),
    /// `[p-values, their positive weights if any]`: one p-value for them all.
    Combined(&'static Procedure),
    /// `[sample]`
    Summary(Summary),
}

/// The names of [`Head::Apply`] that have a meaning. `[x]`: without its missing values, and as a list.
pub const DROP_MISSING: &str = "dropna";
pub const AS_LIST: &str = "list";
/// `[test, number]`: a part of a test's result that is not followed.
pub const RESULT_PART: &str = "part";
/// `[world, formula]`: StatWhy's `|=`, for a world that is not the present one.
pub const SATISFIES: &str = "|=";

/// Functions on linked lists whose items are not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ListFunction {
    Append,
    Reverse,
    /// `[item, list]`
    Member,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub name: Name,
    /// Tells functions of one name apart.
    pub id: u32,
    pub parameters: Vec<Type>,
    pub returns: Type,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fold {
    Least,
    Greatest,
    Sum,
    Any,
    All,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Symbol {
    pub name: Name,
    pub kind: SymbolKind,
    pub annotation: Option<Type>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SymbolKind {
    /// A parameter of the unit, or an arbitrary constant. It is fixed unless it is used as a sample or a p-value.
    Input,
    /// An unknown parameter of a population.
    Parameter,
    /// The variable of a quantifier.
    Bound,
}

/// Where a value came from. The serial number makes it differ from every other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    pub what: Name,
    pub span: Span,
    pub serial: u32,
    /// As in [`Cause`].
    pub is_unknown_call: bool,
}

impl Origin {
    /// The function that gave the value or changed it, where its description names one.
    pub fn function(&self) -> Option<&str> {
        self.what.split('`').nth(1)
    }
}

/// Why a value is opaque.
#[derive(Clone, Debug)]
pub struct Cause {
    pub what: Name,
    /// Whether a function of which nothing is known gave the value, or changed it.
    pub is_unknown_call: bool,
}

impl Cause {
    pub fn unknown_call(what: impl Into<Name>) -> Self {
        Self { what: what.into(), is_unknown_call: true }
    }
}

impl<T: Into<Name>> From<T> for Cause {
    fn from(what: T) -> Self {
        Self { what: what.into(), is_unknown_call: false }
    }
}

impl std::hash::Hash for Origin {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.serial.hash(state);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Bool,
    Int,
    Real,
    /// Known to be neither a number nor a truth value.
    Other,
    Unknown,
}

impl Sort {
    pub fn is_number(self) -> bool {
        matches!(self, Self::Int | Self::Real)
    }

    fn of(annotation: Option<&Type>) -> Self {
        match annotation {
            Some(Type::Bool) => Self::Bool,
            Some(Type::Int) => Self::Int,
            Some(Type::Real) => Self::Real,
            _ => Self::Unknown,
        }
    }
}

bitflags::bitflags! {
    /// What occurs in a term.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Contents: u16 {
        const OPAQUE = 1;
        /// Something computed from observations.
        const OBSERVED = 1 << 1;
        const INPUT = 1 << 2;
        const POPULATION = 1 << 3;
        const STATEMENT = 1 << 4;
        /// The output of a test or a procedure.
        const TEST = 1 << 5;
        const IF = 1 << 6;
        const REFERENCE = 1 << 7;
        const POSITION = 1 << 8;
        const BOUND = 1 << 9;
        const RETURNED = 1 << 10;
        const CALL = 1 << 13;
        const TABLE = 1 << 14;
        /// Anything that is not a constant.
        const VARIABLE = Self::OPAQUE.bits() | Self::OBSERVED.bits() | Self::INPUT.bits() | Self::POPULATION.bits()
            | Self::POSITION.bits() | Self::BOUND.bits() | Self::RETURNED.bits() | Self::CALL.bits();
    }
}

/// What the observation is called that a typed-in number of successes is.
pub const TYPED_COUNT: &str = "a typed-in count";

impl Head {
    pub(super) fn sort(&self, terms: &Terms, args: &[Term]) -> Sort {
        let whole = |args: &[Term]| args.iter().all(|&arg| terms.sort(arg) == Sort::Int);
        let number = |is_whole| if is_whole { Sort::Int } else { Sort::Real };
        match self {
            Self::Number(value) => number(value.is_integer()),
            Self::Sum(coefficients) => number(whole(args) && coefficients.iter().all(Number::is_integer)),
            Self::Product | Self::Least | Self::Greatest => number(whole(args)),
            Self::Floor | Self::Round | Self::Quotient(_) | Self::Length | Self::Position(_) => Sort::Int,
            Self::Inverse | Self::Power | Self::Math(_) | Self::Feature(_) | Self::Identity => Sort::Real,
            Self::PValue(..) | Self::Statistic | Self::Adjusted(_) | Self::Combined(_) | Self::Summary(_) => Sort::Real,
            Self::Bool(_) | Self::Positive | Self::Zero | Self::Equal | Self::Not | Self::And | Self::Or => Sort::Bool,
            Self::Truth | Self::Quantified(_) | Self::Fold(Fold::Any | Fold::All) => Sort::Bool,
            Self::InFamily(_) | Self::Below | Self::Property(_) | Self::Statement(_) | Self::Fixed => Sort::Bool,
            Self::Fold(_) => number(terms.type_by_head(self, args) == Some(Type::Int)),
            Self::Is(_) => Sort::Bool,
            Self::Size | Self::Order | Self::Rank => Sort::Int,
            Self::Observation(origin) if origin.what == TYPED_COUNT => Sort::Int,
            Self::Index | Self::Field(_) | Self::Part(..) | Self::List(_) | Self::Call(_) => {
                Sort::of(terms.type_by_head(self, args).as_ref())
            }
            Self::Table(kind) => kind.sort(),
            Self::Study(kind) => kind.sort(),
            Self::If => match (terms.sort(args[1]), terms.sort(args[2])) {
                (a, b) if a == b => a,
                (a, b) if a.is_number() && b.is_number() => Sort::Real,
                _ => Sort::Unknown,
            },
            Self::Symbol(symbol) if symbol.kind == SymbolKind::Parameter => Sort::Real,
            Self::Symbol(symbol) => Sort::of(symbol.annotation.as_ref()),
            Self::Returned(_, annotation) => Sort::of(annotation.as_ref()),
            Self::Nothing | Self::Text(_) | Self::Sequence(_) | Self::Mapping | Self::Record { .. } => Sort::Other,
            Self::Construct(_) | Self::Reference(_) | Self::Closure(_) | Self::Population(..) => Sort::Other,
            Self::Stored | Self::Format | Self::Range | Self::Slice | Self::Partial => Sort::Other,
            _ => Sort::Unknown,
        }
    }

    pub(super) fn contents(&self, terms: &Terms, args: &[Term]) -> Contents {
        let inherited = args.iter().fold(Contents::empty(), |all, &arg| all | terms.node(arg).contents);
        inherited
            | match self {
                // A sample's source is a population, not an observation.
                Self::Population(_, name) if name.is_empty() => {
                    return Contents::POPULATION | (inherited & Contents::POSITION);
                }
                Self::Population(..) => Contents::POPULATION,
                Self::Symbol(symbol) => match symbol.kind {
                    SymbolKind::Input => Contents::INPUT,
                    SymbolKind::Parameter => Contents::POPULATION,
                    SymbolKind::Bound => Contents::BOUND,
                },
                Self::Opaque(_) => Contents::OPAQUE,
                Self::Observation(_) | Self::Summary(_) => Contents::OBSERVED,
                Self::Returned(..) => Contents::RETURNED,
                Self::Call(_) => Contents::CALL,
                Self::Test(_) | Self::Adjusted(_) | Self::Combined(_) => {
                    return (inherited - Contents::POPULATION) | Contents::OBSERVED | Contents::TEST;
                }
                Self::Statement(_) | Self::Fixed => Contents::STATEMENT,
                Self::If | Self::When => Contents::IF,
                Self::Reference(_) => Contents::REFERENCE,
                Self::Table(Tabular::Placeholder) => Contents::TABLE | Contents::BOUND,
                Self::Table(_) => Contents::TABLE,
                Self::Position(_) => Contents::POSITION,
                _ => Contents::empty(),
            }
    }
}
