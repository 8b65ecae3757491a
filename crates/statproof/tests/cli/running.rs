//! `statproof run`.

use serde_json::json;

use crate::project::{Project, items};

const STUDY: &str = "\
from scipy import stats

#@ population A = Normal(mu_a, var)
#@ population B = Normal(mu_b, var)

#@ requires sampled(a, A) and sampled(b, B) and independent(a, b) because 'randomised'
#@ requires len(a) >= 3
#@ ensures belief(mean(A) != mean(B), result)
def compare(a, b):
    return stats.ttest_ind(a, b).pvalue

def change(a, b):
    return stats.ttest_rel(a, b).pvalue

def total(a):
    return sum(a)
";

const LOOPS: &str = "\
#@ requires n >= 0
#@ ensures result == n * (n + 1) // 2
def triangle(n: int, slip: int = 0):
    total, i = 0, 0
    #@ invariant total == i * (i + 1) // 2
    #@ decreases n - i
    while i < n:
        i += 1
        total += i + slip
    return total

def forever(n):
    return forever(n + 1)

def pieces(xs, k):
    seen = {}
    for at, x in enumerate(xs):
        seen.setdefault(x % k, []).append(at)
    try:
        xs[10]
    except IndexError:
        return (sorted(seen.items()), [lambda: k][0](), xs[::-1][:2])
";

#[test]
fn a_function_reports_its_history_assumptions_and_belief() {
    let project = Project::new(&[("s.py", STUDY), ("w.csv", "fed,fasted\n5,1\n6,\n8,2\n7,4\n")]);
    let command = "run s.py --function compare --arg a=w.csv:fed --arg b=w.csv:fasted";
    let texts = [
        "mean(A) != mean(B)",
        "n = 4, 3",
        "p = 0.01114",
        "Cohen's d",
        "w.csv:fasted: dropped 1",
        "data cannot settle",
        "randomised",
    ];
    project.run(command).expect(0, &texts);
    let report = project.run(&format!("{command} --format json")).json();
    assert_eq!((&report["version"], &report["history"][0]["test"]), (&json!(1), &json!("ttest_ind")));
    assert_eq!(report["history"][0]["pvalue"], report["result"]);
    project.run(&format!("{command} --format html")).expect(0, &["<svg", "fasted"]);
}

#[test]
fn a_missing_value_costs_paired_columns_its_row() {
    let project = Project::new(&[("s.py", STUDY), ("w.csv", "x,y\n5,1\n6,\n,2\n7,4\n9,3\n")]);
    let run = |arguments| {
        project.run(&format!("run s.py --function change {arguments} --format json")).json()["result"].take()
    };
    assert_eq!(run("--arg a=w.csv:x --arg b=w.csv:y"), run("--arg a=[5,7,9] --arg b=[1,4,3]"));
}

#[test]
fn data_can_refute_an_assumption() {
    let project = Project::new(&[("s.py", STUDY), ("w.csv", "x\n1\n2\n4\n")]);
    project
        .run("run s.py --function compare --arg a=[1,2] --arg b=[1,5]")
        .expect(1, &["`requires` is false", "s.py:7"]);
    project
        .run("run s.py --function compare --arg a=w.csv:x --arg b=w.csv:x")
        .expect(1, &["share observations of `x`"]);
}

