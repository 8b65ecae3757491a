//! For each of StatWhy's commands: a program that verifies, and the same without each of its preconditions.

use rayon::prelude::*;
use statproof_catalogue::statwhy::COMMANDS;

use crate::project::{Project, items};

const DECLARATIONS: &str = r#"
  let function a = UnknownD "a"
  let function b = UnknownD "b"
  let function c = UnknownD "c"
  let function standard = NormalD (Const 0.0) (Const 1.0)
  let function coin = CategoricalD (Cons (Param "heads") Nil)
  let function rows = CategoricalD (Cons (Param "r1") (Cons (Param "r2") Nil))
  let function columns = CategoricalD (Cons (Param "c1") (Cons (Param "c2") Nil))
"#;

/// A call, the hypothesis of its first p-value, and its preconditions with `;` between them.
/// `|=` is short for `(World !st interp) |=`, and `l <> r` for both tails being possible.
struct Study {
    call: &'static str,
    hypothesis: String,
    requires: String,
}

fn study(call: &'static str, hypothesis: &str, requires: &[&str]) -> Study {
    Study { call, hypothesis: hypothesis.into(), requires: requires.join("; ") }
}

const ONE: &str = "sampled x a; x.scale = Interval";
const TWO: &str = "sampled x a; sampled y b; x.scale = Interval; y.scale = Interval";
const RANKED: &str = "sampled x a; sampled y b; x.scale = Ordinal; y.scale = Ordinal";
const APART: &str = "independent x y";
const NORMAL: &str = "|= is_normal a; |= is_normal b";
const CONTINUOUS: &str = "|= is_continuous a; |= is_continuous b";
const UNKNOWN: &str = "|= Not (check_variance a); |= Not (check_variance b)";
const POOLED: &str = "|= eq_variance a b";
const MEANS: &str = "mean a <> mean b";
const DIFFER: &str = "|= Possible (a $!=^ b)";
const ABNORMAL: &str = "|= Possible (Not (is_normal a))";
const COUNTS: &str = "sampled x rows; x.scale = Unspecified; length x.data = 2; for_all (fun n -> n >= 5) x.data; \
    is_prob_dist (Cons (Param \"r1\") (Cons (Param \"r2\") Nil)) (World !st interp); \
    0.25 *. from_int (sum x.data) >=. 5.0; \
    Real (Param \"r1\") <> const_term 0.25; Real (Param \"r2\") <> const_term 0.75";
const CELLS: &str = "(Real (Param \"r1\") $!= const_term 0.25) $|| (Real (Param \"r2\") $!= const_term 0.75)";
const TABLE: &str = "sampled2 x rows columns; x.scale = Unspecified; is_matrix x.data; \
    is_prob_dist (Cons (Param \"r1\") (Cons (Param \"r2\") Nil)) (World !st interp); \
    is_prob_dist (Cons (Param \"c1\") (Cons (Param \"c2\") Nil)) (World !st interp); \
    |= Possible (Not (independent_dist rows columns))";

