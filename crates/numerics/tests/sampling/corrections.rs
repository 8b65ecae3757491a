use statproof_numerics::correction::{Method, adjust, adjust_within};
use statproof_numerics::random::Stream;

use crate::{assert_close, assert_refused, golden, numbers};

#[test]
fn agree_with_statsmodels_and_r() {
    for case in golden("corrections") {
        println!("{case}");
        let method = Method::ALL.into_iter().find(|method| case["method"] == format!("{method:?}")).unwrap();
        let found = adjust_within(method, &numbers(&case["p"]), case["size"].as_u64().unwrap() as usize).unwrap();
        let expected = numbers(&case["adjusted"]);
        assert_eq!(found.len(), expected.len());
        found.iter().zip(expected).for_each(|(&found, expected)| assert_close(found, expected, 1e-13));
    }
}

#[test]
fn hommel_is_the_closure_of_simes() {
    let mut stream = Stream::new(1);
    for round in 0..300 {
        let size = 1 + round % 8;
        let mut p: Vec<f64> = (0..size).map(|_| (stream.uniform().powi(3) * 50.0).round() / 100.0).collect();
        p.sort_by(f64::total_cmp);
        let simes = |subset: u32| {
            let members = (0..size).filter(|index| subset >> index & 1 == 1);
            members
                .zip(1..)
                .map(|(index, rank)| p[index] * subset.count_ones() as f64 / rank as f64)
                .fold(1.0, f64::min)
        };
        for (index, found) in adjust(Method::Hommel, &p).unwrap().into_iter().enumerate() {
            let holding = (1..1 << size).filter(|subset| subset >> index & 1 == 1);
            assert_close(found, holding.map(simes).fold(0.0, f64::max), 1e-14);
        }
    }
}

#[test]
fn refuse_what_is_not_a_family_of_p_values() {
    for method in Method::ALL {
        assert_refused(adjust(method, &[]), "empty");
        assert_refused(adjust(method, &[0.1, f64::NAN]), "NaN at index 1");
        assert_refused(adjust(method, &[1.5]), "from 0 to 1");
        assert_refused(adjust(method, &[-0.1]), "from 0 to 1");
        assert_refused(adjust_within(method, &[0.1, 0.2], 1), "at least the number of p-values");
        assert_refused(adjust_within(method, &[0.1], usize::MAX), "past the limit");
    }
}