#[test]
fn clauses_are_asserted_on_the_way() {
    let project = Project::new(&[("l.py", LOOPS), ("args.json", r#"{"xs": [3, 4, 6], "k": 3}"#)]);
    project.run("run l.py --function triangle --arg n=4").expect(0, &["invariant", "5 times", "10"]);
    project.run("run l.py --function triangle --arg n=4 --arg slip=1").expect(1, &["`invariant` is false", "l.py:5"]);
    project.run("run l.py --function forever --arg n=0").expect(1, &["may not terminate"]);
    let result = project.run("run l.py --function pieces --args args.json --format json").json()["result"].take();
    assert_eq!(result, json!([[[0, [0, 2]], [1, [1]]], 3, [6, 4]]));
}

#[test]
fn bad_usage_is_named() {
    let project = Project::new(&[("l.py", LOOPS), ("w.csv", "x\n1\n"), ("args.json", "[1]")]);
    project.run("run l.py --function triangel").expect(2, &["did you mean `triangle`"]);
    project.run("run l.py --function triangle").expect(2, &["--arg n=VALUE"]);
    project.run("run l.py --function triangle --arg m=1").expect(2, &["no parameter `m`"]);
    project.run("run l.py --function triangle --arg n=w.csv:y").expect(2, &["no column `y`"]);
    project.run("run l.py --function triangle --arg n=none.csv:y").expect(2, &["cannot read none.csv"]);
    project.run("run l.py --function triangle --args args.json").expect(2, &["args.json is not a JSON object"]);
}

#[test]
fn a_script_selects_groups_and_stops_at_what_is_not_covered() {
    let script = "import pandas as pd\nimport matplotlib.pyplot as plt\nfrom scipy import stats\ndf = pd.read_csv('t.csv')\n\
        figure, axes = plt.subplots()\nfed = df[df.diet == 'fed'].mass.dropna()\naxes.hist(fed)\n\
        print(f\"p={stats.mannwhitneyu(fed, df.loc[df.diet == 'lean', 'mass']).pvalue:.2f}\")\n";
    let table = "diet,mass\nfed,5\nfed,NA\nfed,7\nfed,8\nlean,1\nlean,2\nlean,4\n";
    let reshaped = format!("{script}stats.shapiro(df.melt().value)\n");
    let project = Project::new(&[("a.py", script), ("b.py", &reshaped), ("t.csv", table)]);
    project.run("run a.py").expect(0, &["p=0.10", "dropped 1 missing of 4", "mass[diet=fed] != mass[diet=lean]"]);
    project.run("run b.py").expect(2, &["cannot run the method `melt`", "b.py:9"]);
}

#[test]
fn groups_are_summarised_and_polars_filters() {
    let script = "import pandas as pd\nimport polars as pl\ndef f():\n    d = pd.read_csv('t.csv')\n    \
means = d.groupby(['id', 'arm']).y.mean().reset_index()\n    sums = d.groupby('arm', as_index=False)[['y']].sum()\n    \
return means[means.arm == 'a'].y, sums, pl.read_csv('t.csv').filter((pl.col('arm') == 'a') & (pl.col('y') > 1))['y']\n";
    let project = Project::new(&[("s.py", script), ("t.csv", "id,arm,y\n1,a,1\n1,a,2\n2,a,4\n3,b,8\n")]);
    let result = project.run("run s.py --function f --format json").json()["result"].take();
    assert_eq!(result, json!([[1.5, 4.0], {"arm": ["a", "b"], "y": [7, 8]}, [2, 4]]));
}

#[test]
fn statwhy_drivers_run() {
    let program = "open CameleerBHL\nopen Ttest\n\nlet scale = NormalD (Param \"m\", Param \"v\")\n\
        let study d = exec_ttest_1samp scale 1.0 d Up\n\n\
        let[@run] main = Printf.printf \"p is %.4f\\n\" (study [1.2; 2.5; 0.3; 1.9; 2.0])\n";
    let outcome = Project::new(&[("d.ml", program)]).run("run d.ml --format json");
    assert_eq!(outcome.json()["output"], json!(["p is 0.1014"]));
    assert_eq!(items(&outcome.json()["history"]).len(), 1);
}

#[test]
fn lilliefors_runs_for_the_normal_family_only() {
    let run = |options: &str| {
        let call = format!("lilliefors([1, 2, 2, 3, 4, 5, 9, 30], {options})");
        let source = format!("from statsmodels.stats.diagnostic import lilliefors\n\ndef f():\n    return {call}[1]\n");
        Project::new(&[("s.py", &source)]).run("run s.py --function f --format json").json()
    };
    let report = run("pvalmethod='approx'");
    assert!(report["result"].as_f64().is_some_and(|p| (p / 0.009581159804615385 - 1.0).abs() < 1e-9), "{report}");
    assert!(report["notes"].to_string().contains("statsmodels' table"), "{report}");
    assert!(run("dist='exp'")["error"].to_string().contains("lilliefors"));
}

#[test]
fn work_on_many_labels_takes_steps_in_proportion() {
    let python = "d = {}\nseen = []\nfor i in range(5000):\n    d[f'id{i}'] = d.get(f'id{i - 1}', 0) + 1\n    seen += [i % 4000]\n\
                  d.pop('id0')\nprint(d['id4999'], len(d), len(set(seen)), {1: 'a', 1.0: 'b'})\n";
    let r = "p <- c(0)\nfor (i in 1:5000) p[i] <- i\nq <- p\nq[1] <- 9\nids <- paste0('id', p)\n\
             cat(p[1], length(unique(ids)), sum(ids %in% ids[-(1:10)]), match('12', p))\n";
    let project = Project::new(&[("a.py", python), ("a.R", r)]);
    project.run("run a.py --max-steps 1000000").expect(0, &["5000 4999 4000 {1: \"b\"}"]);
    project.run("run a.R --max-steps 1000000").expect(0, &["1 5000 4990 12"]);
    project.run("run a.py --max-steps 1000").expect(1, &["limit of steps", "--max-steps"]);
}

#[test]
fn a_table_may_start_with_row_labels_alone() {
    let code =
        "import pandas as pd\nt = pd.DataFrame(index=['a', 'b'])\nt.loc['b', 'p'] = 0.5\nprint(len(t), t.p['b'])\n";
    Project::new(&[("a.py", code)]).run("run a.py").expect(0, &["2 0.5"]);
}

#[test]
fn factors_keep_their_codes_and_unused_levels() {
    let code = "f <- fct_rev(factor(c('a', 'b'), c('a', 'z', 'b')))\n\
                cat(as.integer(f), ifelse(f == 'a', f, 0), if_else(f == 'a', f, 'c'), unname(table(f)), length(split(1:2, f)))\n";
    Project::new(&[("a.R", code)]).run("run a.R").expect(0, &["3 1 3 0 a c 1 0 1 3"]);
}

#[test]
fn one_row_of_each_group_and_counts_of_failures_are_as_in_r() {
    let code = "#@ claim TRUE\nd <- data.frame(id = c(3, 1, 3, 2, 1), y = 1:5)\n\
                cat(ungroup(slice_head(group_by(d, id), n = 1))$y, slice_tail(d, n = 1, by = id)$y)\n\
                cat(binom.test(c(40, 60))$p.value)\n";
    Project::new(&[("a.R", code)]).run("run a.R").expect(0, &["2 4 1 3 5 4", "0.0568879"]);
}

#[test]
fn fct_rev_reverses_the_levels_of_texts_and_factors() {
    let code = "g <- c('b', 'a', 'c')\ncat(levels(fct_rev(g)), levels(fct_rev(factor(g, c('c', 'a', 'b')))))\n";
    Project::new(&[("a.R", code)]).run("run a.R").expect(0, &["c b a b a c"]);
}

#[test]
fn one_star_spreads_the_keys_of_a_mapping() {
    let code = "def pair(a=0, b=0):\n    return [a, b]\nprint(pair(*{'b': 1}), pair(**{'b': 1}))\n";
    Project::new(&[("a.py", code)]).run("run a.py").expect(0, &["[\"b\", 0] [0, 1]"]);
}
