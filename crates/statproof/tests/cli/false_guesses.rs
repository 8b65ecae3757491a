//! `statproof annotate` assumes nothing of samples that the code shows to be none.

use crate::project::Project;

const COPIED: &str = "copies of";
const RESAMPLED: &str = "with replacement";
const SELECTED: &str = "the tested values chose";
const ACCUMULATED: &str = "running totals";
const OVERLAPPING: &str = "are not independent";
/// In place of a reason: the code is much like the others, but its test is to be claimed.
const SOUND: &str = "";

const PYTHON: &str =
    "import numpy as np\nimport pandas as pd\nfrom scipy import stats\nfrom sklearn.utils import resample
d, e = pd.read_csv('d.csv'), pd.read_csv('e.csv')
a, b, rng = np.loadtxt('a.txt'), np.loadtxt('b.txt'), np.random.default_rng(1)\n";
const R: &str = "d <- read.csv('d.csv')\ne <- read.csv('e.csv')\na <- scan('a.txt')\nb <- scan('b.txt')\n";

/// Drafts the program with each piece of code in place of its `?`.
fn try_each(name: &str, head: &str, program: &str, cases: &[(&str, &str)]) {
    let failure = |&(code, reason): &(&str, &str)| {
        let project = Project::new(&[(name, &format!("{head}{}\n", program.replace('?', code)))]);
        let said = project.run(&format!("annotate {name}"));
        let is_right = match reason {
            SOUND => ["#@ claim", "#@ ensures"].iter().any(|clause| said.stdout.contains(clause)),
            _ => !said.stdout.contains("#@") && said.stderr.contains(reason),
        };
        (!is_right).then(|| format!("\n== {code}\n{}{}", said.stdout, said.stderr))
    };
    let failures: String = cases.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn tables_in_python() {
    let cases = [
        ("pd.concat([d, e, d.copy()]).dropna()", COPIED),
        ("pd.concat([d, d[d.g == 'a']])", COPIED),
        ("pd.concat([d for _ in range(len(e))])", COPIED),
        ("d.loc[d.index.repeat(3)]", COPIED),
        ("d.groupby('g').sample(50, replace=True)", RESAMPLED),
        ("resample(d, n_samples=200)", RESAMPLED),
        ("d.iloc[rng.integers(0, len(d), 100)]", RESAMPLED),
        ("d.nlargest(20, 'y')", SELECTED),
        ("d.sort_values('y', ascending=False).head(20)", SELECTED),
        ("d[np.abs(stats.zscore(d.y)) < 2]", SELECTED),
        ("d.query('y > 3').merge(e, on='id')", SELECTED),
        ("d.assign(g=np.where(d.y > 3, 'a', 'b'))", "nothing is assumed"),
        ("pd.concat([d, e])", SOUND),
        ("pd.concat([d[d.g == 'a'], d[d.g == 'b']])", SOUND),
        ("pd.concat([d, d]).drop_duplicates()", SOUND),
        ("d.loc[d.index.repeat(d.n)]", SOUND),
        ("resample(d, n_samples=20, replace=False)", SOUND),
        ("d.nlargest(20, 'age')", SOUND),
        ("d.sort_values(['age', 'y']).head(20)", SOUND),
        ("d[d.age > d.y.median()]", SOUND),
        ("d[d.y != -999].sort_values('y')", SOUND),
    ];
    try_each("a.py", PYTHON, "z = ?\nprint(stats.ttest_ind(z[z.g == 'a'].y, z[z.g == 'b'].y))", &cases);
}

#[test]
fn vectors_in_python() {
    let cases = [
        ("np.append(a, a)", COPIED),
        ("np.tile(a, 3)", COPIED),
        ("list(a) * 3", COPIED),
        ("[1.2, 3.4, 2.2, 5.1] * 5", COPIED),
        ("rng.choice(a, size=100)", RESAMPLED),
        ("np.log(a[a > np.median(a)])", SELECTED),
        ("[v for v in a if v > 0]", SELECTED),
        ("sorted(a)[:10]", SELECTED),
        ("a[np.argsort(a)[:10]]", SELECTED),
        ("d.y.rolling(5).mean().dropna()", ACCUMULATED),
        ("np.concatenate([a, b])", SOUND),
        ("[1] * 30 + [0] * 20", SOUND),
        ("rng.choice([0, 1, 2], size=100)", SOUND),
        ("np.random.choice(a, 10, replace=False)", SOUND),
        ("a[b > 0]", SOUND),
        ("d.y[e.y > 0]", SOUND),
        ("np.sort(a)", SOUND),
        ("(d.cost / d.visits)[d.visits > 0]", SOUND),
    ];
    try_each("a.py", PYTHON, "z = ?\nprint(stats.ttest_1samp(z, 0))", &cases);
}

#[test]
fn designs_in_python() {
    let cases = [
        ("ttest_ind(a, np.concatenate([a, b]))", OVERLAPPING),
        ("ttest_ind(d.y, d.y.sample(30))", OVERLAPPING),
        ("ttest_ind(a, a + 1)", OVERLAPPING),
        ("pearsonr(sorted(a), sorted(b))", "each sorted"),
        ("ttest_ind(d.before, d.after)", "nothing is assumed"),
        ("ttest_ind(a[:20], a[20:])", SOUND),
        ("ttest_rel(a, a + b)", SOUND),
    ];
    try_each("a.py", PYTHON, "print(stats.?)", &cases);
}

#[test]
fn a_function_is_judged_by_what_it_is_given() {
    let program = "def p_of(x):\n    return stats.ttest_1samp(x, 0).pvalue\nprint(p_of(?))";
    try_each("a.py", PYTHON, program, &[("np.tile(a, 2)", COPIED), ("a", SOUND)]);
    let program = "def p_of(rows, column, other):\n    return stats.ttest_1samp(rows[rows[?] > 0][column], 0).pvalue";
    try_each("a.py", PYTHON, program, &[("column", SELECTED), ("other", SOUND)]);
}

#[test]
fn tables_in_r() {
    let cases = [
        ("rbind(d, d)", COPIED),
        ("d[rep(1:nrow(d), 3), ]", COPIED),
        ("summarise(group_by(d, id), y = mean(y), s = se(y))\nz$g <- 'a'\nz <- rbind(z, z)\nz$g[1:9] <- 'b'", COPIED),
        ("d[sample(1:nrow(d), 200, TRUE), ]", RESAMPLED),
        ("dplyr::slice_sample(d, n = 200, replace = TRUE)", RESAMPLED),
        ("dplyr::slice_max(d, y, n = 20)", SELECTED),
        ("head(d[order(-d$y), ], 20)", SELECTED),
        ("subset(d, y > median(y))", SELECTED),
        ("rbind(d, e)", SOUND),
        ("dplyr::slice_max(d, age, n = 20)", SOUND),
        ("d[!is.na(d$y), ]", SOUND),
    ];
    try_each("a.R", R, "z <- ?\nt.test(y ~ g, data = z)", &cases);
}

#[test]
fn vectors_and_models_in_r() {
    let cases = [
        ("t.test(c(a, a))", COPIED),
        ("t.test(rep(d$y, each = 3))", COPIED),
        ("t.test(sample(a, 100, replace = TRUE))", RESAMPLED),
        ("t.test(tail(sort(a), 10))", SELECTED),
        ("t.test(a, c(a, b))", OVERLAPPING),
        ("summary(lm(y ~ x, subset(d, y > 3)))", SELECTED),
        ("summary(aov(y ~ g + h, rbind(d, d)))", COPIED),
        ("summary(lm(y ~ x, subset(d, x > 3)))", SOUND),
        ("t.test(rep(d$y, d$n))", SOUND),
        ("z <- sample(1:6, 100, replace = TRUE)\nt.test(z)", SOUND),
    ];
    try_each("a.R", R, "?", &cases);
}
