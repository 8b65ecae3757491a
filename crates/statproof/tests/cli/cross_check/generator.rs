//! Writes small statistical programs. Each choice is usually the sound one and sometimes a near miss, and the
//! generator does not know which programs are sound.

mod conclusions;

use statproof_numerics::random::Stream;

const SAMPLES: [&str; 3] = ["a", "b", "c"];
const SIZE: usize = 40;

/// An expression, and the hypothesis that it is offered as a p-value for.
#[derive(Clone)]
struct Evidence {
    p: String,
    hypothesis: String,
}

struct Generator {
    stream: Stream,
    /// Of each sample.
    populations: [&'static str; 3],
    are_normal: bool,
    share_variance: bool,
    is_paired: bool,
    requires: Vec<String>,
    body: Vec<String>,
}

const PRELUDE: &str = "\
import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests

def same(p):
    return p

def spoil(d):
    d += 0.3
";

/// Known by its contract.
const HELPER: &str = "\
#@ requires sampled(d, A) and interval(d)
#@ ensures belief(mean(A) != 0, result)
def helper(d):
    return stats.ttest_1samp(d, 0).pvalue
";

pub fn program(seed: u64) -> String {
    let mut generator = Generator::new(seed);
    let from_table = seed % 5 == 4;
    let declarations = if from_table { generator.table() } else { generator.declarations() };
    generator.tamper();
    let (result, ensures) = generator.conclusion();
    let requires: String = generator.requires.iter().map(|clause| format!("#@ requires {clause}\n")).collect();
    let body: String =
        generator.body.iter().flat_map(|lines| lines.lines()).map(|line| format!("    {line}\n")).collect();
    let (helper, parameters) =
        (if body.contains("helper") { HELPER } else { "" }, if from_table { "df" } else { "a, b, c" });
    let text = format!(
        "{declarations}\n{helper}\n{requires}#@ ensures {ensures}\ndef analysis({parameters}):\n{body}    return {result}\n"
    );
    let by_level = |text: String, name: &&str| {
        let population = format!("Y[{:?}]", name.to_lowercase());
        regex::Regex::new(&format!(r"\b{name}\b")).unwrap().replace_all(&text, population).into_owned()
    };
    format!("{PRELUDE}\n{}", ["A", "B", "C"].iter().filter(|_| from_table).fold(text, by_level))
}

impl Generator {
    fn new(seed: u64) -> Self {
        let mut stream = Stream::new(seed);
        let populations =
            [["A", "B", "C"], ["A", "B", "C"], ["A", "A", "B"], ["A", "A", "A"]][stream.word() as usize % 4];
        let [are_normal, share_variance, is_paired] = [0.85, 0.7, 0.15].map(|chance| stream.uniform() < chance);
        Self { stream, populations, are_normal, share_variance, is_paired, requires: Vec::new(), body: Vec::new() }
    }

    fn chance(&mut self, chance: f64) -> bool {
        self.stream.uniform() < chance
    }

