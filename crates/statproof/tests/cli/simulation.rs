//! `statproof test`. The expected rates are known from theory.

use serde_json::{Value, json};

use crate::project::Project;

const HEAD: &str = "\
from scipy import stats
from statsmodels.stats.multitest import multipletests

#@ population A = Normal(mu_a, var)
#@ population B = Normal(mu_b, var)
#@ population Wide = Normal(mu_w, var_w)
#@ population Any = Unknown()
#@ define apart(a, b) = sampled(a, A) and sampled(b, B) and independent(a, b)

def p(x):
    return stats.ttest_1samp(x, 0).pvalue
";

fn unit(name: &str, source: &str, options: &str) -> Value {
    let outcome = Project::new(&[(name, source)]).run(&format!("test {name} --format json {options}"));
    let unit = outcome.json()["units"]
        .as_array()
        .and_then(|units| units.last().cloned())
        .unwrap_or_else(|| panic!("{outcome:?}"));
    assert_eq!(outcome.status, Some(i32::from(unit["outcome"] == "falsified")), "{outcome:?}");
    unit
}

fn simulated(requires: &str, ensures: &str, result: &str, options: &str) -> Value {
    let source = format!("{HEAD}\n#@ requires {requires}\n#@ ensures {ensures}\ndef f(a, b):\n    return {result}\n");
    unit("s.py", &source, &format!("--function f {options}"))
}

#[track_caller]
fn assert_rate(unit: &Value, outcome: &str, expected: f64) {
    let (rate, studies) = (unit["false_positive_rate"].as_f64(), unit["replications"].as_f64().unwrap_or(1.0));
    let near = |rate: f64| (rate - expected).abs() <= 4.0 * (expected * (1.0 - expected) / studies).sqrt();
    assert!(unit["outcome"] == outcome && rate.is_some_and(near), "expected {outcome} at {expected}: {unit}");
}

#[test]
fn the_best_of_two_errs_at_its_known_rate_on_any_number_of_threads() {
    let run = |options| {
        simulated("sampled(a, A) and sampled(b, A)", "belief(mean(A) != 0, result)", "min(p(a), p(b))", options)
    };
    let unit = run("--replications 40000 --threads 1");
    assert_rate(&unit, "falsified", 0.0975);
    assert_eq!(unit["scenarios"], 1);
    assert_eq!(unit, run("--replications 40000 --threads 3"));
    assert_ne!(unit["false_positive_rate"], run("--replications 40000 --seed 1")["false_positive_rate"]);
    assert_rate(&run("--alpha 0.2"), "falsified", 0.36);
}

#[test]
fn passing_over_studies_changes_no_rate() {
    let welch = "stats.ttest_ind(a, b, equal_var=False, alternative='less').pvalue";
    for result in [
        "min(p(a) / 0.8, 3 * p(b), 1.0)",
        "max(p(a), 0.1 * p(b))",
        "0.2 * p(a) + 0.2 * p(b)",
        &format!("min({welch}, p(a))"),
    ] {
        let run = |result: &str| {
            simulated("apart(a, b)", "belief(mean(A) != 0 or mean(B) != 0, result)", result, "--replications 6000")
        };
        // No formula follows `abs`, so every study of the second is interpreted.
        assert_eq!(run(result), run(&format!("abs({result})")));
    }
}

#[test]
fn five_peeks_err_at_their_known_rate() {
    let peeks = "min(p(a[:n]) for n in (20, 40, 60, 80, 100))";
    let unit = simulated("sampled(a, A) and len(a) == 100", "belief(mean(A) != 0, result)", peeks, "");
    assert_rate(&unit, "falsified", 0.142);
}

#[test]
fn a_conjunction_is_tried_with_one_part_false() {
    let run = |result| simulated("apart(a, b)", "belief(mean(A) != 0 and mean(B) != 0, result)", result, "");
    assert_rate(&run("min(p(a), p(b))"), "falsified", 1.0);
    assert_rate(&run("max(p(a), p(b))"), "passed", 0.05);
}