#[rustfmt::skip]
fn studies() -> Vec<Study> {
    let (means, differ, abnormal) = ("mean a $!= mean b", "a $!=^ b", "Not (is_normal a)");
    let (variances, dependent) = ("var a $!= var b", "Not (independent_dist rows columns)");
    let against = "mean b <> mean a";
    vec![
        study("exec_ttest_1samp a 2.0 x Two", "mean a $!= const_term 2.0",
            &[ONE, "|= is_normal a; |= Not (check_variance a); mean a <> const_term 2.0"]),
        study("exec_ttest_ind_eq a b x y Two", means,
            &[TWO, APART, NORMAL, POOLED, "|= Not (check_variance a)", MEANS]),
        study("exec_ttest_ind_neq a b x y Two", means, &[TWO, APART, NORMAL, UNKNOWN, "|= Not (eq_variance a b)", MEANS]),
        study("exec_ttest_paired a b x y Up", "mean a $> mean b",
            &[TWO, "paired x y", NORMAL, "|= Possible (mean a $> mean b); |= Not (Possible (mean a $< mean b))"]),
        study("exec_ftest a b x y Low", "var a $< var b", &[TWO, APART, NORMAL, "|= Not (check_variance a)",
            "|= Possible (var a $< var b); |= Not (Possible (var a $> var b))"]),
        study("exec_wilcoxon a b x y Two", means, &[TWO, "paired x y", MEANS]),
        study("exec_mannwhitneyu a b x y", differ, &[RANKED, APART, DIFFER]),
        study("exec_ranksums a b x y", "(a $>^ b) $|| (a $<^ b)",
            &[RANKED, APART, CONTINUOUS, "|= Possible (a $>^ b); |= Possible (a $<^ b)"]),
        study("exec_median_test a b x y", "med a $!= med b",
            &[RANKED, APART, "|= Possible (med a $<= med b); |= Possible (med a $>= med b)"]),
        study("exec_bws_test a b x y", differ, &[TWO, APART, "|= Possible (a $<=^ b); |= Possible (a $>=^ b)"]),
        study("exec_ks_1samp a standard x", "a $!=^ standard", &[ONE, "|= is_continuous a; |= Possible (a $!=^ standard)"]),
        study("exec_ks_2samp a b x y", differ, &[TWO, APART, CONTINUOUS, DIFFER]),
        study("exec_cramervonmises a standard x", "a $!=^ standard", &[ONE, "|= Possible (a $!=^ standard)"]),
        study("exec_cramervonmises_2samp a b x y", differ, &[TWO, APART, CONTINUOUS, DIFFER]),
        study("exec_epps_singleton_2samp a b x y", differ, &[TWO, APART, DIFFER, "length x.data >= 25; length y.data >= 25"]),
        study("exec_anderson a x Logistic", "Not (is_logistic a)", &[ONE, "|= is_continuous a; |= Possible (Not (is_logistic a))"]),
        study("exec_anderson_ksamp (Cons a (Cons b Nil)) (Cons x (Cons y Nil))", differ, &[TWO, APART, CONTINUOUS, DIFFER]),
        study("exec_jacque_bera_test a x", abnormal, &[ONE, ABNORMAL, "length x.data >= 2000"]),
        study("exec_shapiro_wilk_test a x", abnormal, &[ONE, ABNORMAL, "length x.data >= 5000"]),
        study("exec_normaltest a x", abnormal, &[ONE, ABNORMAL, "length x.data >= 8"]),
        study("exec_skewtest a x", "skew a $!= const_term 0.0", &[ONE, "skew a <> const_term 0.0"]),
        study("exec_kurtosistest a x", "kurtosis a $!= const_term 0.0", &[ONE, "kurtosis a <> const_term 0.0"]),
        study("exec_quantile_test a 0.9 7.0 x Two", "quantile a 0.9 $!= const_term 7.0", &[ONE, "quantile a 0.9 <> const_term 7.0"]),
        study("exec_binom_test coin (fun n -> n = 1) 0.5 x Two", "bernoullip coin $!= const_term 0.5",
            &["x.scale = Nominal; bernoullip coin <> const_term 0.5"]),
        study("exec_chisquare_test rows (Cons 0.25 (Cons 0.75 Nil)) x", CELLS, &[COUNTS]),
        study("exec_power_divergence rows (Cons 0.25 (Cons 0.75 Nil)) x None", CELLS, &[COUNTS]),
        study("exec_fisher_exact rows columns x", dependent, &[TABLE]),
        study("exec_chi2_contingency rows columns x false", dependent, &[TABLE, "for_all (for_all (fun n -> n >= 5)) x.data"]),
        study("exec_oneway_ANOVA (Cons a (Cons b Nil)) (Cons x (Cons y Nil))", means, &[TWO, APART, NORMAL, POOLED, MEANS]),
        study("exec_alexandergovern (Cons a (Cons b Nil)) (Cons x (Cons y Nil))", means, &[TWO, APART, NORMAL, MEANS]),
        study("exec_kruskal (Cons a (Cons b Nil)) (Cons x (Cons y Nil))", "med a $!= med b", &[RANKED, APART, "med a <> med b"]),
        study("exec_bartlett (Cons a (Cons b Nil)) (Cons x (Cons y Nil))", variances, &[TWO, APART, NORMAL, "var a <> var b"]),
        study("exec_levene (Cons a (Cons b Nil)) (Cons x (Cons y Nil))", variances, &[TWO, APART, "var a <> var b"]),
        study("exec_fligner (Cons a (Cons b Nil)) (Cons x (Cons y Nil))", variances, &[TWO, APART, "var a <> var b"]),
        study("exec_tukey_hsd (Cons a (Cons b Nil)) (Cons x (Cons y Nil))", means, &[TWO, APART, NORMAL, POOLED, MEANS]),
        study("exec_steel_dwass (Cons a (Cons b Nil)) (Cons x (Cons y Nil))", means, &[RANKED, POOLED, MEANS]),
        study("exec_dunnett (Cons a Nil) b (Cons x Nil) y Two", "mean b $!= mean a", &[TWO, NORMAL, "|= eq_variance b a", against]),
        study("exec_steel (Cons a Nil) b (Cons x Nil) y Two", "mean b $!= mean a", &[RANKED, "|= eq_variance b a", against]),
        study("exec_williams (Cons a Nil) b (Cons x Nil) y Low", "mean b $< mean a",
            &[TWO, NORMAL, "|= eq_variance b a; |= Possible (mean b $< mean a); |= Not (Possible (mean b $> mean a))"]),
    ]
}

