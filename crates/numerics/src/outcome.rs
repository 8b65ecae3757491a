//! The options that tests share, and the one shape of their results.

/// The side on which a test looks for evidence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Alternative {
    /// Either side.
    #[default]
    TwoSided,
    /// The first sample's parameter is below the second's, or below the null value.
    Less,
    /// The first sample's parameter is above the second's, or above the null value.
    Greater,
}

impl Alternative {
    /// The alternative with the two samples exchanged.
    pub fn reversed(self) -> Self {
        match self {
            Self::TwoSided => Self::TwoSided,
            Self::Less => Self::Greater,
            Self::Greater => Self::Less,
        }
    }

    /// The tail on this side, or twice the smaller tail.
    pub(crate) fn select(self, lower: impl FnOnce() -> f64, upper: impl FnOnce() -> f64) -> f64 {
        match self {
            Self::TwoSided => 2.0 * lower().min(upper()),
            Self::Less => lower(),
            Self::Greater => upper(),
        }
        .clamp(0.0, 1.0)
    }

    /// A statistic that is symmetric about zero, turned so that larger is more extreme.
    pub fn orient(self, statistic: f64) -> f64 {
        match self {
            Self::TwoSided => statistic.abs(),
            Self::Less => -statistic,
            Self::Greater => statistic,
        }
    }

    /// The number of tails over which an error rate is spread.
    pub(crate) fn tails(self) -> f64 {
        if self == Self::TwoSided { 2.0 } else { 1.0 }
    }
}

/// When a test uses its exact null distribution: every bound must hold. Each library's `auto` rule is one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExactWhen {
    /// The most values in the smaller sample.
    pub smaller: usize,
    /// The most values in the larger sample.
    pub larger: usize,
    /// The largest product of the two sample sizes.
    pub product: usize,
    /// The most values in the larger sample if there are ties or zero differences.
    pub larger_with_ties: usize,
    /// Whether the exact distribution is conditional on the ties. If not, that of untied data is used.
    pub given_ties: bool,
}

impl ExactWhen {
    /// Always exact, conditional on the ties.
    pub const ALWAYS: Self = Self::up_to(usize::MAX);
    /// Always exact as if there were no ties: scipy's `method="exact"`.
    pub const ALWAYS_IGNORING_TIES: Self = Self { given_ties: false, ..Self::ALWAYS };
    /// Always asymptotic.
    pub const NEVER: Self = Self::up_to(0);

    /// Exact for samples of at most `size` values, conditional on the ties.
    pub const fn up_to(size: usize) -> Self {
        Self { smaller: size, larger: size, product: usize::MAX, larger_with_ties: size, given_ties: true }
    }

    /// Exact for samples of at most `size` values without ties.
    pub const fn untied_up_to(size: usize) -> Self {
        Self { larger_with_ties: 0, ..Self::up_to(size) }
    }

    pub(crate) fn applies(self, m: usize, n: usize, tied: bool) -> bool {
        m.min(n) <= self.smaller
            && m.max(n) <= self.larger
            && m.saturating_mul(n) <= self.product
            && (!tied || m.max(n) <= self.larger_with_ties)
    }
}

/// The degrees of freedom of a null distribution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Df {
    /// It has none.
    None,
    /// Those of a t or chi-square distribution.
    One(f64),
    /// The numerator's and the denominator's.
    Two(f64, f64),
}

/// Where a p-value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// The tail of a continuous reference distribution, which for rank and count tests is an approximation.
    Continuous,
    /// The exact null distribution for this sample size.
    Exact,
    /// Seeded random permutations.
    MonteCarlo,
    /// The statistic is beyond the published table, so the true p-value is smaller.
    AtMost,
    /// The statistic is short of the published table, so the true p-value is larger.
    AtLeast,
}

/// What every test returns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TestResult {
    /// The test's statistic.
    pub statistic: f64,
    /// In [0, 1], never NaN.
    pub p_value: f64,
    /// The degrees of freedom.
    pub df: Df,
    /// The number of observations in all samples; pairs and blocks count once.
    pub n: usize,
    /// Where the p-value comes from.
    pub basis: Basis,
}

impl TestResult {
    pub(crate) fn new(statistic: f64, p_value: f64, n: usize, basis: Basis) -> Self {
        Self { statistic, p_value: p_value.clamp(0.0, 1.0), df: Df::None, n, basis }
    }
}

/// One comparison of a family, between the groups at two indices.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    /// The group whose excess over `second` is measured.
    pub first: usize,
    /// The other group; 0 for a control.
    pub second: usize,
    /// The difference of means or of mean ranks, `first` minus `second`.
    pub difference: f64,
    /// The test of that difference.
    pub result: TestResult,
}

/// A confidence interval. A one-sided interval ends at the edge of the parameter's range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// An estimate or effect size with its confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The point estimate.
    pub value: f64,
    /// Its interval.
    pub interval: Interval,
}

impl Estimate {
    /// The image under an increasing function.
    pub(crate) fn map(self, increasing: impl Fn(f64) -> f64) -> Self {
        let [value, low, high] = [self.value, self.interval.low, self.interval.high].map(increasing);
        Self { value, interval: Interval { low, high } }
    }
}

/// The interval to compute.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Confidence {
    level: f64,
    alternative: Alternative,
}

impl Confidence {
    /// An interval of coverage `level` that matches a test of `alternative`.
    pub fn new(level: f64, alternative: Alternative) -> crate::Result<Self> {
        crate::Error::check_level("the confidence level", level)?;
        Ok(Self { level, alternative })
    }

    /// The probability of missing the parameter.
    pub(crate) fn alpha(self) -> f64 {
        1.0 - self.level
    }

    /// The probability of missing the parameter at each finite end.
    pub(crate) fn tail(self) -> f64 {
        self.alpha() / self.alternative.tails()
    }

    /// Computes the ends that the alternative needs; the others come from `range`.
    pub(crate) fn estimate(
        self,
        value: f64,
        range: (f64, f64),
        low: impl FnOnce() -> f64,
        high: impl FnOnce() -> f64,
    ) -> Estimate {
        let low = if self.alternative == Alternative::Less { range.0 } else { low() };
        let high = if self.alternative == Alternative::Greater { range.1 } else { high() };
        Estimate { value, interval: Interval { low, high } }
    }

    /// The interval `value ± margin` on the real line.
    pub(crate) fn around(self, value: f64, margin: f64) -> Estimate {
        self.estimate(value, REAL_LINE, || value - margin, || value + margin)
    }
}

pub(crate) const REAL_LINE: (f64, f64) = (f64::NEG_INFINITY, f64::INFINITY);