#[test]
fn what_the_assumptions_leave_open_is_searched() {
    let scenario = |requires: &str, ensures: &str, result: &str| {
        let unit = simulated(requires, ensures, result, "--replications 3000");
        unit["scenario"].as_str().filter(|_| unit["outcome"] == "falsified").unwrap_or_default().to_string()
    };
    let (wide, differ) =
        ("sampled(a, A) and sampled(b, Wide) and independent(a, b)", "belief(mean(A) != mean(Wide), result)");
    assert!(scenario(wide, differ, "stats.ttest_ind(a, b).pvalue").contains("unequal variances"));
    assert_eq!(scenario(wide, differ, "stats.ttest_ind(a, b, equal_var=False).pvalue"), "");
    assert_eq!(
        scenario(&format!("{wide} and known(variance(A) == variance(Wide))"), differ, "stats.ttest_ind(a, b).pvalue"),
        ""
    );
    assert!(scenario("sampled(a, Any)", "belief(mean(Any) != 0, result)", "p(a)").contains("skewed"));
    assert!(
        scenario(
            "sampled(a, A)",
            "belief(mean(A) > 0.01, result)",
            "stats.ttest_1samp(a, 0, alternative='greater')[1]"
        )
        .contains("small variances")
    );
    let combined = "stats.combine_pvalues([p(a), p(b)]).pvalue";
    assert!(
        scenario("sampled(a, A) and sampled(b, A)", "belief(mean(A) != 0, result)", combined).contains("dependence")
    );
}

#[test]
fn families_and_stated_levels_have_their_own_rates() {
    let hypotheses = "[mean(A) != 0, mean(B) != 0]";
    let run = |ensures: &str, result| simulated("apart(a, b)", ensures, result, "--replications 5000");
    assert_rate(&run(&format!("familywise({hypotheses}, result)"), "[p(a), p(b)]"), "falsified", 0.0975);
    assert_rate(
        &run(&format!("fdr({hypotheses}, result)"), "multipletests([p(a), p(b)], method='fdr_bh')[1]"),
        "passed",
        0.05,
    );
    assert_rate(
        &run("belief(mean(A) != 0, result[0]) and belief(mean(B) != 0, result[1])", "[p(a), p(b)]"),
        "passed",
        0.05,
    );
    assert_rate(&run("implies(result, belief(mean(A) != 0, 0.01))", "p(a) < 0.03"), "falsified", 0.03);
    let sound = run("implies(result, belief(mean(A) != 0, 0.1))", "p(a) < 0.1");
    assert_rate(&sound, "passed", 0.1);
    // The power of a two-sided t-test at 0.1, with n = 30 and an effect of 0.5, is 0.848.
    assert!((sound["power"].as_f64().unwrap() - 0.848).abs() < 0.03, "{sound}");
}

#[test]
fn plain_code_is_tried_on_a_made_up_table() {
    let screen = |decide: &str| {
        let source = format!(
            "{HEAD}import pandas as pd\ndf = pd.read_csv('absent.csv')\nsick = df[df.status == 'case']\n\
             print(stats.shapiro(sick.age).pvalue < 0.05)\nps = [p(sick[name]) for name in df.columns[1:]]\nprint({decide})\n"
        );
        unit("s.py", &source, "--replications 600")
    };
    let raw = screen("[q < 0.05 for q in ps]");
    assert_rate(&raw, "falsified", 1.0 - 0.95f64.powi(20));
    assert_eq!(raw["corrected_rate"], screen("[20 * q < 0.05 for q in ps]")["false_positive_rate"]);
    assert_rate(&screen("multipletests(ps, method='holm')[0]"), "passed", 0.049);
    assert_eq!(screen("ps")["outcome"], "skipped");
}

#[test]
fn a_sound_unit_is_not_falsified_on_data_that_miss_its_assumptions() {
    let outcome = |clauses: &str, body: &str| {
        let source = format!("{HEAD}#@ population Y[arm] = Normal(mu[arm], var)\n{clauses}\ndef f(d):\n    {body}\n");
        unit("s.py", &source, "--function f --replications 500")["outcome"].take()
    };
    let belief = "#@ ensures belief(mean(A) != 0, result)";
    assert_eq!(outcome(belief, "x = d * 2 + 1\n    #@ assume sampled(x, A)\n    return p(x)"), "skipped");
    assert_eq!(outcome(belief, "p(d)\n    x = d[d > -0.5]\n    #@ assume sampled(x, A)\n    return p(x)"), "skipped");
    let levels = "#@ requires sampled(d.y, Y, by=d.arm)\n#@ ensures belief(mean(Y['new']) != mean(Y['old']), result)";
    assert_eq!(outcome(levels, "return stats.f_oneway(*[part.y for _, part in d.groupby('arm')]).pvalue"), "passed");
}