/// Upstream's requirements for Friedman's test contradict each other, so it is checked under the calibrated rules.
fn friedman() -> Study {
    let call = "exec_friedmanchisquare (Cons a (Cons b (Cons c Nil))) (Cons x (Cons y (Cons z Nil)))";
    let design = "sampled x a; sampled y b; sampled z c; repeated_sample (Cons x (Cons y (Cons z Nil)))";
    let possible = "|= Possible (a $!=^ b); |= Possible (a $!=^ c); |= Possible (b $!=^ c)";
    study(call, "(a $!=^ b) $|| (a $!=^ c) $|| (b $!=^ c)", &[design, possible])
}

impl Study {
    fn command(&self) -> &str {
        self.call.split(' ').next().unwrap()
    }

    fn preconditions(&self) -> Vec<String> {
        let expand = |text: &str| match text.split_once(" <> ") {
            Some((left, right)) => ["$<", "$>"].map(|side| format!("|= Possible ({left} {side} {right})")).into(),
            None => vec![text.to_owned()],
        };
        self.requires.split("; ").flat_map(expand).map(|text| text.replace("|=", "(World !st interp) |=")).collect()
    }

    /// A function that lacks the precondition with this number, if there is one.
    fn function(&self, dropped: usize) -> String {
        let kept = self.preconditions().into_iter().enumerate().filter(|(at, _)| *at != dropped);
        let requires: String = kept.map(|(_, text)| format!("    requires {{ {text} }}\n")).collect();
        let is_array = ["tukey", "steel", "dunnett", "williams"].iter().any(|name| self.call.contains(name));
        let p = if is_array { "result[0]" } else { "result" };
        let ensures = format!("(World !st interp) |= StatB (Leq {p}) ({})", self.hypothesis);
        format!(
            "  let without{dropped} x y z\n    requires {{ is_empty !st }}\n{requires}    ensures {{ {ensures} }}\n  = {}\n",
            self.call
        )
    }

    fn failures(&self, calculus: &str) -> Vec<String> {
        let preconditions = self.preconditions();
        let functions: String = (0..=preconditions.len()).map(|dropped| self.function(dropped)).collect();
        let project = Project::new(&[("study.mlw", &format!("module Study{DECLARATIONS}{functions}end\n"))]);
        let report = project.run(&format!("check --calculus {calculus} --solver none --format json study.mlw")).json();
        let units = items(&report["files"][0]["units"]);
        assert_eq!(units.len(), preconditions.len() + 1, "{}: {report}", self.command());
        let failure = |(at, unit): (usize, &serde_json::Value)| {
            let errors: Vec<_> = items(&unit["findings"]).iter().filter(|found| found["severity"] != "note").collect();
            let is_right = match preconditions.get(at) {
                Some(text) => {
                    unit["verdict"] == "refuted"
                        && errors.iter().any(|error| error["fix"].as_str().is_some_and(|fix| fix.contains(text)))
                }
                None => unit["verdict"] == "verified",
            };
            let said: Vec<_> = errors.iter().map(|error| format!("{} ({})", error["message"], error["fix"])).collect();
            (!is_right).then(|| {
                format!("{} without {:?}: {} {said:?}", self.command(), preconditions.get(at), unit["verdict"])
            })
        };
        units.iter().enumerate().filter_map(failure).collect()
    }
}

#[test]
fn each_precondition_of_each_command_is_needed_and_named() {
    let mut all: Vec<_> = studies().into_iter().map(|study| (study, "statwhy")).collect();
    all.push((friedman(), "calibrated"));
    for command in COMMANDS {
        assert!(all.iter().any(|(study, _)| study.command() == command.name), "no study of {}", command.name);
    }
    let failures: Vec<_> = all.par_iter().flat_map(|(study, calculus)| study.failures(calculus)).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
