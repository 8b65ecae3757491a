//! `Number` against plain big rationals, on both sides of each boundary of its small form.

use dashu_ratio::RBig;
use statproof_core::Number;

const NUMERATORS: [i64; 12] = [0, 1, -1, 6, -35, 1 << 32, (1 << 53) + 1, -(1 << 40), i64::MAX, i64::MIN, -i64::MAX, 20];
const DENOMINATORS: [u64; 8] = [1, 2, 15, 20, u32::MAX as u64, 1 << 32, 1 << 63, u64::MAX];

fn values() -> Vec<(Number, RBig)> {
    let both = |above: i64, below: u64| (Number::ratio(above, below), RBig::from_parts(above.into(), below.into()));
    NUMERATORS.iter().flat_map(|&above| DENOMINATORS.map(|below| both(above, below))).collect()
}

/// Equality is by form, so this also shows that each value has only one.
#[track_caller]
fn assert_same(actual: Number, expected: &RBig) {
    let [above, below] = [expected.numerator().to_string(), expected.denominator().to_string()];
    assert_eq!([actual.numerator().to_string(), actual.denominator().to_string()], [above.clone(), below.clone()]);
    assert_eq!(actual, &Number::parse(&above).unwrap() * &Number::parse(&below).unwrap().inverse().unwrap());
}

#[test]
fn arithmetic_and_order_are_exact() {
    let values = values();
    for ((a, x), (b, y)) in values.iter().flat_map(|a| values.iter().map(move |b| (a, b))) {
        assert_same(a + b, &(x + y));
        assert_same(a - b, &(x - y));
        assert_same(a * b, &(x * y));
        assert_eq!((a.cmp(b), a == b), (x.cmp(y), x == y));
    }
}

#[test]
fn functions_of_one_number_are_exact() {
    for (a, x) in values() {
        assert_same(-&a, &-&x);
        assert_same(a.floor(), &x.floor().into());
        assert_same(a.pow(3).unwrap(), &x.pow(3));
        assert_eq!(a.inverse().map(|inverse| &inverse * &a), (!x.is_zero()).then_some(Number::ONE));
        assert_eq!((a.is_negative(), a.is_positive()), (x < RBig::ZERO, x > RBig::ZERO));
        assert_eq!(a.to_f64(), x.to_f64().value());
        assert_eq!(a.to_i64(), i64::try_from(x.numerator()).ok().filter(|_| x.denominator().is_one()));
    }
}