#[test]
fn a_sort_that_loses_duplicates_shrinks_to_two_zeros() {
    let python = "#@ ensures len(result) == len(xs)\ndef sort(xs: list[int]):\n    return sorted(set(xs))\n";
    let ocaml = "let rec insert l n = match l with [] -> [n] | x :: r -> if n < x then n :: l else if n = x then l else x :: insert r n\n\
        let rec sort (xs : int list) = match xs with [] -> [] | x :: r -> insert (sort r) x\n\
        (*@ r = sort xs\n ensures List.length r = List.length xs *)\n";
    for seed in 0..4 {
        for (name, source) in [("s.py", python), ("s.ml", ocaml), ("untyped.py", &python.replace(": list[int]", ""))] {
            assert_eq!(
                unit(name, source, &format!("--seed {seed}"))["counterexample"],
                json!({"xs": [0, 0]}),
                "{name}"
            );
        }
    }
}

#[test]
fn properties_respect_requires_and_rounding() {
    let outcome = |source| unit("s.py", source, "")["outcome"].take();
    assert_eq!(
        outcome(
            "#@ requires len(xs) > 2 and xs == sorted(xs)\n#@ ensures result == min(xs)\ndef f(xs: list[int]):\n    return xs[0]\n"
        ),
        "passed"
    );
    assert_eq!(outcome("#@ ensures result == x\ndef f(x: float):\n    return x / 10 * 3 / 0.3\n"), "passed");
    assert_eq!(outcome("#@ ensures result >= 0\ndef f(xs: list[int]):\n    return abs(xs[0])\n"), "falsified");
    assert_eq!(outcome("#@ requires x != x\n#@ ensures False\ndef f(x: int):\n    return x\n"), "skipped");
}

#[test]
fn counts_are_traced_to_their_samples() {
    let run = |p: &str, claim: &str| {
        let source = format!(
            "\
from scipy import stats
from statsmodels.stats.proportion import proportions_ztest

#@ population A = Bernoulli(rate_a)
#@ population B = Bernoulli(rate_b)

def z(a, b):
    return proportions_ztest([a.sum(), b.sum()], [len(a), len(b)])[1]

#@ requires sampled(a, A) and sampled(b, B) and sampled(c, A) and sampled(d, B) and independent(a, b, c, d)
def f(a, b, c, d):
    ps = [{p}]
    #@ claim {claim}
    return ps
"
        );
        unit("s.py", &source, "--function f --replications 2000")
    };
    let named = "familywise([proportion(A) != proportion(B)], ps)";
    for p in ["z(a, b)", "stats.combine_pvalues([z(a, b), z(c, d)]).pvalue"] {
        for claim in ["familywise(ps)", "fdr(ps)"] {
            assert_eq!(run(p, claim)["outcome"], "passed", "{p}");
        }
    }
    assert_eq!(run("z(a, b), z(c, d)", "familywise(ps)")["outcome"], "falsified");
    assert_eq!(run("min(z(a, b), z(c, d))", named)["outcome"], "falsified");
}

#[test]
fn a_plain_script_is_run_around_what_cannot_be() {
    let start = "import numpy as np\nimport vendor\nfrom scipy import stats\nvendor.connect()\n";
    let drawn =
        "a = np.random.normal(5, 1, 30)\nb = np.random.normal(7, 1, 30)\nprint(stats.ttest_ind(a, b).pvalue < 0.05)\n";
    let fetched = "df = vendor.fetch()\nfor y in 'uvwxyz':\n    print(stats.ttest_1samp(df[y], 0).pvalue < 0.05)\nprint(df['u'])\n";
    for (rest, outcome) in
        [(drawn, "passed"), (fetched, "falsified"), ("print(stats.ttest_1samp(vendor.x(), 0))\n", "skipped")]
    {
        let unit = unit("s.py", &format!("{start}{rest}"), "--replications 200");
        assert_eq!(unit["outcome"], outcome, "{unit}");
    }
}

#[test]
fn a_function_is_tested_with_all_that_it_needs_of_the_file() {
    let source = "\
limit = 3
seen = []
def fill():
    seen.append(limit)
def only_in_a_clause(n):
    return n + 3
fill()
#@ define expected(n) = only_in_a_clause(n)
#@ ensures result == expected(n)
def f(n: int, held=seen):
    seen.append(n)
    return sum(held)
";
    assert_eq!(unit("f.py", source, "--function f")["outcome"], "passed");
}

#[test]
fn an_empty_table_takes_its_rows_from_its_first_column() {
    let source = "\
import pandas as pd
#@ ensures result == 1
def f(n: int):
    table = pd.DataFrame()
    table['x'] = [n, n + 1]
    return len(table[table['x'] > n])
";
    assert_eq!(unit("f.py", source, "")["outcome"], "passed");
}
