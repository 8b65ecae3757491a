//! What a program says about itself: contracts, populations and abbreviations.

use crate::{Expr, Name, Pattern, Span};

/// One `requires`, `ensures`, `assume`, `claim` or `invariant`.
#[derive(Clone, Debug)]
pub struct Clause {
    pub expr: Expr,
    /// The text after `because`.
    pub reason: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Contract {
    pub requires: Vec<Clause>,
    /// Parameters mean the objects that were passed in, as they are on return.
    pub ensures: Vec<Clause>,
    /// A termination measure, compared lexicographically.
    pub decreases: Vec<Expr>,
    /// Binds the returned value in `ensures`, beside the name `result`.
    pub result: Option<Pattern>,
}

#[derive(Clone, Debug, Default)]
pub struct LoopContract {
    pub invariants: Vec<Clause>,
    pub decreases: Vec<Expr>,
}

/// A name that only contracts see, through [`crate::ExprKind::Declared`]. Declarations hold in the whole file.
#[derive(Clone, Debug)]
pub struct Declaration {
    pub name: Name,
    pub span: Span,
    pub kind: DeclarationKind,
}

#[derive(Clone, Debug)]
pub enum DeclarationKind {
    /// `population Name[index] = Family(arguments)`; unknown parameters are [`crate::ExprKind::Parameter`].
    Population { index: Option<Name>, family: Family, arguments: Vec<Expr> },
    /// `define name(parameters) = body`. Never circular.
    Define { parameters: Option<Vec<Name>>, body: Expr },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    Unknown,
    /// Mean and variance.
    Normal,
    Bernoulli,
    /// One probability for each category.
    Categorical,
    /// Rate.
    Poisson,
    /// Scale, or location and scale.
    Exponential,
    /// Location and scale.
    Logistic,
    /// Location and width.
    Uniform,
    /// Shape and scale, or shape, location and scale.
    Gamma,
}

impl Family {
    pub const ALL: [Self; 9] = [
        Self::Unknown,
        Self::Normal,
        Self::Bernoulli,
        Self::Categorical,
        Self::Poisson,
        Self::Exponential,
        Self::Logistic,
        Self::Uniform,
        Self::Gamma,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Unknown => "Unknown",
            Self::Normal => "Normal",
            Self::Bernoulli => "Bernoulli",
            Self::Categorical => "Categorical",
            Self::Poisson => "Poisson",
            Self::Exponential => "Exponential",
            Self::Logistic => "Logistic",
            Self::Uniform => "Uniform",
            Self::Gamma => "Gamma",
        }
    }

    /// How many arguments a declaration may give.
    pub fn arity(self) -> std::ops::RangeInclusive<usize> {
        match self {
            Self::Unknown => 0..=0,
            Self::Bernoulli | Self::Poisson => 1..=1,
            Self::Normal | Self::Logistic | Self::Uniform => 2..=2,
            Self::Exponential => 1..=2,
            Self::Gamma => 2..=3,
            Self::Categorical => 1..=usize::MAX,
        }
    }

    /// `None` where the family does not say.
    pub fn is_continuous(self) -> Option<bool> {
        (self != Self::Unknown).then_some(!matches!(self, Self::Bernoulli | Self::Categorical | Self::Poisson))
    }
}

/// Why some tests stand outside every family.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Exploratory,
    Sensitivity,
    Diagnostic,
    Guardrail,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Exploratory, Self::Sensitivity, Self::Diagnostic, Self::Guardrail];

    pub fn name(self) -> &'static str {
        match self {
            Self::Exploratory => "exploratory",
            Self::Sensitivity => "sensitivity",
            Self::Diagnostic => "diagnostic",
            Self::Guardrail => "guardrail",
        }
    }
}

/// `allow RULE because "..."`, covering one statement.
#[derive(Clone, Debug)]
pub struct Allowance {
    pub rule: Name,
    pub rule_span: Span,
    pub reason: String,
    pub covers: Span,
}

macro_rules! words {
    ($($word:ident $name:literal $least:literal $most:expr,)*) => {
        /// The vocabulary of `#@` contracts.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Word { $($word,)* }

        impl Word {
            pub const ALL: &[Self] = &[$(Self::$word,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$word => $name,)* }
            }

            /// How many arguments the word takes, named ones included.
            pub fn arity(self) -> std::ops::RangeInclusive<usize> {
                match self { $(Self::$word => $least..=$most,)* }
            }
        }
    };
}

words! {
    Sampled "sampled" 2 3,
    Independent "independent" 1 usize::MAX,
    Paired "paired" 1 usize::MAX,
    LargeSample "large_sample" 1 usize::MAX,
    Nominal "nominal" 1 usize::MAX,
    Ordinal "ordinal" 1 usize::MAX,
    Interval "interval" 1 usize::MAX,
    Ratio "ratio" 1 usize::MAX,
    Mean "mean" 1 1,
    Variance "variance" 1 1,
    Median "median" 1 1,
    Quantile "quantile" 2 2,
    Proportion "proportion" 1 2,
    Skew "skew" 1 1,
    Kurtosis "kurtosis" 1 1,
    Correlation "correlation" 2 2,
    Normal "normal" 1 1,
    Continuous "continuous" 1 1,
    Symmetric "symmetric" 1 1,
    Dependent "dependent" 2 2,
    Known "known" 1 1,
    Possible "possible" 1 1,
    Planned "planned" 1 1,
    Belief "belief" 2 2,
    Familywise "familywise" 1 2,
    Fdr "fdr" 1 2,
    PValue "pvalue" 2 2,
    PositiveDependence "positive_dependence" 1 1,
    Unit "unit" 2 2,
    OnePerUnit "one_per_unit" 1 1,
    Model "model" 1 usize::MAX,
    Effect "effect" 2 2,
    Looks "looks" 2 2,
    Power "power" 3 5,
    Implies "implies" 2 2,
    Old "old" 1 1,
}
