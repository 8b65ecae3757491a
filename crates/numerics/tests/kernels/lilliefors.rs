//! Lilliefors' p-value, which is a fit and so matches no table exactly.

use statproof_numerics::Error;
use statproof_numerics::hypothesis::lilliefors;
use statproof_numerics::random::{Distribution, Stream};

#[test]
fn the_statistic_is_that_of_statsmodels_and_the_p_value_is_near_its_table() {
    // The last two are statsmodels' `lilliefors(np.arange(1.0, n + 1) ** power)`.
    let cases = [
        (4, 1, 0.1507323208483, 0.9799),
        (7, 2, 0.1616294586841, 0.8369),
        (10, 1, 0.09551932898156, 0.9900),
        (20, 1, 0.07656358964458, 0.9900),
        (20, 2, 0.1374567350918, 0.4117),
        (30, 1, 0.06984922181029, 0.9648),
        (50, 1, 0.06491287002293, 0.8595),
        (75, 1, 0.0623085340868, 0.7300),
        (100, 1, 0.06103676160517, 0.4782),
        (150, 1, 0.05976494745738, 0.2711),
        (600, 1, 0.05784653199179, 0.0010),
    ];
    for (n, power, statistic, table) in cases {
        let found = lilliefors(&(1..=n).map(|i| f64::from(i).powi(power)).collect::<Vec<_>>()).unwrap();
        assert!((found.statistic / statistic - 1.0).abs() < 1e-9, "{n}: {found:?}");
        assert!((found.p_value - table).abs() < if found.p_value <= 0.1 { 0.06 } else { 0.1 }, "{n}: {found:?}");
    }
}

#[test]
fn p_values_of_normal_samples_are_near_uniform() {
    const SAMPLES: usize = 4000;
    let mut stream = Stream::new(1);
    for n in [10, 40, 150] {
        let mut sample = vec![0.0; n];
        let mut p_value = || {
            Distribution::normal(3.0, 2.0).unwrap().fill(&mut stream, &mut sample);
            lilliefors(&sample).unwrap().p_value
        };
        let p_values: Vec<f64> = (0..SAMPLES).map(|_| p_value()).collect();
        for level in [0.01, 0.05, 0.2, 0.5, 0.8] {
            let rate = p_values.iter().filter(|&&p| p <= level).count() as f64 / SAMPLES as f64;
            let error = (level * (1.0 - level) / SAMPLES as f64).sqrt();
            assert!((rate - level).abs() < 4.0 * error, "{n} values: {rate} at {level}");
        }
    }
}

#[test]
fn three_values_are_too_few() {
    assert!(matches!(lilliefors(&[1.0, 2.0, 4.0]), Err(Error::TooShort { needed: 4, .. })));
}
