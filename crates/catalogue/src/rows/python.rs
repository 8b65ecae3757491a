//! Python's built-in functions, its standard library, and the methods of its containers.

use statproof_core::{Operator, SequenceKind, UnaryOperator};

use super::{paths, row};
use crate::Operation::*;
use crate::{Math as M, Row, Summary as S};

pub(super) static ROWS: &[Row] = &[
    row(Least, "*values", &["builtins.min"]),
    row(Greatest, "*values", &["builtins.max"]),
    row(Sum, "items", &["builtins.sum", "math.fsum"]),
    row(Product, "items", &["math.prod"]),
    row(Any, "items", &["builtins.any"]),
    row(All, "items", &["builtins.all"]),
    row(Length, "items", &["builtins.len"]),
    row(Absolute, "x", &["builtins.abs", "math.fabs"]),
    row(Round, "number, ndigits=None", &["builtins.round"]),
    row(Floor, "x", &["math.floor"]),
    row(Ceiling, "x", &["math.ceil"]),
    row(Truncate, "x", &["builtins.int", "math.trunc"]),
    row(ToReal, "x", &["builtins.float"]),
    row(ToBool, "x", &["builtins.bool"]),
    row(ToText, "x", &["builtins.str", "builtins.repr"]),
    row(Binary(Operator::Power), "base, exp", &["builtins.pow", "math.pow", "operator.pow"]),
    row(Binary(Operator::Add), "a, b", &["operator.add"]),
    row(Binary(Operator::Subtract), "a, b", &["operator.sub"]),
    row(Binary(Operator::Multiply), "a, b", &["operator.mul"]),
    row(Binary(Operator::Divide), "a, b", &["operator.truediv"]),
    row(Unary(UnaryOperator::Negate), "a", &["operator.neg"]),
    row(Math(M::Sqrt), "x", &["math.sqrt"]),
    row(Math(M::Exp), "x", &["math.exp"]),
    row(Math(M::Log), "x", &["math.log"]),
    row(Math(M::Log10), "x", &["math.log10"]),
    row(Math(M::Log2), "x", &["math.log2"]),
    row(Math(M::Log1p), "x", &["math.log1p"]),
    row(IsMissing, "x", &["math.isnan"]),
    row(Summary(S::Mean), "data", &["statistics.mean", "statistics.fmean"]),
    row(Summary(S::Median), "data", &["statistics.median"]),
    row(Summary(S::Variance(1)), "data", &["statistics.variance"]),
    row(Summary(S::Variance(0)), "data", &["statistics.pvariance"]),
    row(Summary(S::StandardDeviation(1)), "data", &["statistics.stdev"]),
    row(Summary(S::StandardDeviation(0)), "data", &["statistics.pstdev"]),
    row(Collect(SequenceKind::List), "items=None", &["builtins.list"]),
    row(Collect(SequenceKind::Tuple), "items=None", &["builtins.tuple"]),
    row(Collect(SequenceKind::Set), "items=None", &["builtins.set", "builtins.frozenset"]),
    row(Copy, "x", &["copy.copy", "method.copy"]),
    row(MakeMapping, "*items, **named", &["builtins.dict", "collections.OrderedDict"]),
    row(Range, "start, stop=None, step=None", &["builtins.range"]),
    row(Enumerate, "iterable, start=0", &["builtins.enumerate"]),
    row(Zip, "*iterables", &["builtins.zip"]),
    row(Combinations, "iterable, r", &["itertools.combinations"]),
    row(CartesianProduct, "*iterables", &["itertools.product"]),
    row(Map, "function, *iterables", &["builtins.map"]),
    row(Filter, "function, iterable", &["builtins.filter"]),
    row(Sorted, "iterable, *, key=None, reverse=False", &["builtins.sorted"]),
    row(Reversed, "sequence", &["builtins.reversed"]),
    row(Keys, "self", &["method.keys"]),
    row(Values, "self", &["method.values"]),
    row(Items, "self", &["method.items"]),
    row(Get, "self, key, default=None", &["method.get"]),
    row(Append, "self, item", &["method.append"]),
    row(Extend, "self, items", &["method.extend"]),
    row(
        Mutate,
        "self, *arguments",
        paths!(
            "method": sort reverse insert remove pop popitem clear update setdefault discard appendleft popleft,
            "random": shuffle,
            "builtins": next setattr delattr
        ),
    ),
    row(Exit, "status=None", &["sys.exit", "builtins.exit", "builtins.quit", "os._exit"]),
    row(
        Random,
        "*arguments, **options",
        paths!(
            "random": random uniform gauss normalvariate lognormvariate expovariate betavariate gammavariate randint
                randrange choice choices sample seed
        ),
    ),
    row(
        Pure,
        "*arguments",
        paths!(
            "builtins": sum int round divmod isinstance issubclass hasattr callable id hash ord chr format slice,
            "math": log comb perm factorial gcd lcm erf erfc gamma lgamma sin cos tan tanh atan atanh expm1 hypot
                copysign isfinite isinf,
            "statistics": mode quantiles geometric_mean harmonic_mean correlation covariance,
            "itertools": chain permutations combinations_with_replacement islice repeat pairwise zip_longest,
            "collections": Counter,
            "copy": deepcopy,
            "os.path": join basename dirname splitext exists isfile isdir abspath expanduser,
            "os": listdir getcwd makedirs mkdir,
            "glob": glob,
            "pathlib": Path,
            "time": time perf_counter sleep,
            "re": compile match search findall split escape,
            "method": strip lstrip rstrip lower upper title capitalize startswith endswith split rsplit splitlines
                zfill ljust rjust center isdigit find index count union intersection difference issubset
        ),
    ),
    row(Pure, "*arguments, **options", &["method.format", "math.isclose", "os.makedirs"]),
    row(Pure, "self, items", &["method.join"]),
    row(Pure, "self, old, new=None", &["method.replace"]),
    row(Pure, "*iterables, repeat", &["itertools.product"]),
    row(Pure, "*iterables, strict", &["builtins.zip"]),
    // These only wrap a function; calling what they return is not understood.
    row(Pure, "*arguments, **options", &["functools.partial", "operator.itemgetter", "operator.attrgetter"]),
];
