//! The shape of a catalogue entry.

use statproof_core::Family;

use crate::Spelling;

/// One hypothesis test.
#[derive(Debug)]
pub struct Test {
    /// The name that `statproof explain` takes.
    pub name: &'static str,
    /// As it reads in a sentence: "Student's t-test".
    pub title: &'static str,
    pub design: Design,
    /// What a small p-value is evidence about.
    pub subject: Subject,
    /// Beyond what the design implies: that each sample is `sampled`, and independent of or paired with the rest.
    pub needs: &'static [Need],
    pub accuracy: Accuracy,
    /// Whether the statistic is symmetric about 0 and grows with the first sample, so that a one-sided p-value is
    /// exactly half the two-sided one where the sign agrees.
    pub symmetric: bool,
    /// What the test takes for granted and no contract word can state. Listed with every proof that uses it.
    pub caveat: Option<&'static str>,
    pub source: &'static str,
    pub spellings: &'static [Spelling],
}

/// Entries are compared by name.
impl PartialEq for Test {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Test {}

impl std::hash::Hash for Test {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Design {
    /// One sample against a null value.
    OneSample,
    /// Two or more independent samples; one p-value, for "some two differ".
    Independent,
    /// Two or more measurements of the same rows; one p-value.
    Paired,
    /// Independent samples; an adjusted p-value for each pair, in the order 12, 13, ..., 23, ...
    AllPairs,
    /// Each pair of independent samples in the same order, unadjusted unless [`crate::Slot::Adjust`] says otherwise.
    EachPair,
    /// The same for measurements of the same rows.
    EachPairOfPaired,
    /// Independent samples, the control last; an adjusted p-value for each other sample against it.
    AgainstControl,
    /// The counts of one sample's categories.
    Counts,
    /// A table of counts of two variables.
    Table,
    /// One term of a fitted model.
    Model,
}

impl Design {
    /// Whether a call with this many samples can have this design. It tells `t.test(x)` from `t.test(x, y)`.
    pub fn takes(self, samples: usize) -> bool {
        match self {
            Self::OneSample | Self::Counts | Self::Model => samples == 1,
            Self::Table => matches!(samples, 1 | 2),
            _ => samples >= 2,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Mean,
    Variance,
    Median,
    /// At the level given by [`crate::Slot::Level`].
    Quantile,
    Proportion,
    Skew,
    Kurtosis,
    Correlation,
    /// Whole distributions differ (from one another, or from the one in [`crate::Slot::Null`]).
    Distribution,
    /// The centre of symmetry: the mean and median where the population, or the paired difference, is symmetric.
    /// Otherwise only that the distributions differ.
    Centre,
    /// The population is not of this family.
    Outside(Family),
    /// Two variables are not independent.
    Dependence,
    /// A term of a model.
    Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Normal,
    /// Normal populations, or `large_sample`.
    NormalOrLarge,
    /// `large_sample`, whatever the population.
    Large,
    EqualVariance,
    /// The populations differ at most in location and scale. Refused where their declared families say otherwise.
    SameShape,
    Continuous,
    Symmetric,
    Bernoulli,
    Scale(Scale),
    /// Refused where a sample is known to be shorter.
    AtLeast(u32),
    /// Refused where a sample is known to be longer.
    AtMost(u32),
    /// The means are known to rise, or to fall, from the control along the samples.
    Monotone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Scale {
    Nominal,
    Ordinal,
    Interval,
    Ratio,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Accuracy {
    Exact,
    /// Trusted from this many observations in each sample.
    Approximate {
        from: u32,
    },
}

/// Which way the first sample (or each treatment) is said to differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tail {
    Both,
    Greater,
    Less,
}

/// A procedure that turns p-values into adjusted ones, or into one.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Procedure {
    pub name: &'static str,
    pub title: &'static str,
    pub controls: Control,
    pub dependence: Dependence,
    pub source: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Control {
    Familywise,
    FalseDiscovery,
    /// One p-value, for the disjunction of the hypotheses.
    Combined,
}

/// What a procedure requires of the p-values' joint distribution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dependence {
    Any,
    Positive,
    Independent,
}