    fn below(&mut self, count: usize) -> usize {
        self.stream.word() as usize % count
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// The first choice, or now and then another.
    fn usually<T: Clone>(&mut self, choices: &[T]) -> T {
        if self.chance(0.85) { choices[0].clone() } else { self.pick(&choices[1..]) }
    }

    fn declarations(&mut self) -> String {
        let [a, b, c] = self.populations;
        self.requires.push(format!("sampled(a, {a}) and sampled(b, {b}) and sampled(c, {c}) and interval(a, b, c)"));
        self.requires.push(format!("len(a) == {SIZE}"));
        let dependence = match self.is_paired {
            true => "paired(a, b) and independent(a, c) and independent(b, c)",
            false => self.usually(&["independent(a, b, c)", "independent(a, b)", "independent(a, c)", "interval(a)"]),
        };
        self.requires.push(dependence.into());
        if self.chance(0.1) {
            let known =
                self.pick(&["mean(A) >= 0", "mean(A) <= mean(B)", "mean(B) == mean(C)", "variance(A) == variance(B)"]);
            self.requires.push(format!("known({known})"));
        }
        let declare = |name: &str| match (self.are_normal, self.share_variance) {
            (false, _) => format!("#@ population {name} = Unknown()\n"),
            (_, true) => format!("#@ population {name} = Normal(mu_{name}, var)\n"),
            _ => format!("#@ population {name} = Normal(mu_{name}, var_{name})\n"),
        };
        ["A", "B", "C"].map(declare).concat()
    }

    /// The samples are the groups of a table.
    fn table(&mut self) -> String {
        (self.populations, self.is_paired) = (["A", "B", "C"], false);
        self.requires.push("sampled(df.y, Y, by=df.g) and interval(df.y)".into());
        if self.chance(0.4) {
            let changes = [
                "df = df.dropna()",
                "df = df.copy()",
                "df = df[df.y > df.y.mean() - 1]",
                "df = df.sort_values('y')",
                "df = pd.concat([df, df], ignore_index=True)",
                "df['y'] = df['y'] + 0.3",
                "df['z'] = df['y']\ndf = df[df.z > -0.5]",
                "df.loc[df.g == 'a', 'y'] = df.y + 0.4",
                "df = df.reset_index(drop=True)",
                "df = df.assign(y=df.y.abs())",
                "other = df\nother['y'] = other.y * 2 - 1",
                "df = df[df.w > 0]",
                "df = df.sort_values('y').head(70)",
                "df = df.rename(columns={'y': 'v', 'w': 'y'})",
            ];
            let change = self.pick(&changes);
            self.body.push(change.into());
        }
        for name in SAMPLES {
            let forms = [
                "df[df.g == N].y.values",
                "df.loc[df['g'] == N, 'y'].to_numpy()",
                "df.groupby('g').get_group(N)['y'].values",
                "df.query(\"g == N\").y.dropna().values",
            ];
            let odd = [
                "df[df.g != 'c'].y.values",
                "df[(df.g == N) | (df.y > 1.5)].y.values",
                "df[df.g == N].w.values",
                "df[df.g == 'a'].y.values",
            ];
            let form = if self.chance(0.93) { self.pick(&forms) } else { self.pick(&odd) };
            self.body.push(format!("{name} = {}", form.replace('N', &format!("'{name}'"))));
        }
        let family = match (self.are_normal, self.share_variance) {
            (false, _) => "Unknown()",
            (_, true) => "Normal(mu[g], var)",
            _ => "Normal(mu[g], var[g])",
        };
        format!("#@ population Y[g] = {family}\n")
    }

    /// Now and then changes a sample in place, or only seems to.
    fn tamper(&mut self) {
        let changes = [
            "a += 0.3",
            "spoil(a)",
            "d = a\nd -= 0.3",
            "a.sort()\na = a[5:]",
            "a[:8] = 1.5",
            "d = a.copy()\nd += 0.3",
            "a, b = b, a",
            "d = [a, b]\nspoil(d[0])",
            "d = np.asarray(a)\nd += 0.3",
            "if np.mean(a) > 0:\n    a = a + 0.3",
            "for d in (a, b):\n    d += 0.3",
            "a = a[: 20 if np.mean(a[:20]) > 0.2 else 40]",
        ];
        if self.chance(0.12) {
            let change = self.pick(&changes);
            self.body.push(change.into());
        }
    }

    /// Assigns an expression to a fresh variable.
    fn bind(&mut self, expression: String) -> String {
        let name = format!("v{}", self.body.len());
        self.body.push(format!("{name} = {expression}"));
        name
    }

    fn sample(&mut self, at: usize) -> String {
        let (x, other) = (SAMPLES[at], SAMPLES[(at + 1) % 3]);
        if self.chance(0.8) {
            return x.into();
        }
        let changed = [
            format!("{x}[:15]"),
            format!("{x}[10:]"),
            format!("{x}[::2]"),
            format!("np.array({x})"),
            format!("{x}[{x} > np.min({x})]"),
            format!("np.concatenate([{x}, {x}[:20]])"),
            format!("np.array(sorted({x}))[5:]"),
            format!("({x} if np.mean({x}) > np.mean({other}) else {other})"),
            format!("({x} + 0.3)"),
            format!("({x} - {other}[0])"),
            format!("np.abs({x})"),
            format!("[v for v in {x} if v > -1]"),
            format!("list({x}) * 2"),
            format!("max([{x}[:15], {x}[15:]], key=np.mean)"),
            format!("np.clip({x}, -0.5, None)"),
            format!("{x}[np.argsort({x})][:30]"),
        ];
        self.pick(&changed)
    }

    /// The word for the test, and the comparison for the claim.
    fn tail(&mut self) -> (&'static str, &'static str) {
        match self.below(5) {
            0 => ("greater", self.usually(&[">", "<", "!=", ">="])),
            1 => ("less", self.usually(&["<", ">", "!="])),
            _ => ("two-sided", self.usually(&["!=", ">", "<"])),
        }
    }

    fn test(&mut self) -> Evidence {
        let first = self.below(3);
        let second = (first + 1 + self.below(2)) % 3;
        let (x, y, p, q) = (self.sample(first), self.sample(second), self.populations[first], self.populations[second]);
        let (tail, comparison) = self.tail();
        let (call, planned, hypothesis) = if !self.are_normal && p != q && self.chance(0.85) {
            let name = self.pick(&["mannwhitneyu", "ranksums", "kruskal"]);
            let hypothesis = self.usually(&[
                format!("{p} != {q}"),
                format!("mean({p}) != mean({q})"),
                format!("median({p}) != median({q})"),
            ]);
            return Evidence { p: self.bind(format!("stats.{name}({x}, {y}).pvalue")), hypothesis };
        } else if p == q || self.chance(0.5) {
            let null = self.pick(&[0.0, 0.0, 1.0]);
            let claimed = self.usually(&[null, null + 0.25, null - 0.25]);
            (
                format!("ttest_1samp({x}, {null}"),
                [format!("mean({p})"), null.to_string()],
                format!("mean({p}) {comparison} {claimed}"),
            )
        } else {
            let unpaired = if self.share_variance { "ttest_ind(X)" } else { "ttest_ind(X, equal_var=False)" };
            let right = if self.is_paired && first + second == 1 { "ttest_rel(X)" } else { unpaired };
            let call = self.usually(&[right, "ttest_ind(X)", "ttest_ind(X, equal_var=False)", "mannwhitneyu(X)"]);
            let call = call.trim_end_matches(')').replace('X', &format!("{x}, {y}"));
            (call, [format!("mean({p})"), format!("mean({q})")], format!("mean({p}) {comparison} mean({q})"))
        };
        if tail != "two-sided" {
            self.requires.push(format!(
                "planned({} {} {})",
                planned[0],
                if tail == "less" { "<" } else { ">" },
                planned[1]
            ));
        }
        if tail == "greater" && call.starts_with("ttest") && self.chance(0.4) {
            let result = self.bind(format!("stats.{call})"));
            let halved = self.usually(&[
                "R.pvalue / 2 if R.statistic > 0 else 1 - R.pvalue / 2",
                "R.pvalue / 2",
                "R.pvalue / 2 if R.statistic < 0 else 1.0",
                "R.pvalue / 2 if R.statistic > 0 else 1.0",
                "R.pvalue / 2 if R.statistic > 0 else R.pvalue",
            ]);
            return Evidence { p: self.bind(halved.replace('R', &result)), hypothesis };
        }
        Evidence { p: self.bind(format!("stats.{call}, alternative={tail:?}).pvalue")), hypothesis }
    }
}
