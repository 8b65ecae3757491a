//! NumPy, the methods of its arrays, and the parts of SciPy that are no tests.

use statproof_core::{Operator, SequenceKind, UnaryOperator};

use super::{paths, row};
use crate::Operation::*;
use crate::{Math as M, Row, Summary as S};

pub(super) static ROWS: &[Row] = &[
    row(Least, "a", &["numpy.min", "numpy.amin", "numpy.nanmin", "method.min"]),
    row(Greatest, "a", &["numpy.max", "numpy.amax", "method.max"]),
    row(LeastOfEach, "x1, x2", &["numpy.minimum"]),
    row(GreatestOfEach, "x1, x2", &["numpy.maximum"]),
    row(Clip, "a, a_min, a_max", &["numpy.clip"]),
    row(Clip, "a, min=None, max=None", &["numpy.clip", "method.clip"]),
    row(Clip, "self, lower=None, upper=None", &["method.clip"]),
    row(Where, "condition, x, y", &["numpy.where"]),
    row(Sum, "a", &["numpy.sum", "method.sum"]),
    row(Product, "a", &["numpy.prod", "method.prod"]),
    row(Any, "a", &["numpy.any", "method.any"]),
    row(All, "a", &["numpy.all", "method.all"]),
    row(Length, "a", &["numpy.size", "attribute.size"]),
    row(Absolute, "x", &["numpy.abs", "numpy.absolute", "numpy.fabs", "method.abs"]),
    row(Round, "a, decimals=0", &["numpy.round", "numpy.around", "numpy.round_", "method.round"]),
    row(Floor, "x", &["numpy.floor"]),
    row(Ceiling, "x", &["numpy.ceil"]),
    row(Truncate, "x", &["numpy.trunc"]),
    row(ToReal, "x", &["numpy.float64"]),
    row(Binary(Operator::Add), "x1, x2", &["numpy.add"]),
    row(Binary(Operator::Subtract), "x1, x2", &["numpy.subtract"]),
    row(Binary(Operator::Multiply), "x1, x2", &["numpy.multiply"]),
    row(Binary(Operator::Divide), "x1, x2", &["numpy.divide", "numpy.true_divide"]),
    row(Binary(Operator::Power), "x1, x2", &["numpy.power"]),
    row(Binary(Operator::Less), "x1, x2", &["numpy.less", "method.lt"]),
    row(Binary(Operator::LessEqual), "x1, x2", &["numpy.less_equal", "method.le"]),
    row(Binary(Operator::Greater), "x1, x2", &["numpy.greater", "method.gt"]),
    row(Binary(Operator::GreaterEqual), "x1, x2", &["numpy.greater_equal", "method.ge"]),
    row(Binary(Operator::Equal), "self, other", &["method.eq"]),
    row(Binary(Operator::NotEqual), "self, other", &["method.ne"]),
    row(Binary(Operator::Both), "x1, x2", &["numpy.logical_and"]),
    row(Binary(Operator::Either), "x1, x2", &["numpy.logical_or"]),
    row(Unary(UnaryOperator::Invert), "x", &["numpy.logical_not"]),
    row(Math(M::Sqrt), "x", &["numpy.sqrt"]),
    row(Math(M::Exp), "x", &["numpy.exp"]),
    row(Math(M::Log), "x", &["numpy.log"]),
    row(Math(M::Log10), "x", &["numpy.log10"]),
    row(Math(M::Log2), "x", &["numpy.log2"]),
    row(Math(M::Log1p), "x", &["numpy.log1p"]),
    row(Summary(S::Mean), "a", &["numpy.mean", "numpy.average", "method.mean"]),
    row(Summary(S::Median), "a", &["numpy.median", "method.median"]),
    // The methods `var` and `std` are not here: NumPy divides by n and pandas by n - 1.
    row(Summary(S::Variance(0)), "a", &["numpy.var"]),
    row(Summary(S::StandardDeviation(0)), "a", &["numpy.std"]),
    row(IsMissing, "x", &["numpy.isnan", "pandas.isna", "pandas.isnull", "method.isna", "method.isnull"]),
    row(Collect(SequenceKind::Array), "object", &["numpy.array", "numpy.copy"]),
    row(Collect(SequenceKind::List), "self", &["method.tolist", "method.to_list"]),
    row(View, "a", &["numpy.asarray", "numpy.asanyarray", "method.to_numpy", "attribute.values"]),
    row(Join, "arrays", &["numpy.concatenate", "numpy.hstack"]),
    row(ArgSort, "a", &["numpy.argsort", "method.argsort"]),
    row(ArgLeast, "a", &["numpy.argmin", "numpy.nanargmin", "method.argmin"]),
    row(ArgGreatest, "a", &["numpy.argmax", "numpy.nanargmax", "method.argmax"]),
    row(
        Mutate,
        "self, *arguments, **options",
        paths!("numpy.random": shuffle, "numpy": put putmask place copyto fill_diagonal, "method": shuffle fill resize),
    ),
    row(
        Pure,
        "a, axis=None, *, dtype=None, ddof=None, keepdims=False, weights=None, skipna=True, numeric_only=False",
        paths!(
            "numpy": min max amin amax nanmin nanmax sum nansum prod any all mean nanmean average median nanmedian var
                nanvar std nanstd ptp argmin argmax argsort sort cumsum cumprod count_nonzero flip squeeze,
            "numpy.minimum": accumulate,
            "method": min max sum any all mean median var std sem cumsum cumprod argmin argmax skew kurt kurtosis
        ),
    ),
    row(
        Pure,
        "a, q, axis=None, *, method=None, interpolation=None, keepdims=False",
        paths!("numpy": percentile quantile nanpercentile nanquantile, "method": quantile),
    ),
    row(
        Pure,
        "x",
        paths!(
            "numpy": sign square expm1 sin cos tan tanh arcsin arctanh isfinite isinf where nonzero flatnonzero argwhere
                ravel shape ndim vstack column_stack nan_to_num atleast_1d float32 int32 int64,
            "scipy.special": erf erfc ndtr ndtri betainc stdtr chdtrc,
            "method": flatten ravel item nonzero,
            "attribute": shape ndim dtype
        ),
    ),
    row(
        Pure,
        "a, b",
        paths!("numpy": dot outer array_equal isin in1d setdiff1d intersect1d union1d, "method": dot, "scipy.special": binom),
    ),
    row(Pure, "arrays, axis=0", paths!("numpy": concatenate stack)),
    row(
        Pure,
        "*arguments, **options",
        paths!(
            "numpy": array asarray zeros ones empty full zeros_like ones_like empty_like full_like eye arange linspace
                logspace unique reshape transpose repeat tile append delete insert diff corrcoef cov histogram bincount
                digitize interp polyfit polyval isclose allclose searchsorted split array_split triu_indices
                tril_indices triu tril diag meshgrid select,
            "method": reshape transpose astype,
            "scipy.stats": describe sem zscore skew kurtosis iqr mode rankdata gmean hmean trim_mean variation entropy
                median_abs_deviation boxcox gaussian_kde norm t f chi2 binom poisson expon uniform beta gamma,
            "scipy.special": comb factorial,
            "method": cdf sf ppf isf pdf pmf logpdf,
            "scipy.stats.norm": cdf sf ppf isf pdf interval fit,
            "scipy.stats.t": cdf sf ppf isf pdf interval,
            "scipy.stats.f": cdf sf ppf isf pdf,
            "scipy.stats.chi2": cdf sf ppf isf pdf,
            "scipy.stats.binom": cdf sf ppf isf pmf,
            "scipy.stats.poisson": cdf sf ppf isf pmf,
            "scipy.stats.hypergeom": cdf sf ppf isf pmf
        ),
    ),
    row(
        Random,
        "*arguments, **options",
        paths!(
            "numpy.random": default_rng RandomState seed rand randn randint random random_sample normal standard_normal
                uniform binomial poisson exponential gamma beta lognormal chisquare standard_t multinomial
                multivariate_normal choice permutation,
            "scipy.stats.norm": rvs,
            "scipy.stats.t": rvs,
            "scipy.stats.uniform": rvs,
            "scipy.stats.expon": rvs,
            "scipy.stats.binom": rvs,
            "scipy.stats.bernoulli": rvs,
            "scipy.stats.poisson": rvs,
            "method": rvs normal uniform binomial poisson exponential beta lognormal chisquare standard_t multinomial
                multivariate_normal integers randint randn rand choice permutation
        ),
    ),
    // A generator's methods of these names can write into `out`.
    row(Random, "self, size=None", paths!("method": random standard_normal standard_exponential)),
];
