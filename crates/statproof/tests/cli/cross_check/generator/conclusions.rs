//! How a generated program combines its tests, and what it claims.

use super::{Evidence, Generator, SIZE};

impl Generator {
    fn evidence(&mut self, depth: usize) -> Evidence {
        match self.below(if depth == 0 { 1 } else { 12 }) {
            9 | 10 => self.best_of_list(),
            11 => self.by_helper(),
            0 | 1 => self.test(),
            2..=5 => self.joined(depth),
            6 => self.peeks(),
            7 => {
                let inner = self.evidence(depth - 1);
                let forms = [
                    "min(1.0, P)",
                    "same(P)",
                    "2 * P",
                    "P + 0.01",
                    "P - 0.02",
                    "P * 0.7",
                    "P * P",
                    "round(P, 1)",
                    "max(P, 0.001)",
                    "abs(P - 0.5)",
                    "P ** 0.5",
                    "1 - (1 - P) ** 2",
                    "P if P < 0.5 else 1.0",
                    "P if P < 0.9 else 0.0",
                ];
                let form = self.pick(&forms);
                Evidence { p: self.bind(form.replace('P', &inner.p)), ..inner }
            }
            _ => self.branches(),
        }
    }

    fn joined(&mut self, depth: usize) -> Evidence {
        let (left, right) = (self.evidence(depth - 1), self.evidence(depth - 1));
        let (form, word) = match self.below(6) {
            0 => (self.usually(&["max(P, Q)", "min(P, Q)", "(P + Q) / 2", "P"]), "and"),
            1 => (self.usually(&["P + Q", "(P + Q) / 2", "P * Q"]), self.usually(&["or", "and"])),
            2 => (self.usually(&["min(P / 0.8, Q / 0.2)", "min(P / 0.8, Q / 0.8)", "min(P, Q / 0.5)"]), "or"),
            3 => (
                self.usually(&["2 * P if P < Q else 2 * Q", "P if P < Q else Q", "min(2 * min(P, Q), max(P, Q))"]),
                "or",
            ),
            4 => (
                self.usually(&["stats.combine_pvalues([P, Q]).pvalue", "stats.combine_pvalues([P, Q, P]).pvalue"]),
                self.usually(&["or", "and"]),
            ),
            _ => (self.usually(&["2 * min(P, Q)", "min(P, Q)", "1.3 * min(P, Q)"]), self.usually(&["or", "and"])),
        };
        let p = self.bind(form.replace('P', &left.p).replace('Q', &right.p));
        Evidence { p, hypothesis: format!("({}) {word} ({})", left.hypothesis, right.hypothesis) }
    }

    fn best_of_list(&mut self) -> Evidence {
        let members = [self.test(), self.test(), self.test()];
        let ps = self.bind(format!("[{}, {}, {}]", members[0].p, members[1].p, members[2].p));
        if self.chance(0.3) {
            let changes = [
                "P = [p for p in P if p < 0.5] or [1.0]",
                "P.sort()",
                "P.remove(max(P))",
                "P[0] = P[0] / 4",
                "P.append(1.0)",
                "P = sorted(P)[:2]",
                "d = P\nd[1] = 0.01",
            ];
            let change = self.pick(&changes);
            self.body.push(change.replace('P', &ps));
        }
        let sound = [
            "len(P) * min(P)",
            "sum(P)",
            "len(P) * sorted(P)[0]",
            "len(P) * P[np.argmin(P)]",
            "min(multipletests(P, method='holm')[1])",
            "min(p * len(P) for p in P)",
        ];
        let odd = [
            "np.mean(P)",
            "sorted(P)[0]",
            "np.median(P)",
            "min(P) * sum(p < 0.05 for p in P) + min(P)",
            "len(P) * min(P) * max(P)",
            "np.prod(P)",
        ];
        let form = if self.chance(0.75) { self.pick(&sound) } else { self.pick(&odd) };
        let word = self.usually(&[" or ", " and "]);
        Evidence {
            p: self.bind(form.replace('P', &ps)),
            hypothesis: members.map(|it| format!("({})", it.hypothesis)).join(word),
        }
    }

    fn by_helper(&mut self) -> Evidence {
        let (x, y) = (self.sample(0), self.sample(1));
        let form = self.pick(&[
            "helper(X)",
            "helper(X)",
            "helper(Y)",
            "2 * min(helper(a[:15]), helper(a[15:]))",
            "min(helper(a[:15]), helper(X))",
            "helper(X) if helper(a[:15]) > 0.05 else helper(a[:15])",
        ]);
        Evidence { p: self.bind(form.replace('X', &x).replace('Y', &y)), hypothesis: "mean(A) != 0".into() }
    }

    fn peeks(&mut self) -> Evidence {
        let (name, factor) = (format!("v{}", self.body.len()), self.usually(&["4", "1", "2", "n / 10"]));
        let stop = self.pick(&[format!("{name} < 0.05"), format!("{name} < 0.2"), "np.mean(a[:n]) > 0.3".into()]);
        self.body.push(format!("for n in (10, 20, 30, {SIZE}):\n    {name} = {factor} * stats.ttest_1samp(a[:n], 0).pvalue\n    if {stop}:\n        break"));
        Evidence { p: name, hypothesis: "mean(A) != 0".into() }
    }

    /// One test or another, chosen by the data or by something fixed.
    fn branches(&mut self) -> Evidence {
        let outer = std::mem::take(&mut self.body);
        self.body = vec![String::new(); outer.len()];
        let (first, cut, second) = (self.test(), self.body.len(), self.test());
        let (inner, name) = (std::mem::replace(&mut self.body, outer), format!("v{}", cut + 50));
        let condition = self.pick(&["np.mean(a) > 0.2", "np.mean(a) > np.mean(b)", "len(b) > 20", "np.std(a) < 1"]);
        let factor = self.pick(&["2 * ", "2 * ", ""]);
        let block = |lines: &[String], p: &str| {
            lines.iter().flat_map(|it| it.lines()).map(|line| format!("    {line}\n")).collect::<String>()
                + &format!("    {name} = {factor}{p}")
        };
        self.body.push(format!(
            "if {condition}:\n{}\nelse:\n{}",
            block(&inner[..cut], &first.p),
            block(&inner[cut..], &second.p)
        ));
        self.body.resize(inner.len() + 1, String::new());
        Evidence { p: name, hypothesis: format!("({}) or ({})", first.hypothesis, second.hypothesis) }
    }

    /// What the function returns, and what it ensures.
    pub(super) fn conclusion(&mut self) -> (String, String) {
        let depth = self.pick(&[0, 1, 1, 2]);
        match self.below(7) {
            0 | 1 => self.family(),
            6 if self.populations[0] != self.populations[1] && self.chance(0.5) => {
                self.requires.push("planned(mean(A) - mean(B) > -0.3)".into());
                let (level, end) = (
                    self.usually(&["0.95", "0.9", "0.99"]),
                    self.usually(&["low > -0.3", "high > -0.3", "low > -0.5", "low > 0"]),
                );
                let result = format!("stats.ttest_ind({}, b).confidence_interval({level}).{end}", self.sample(0));
                (result, "implies(result, belief(mean(A) - mean(B) > -0.3, 0.025))".into())
            }
            2 => {
                let Evidence { p, hypothesis } = self.evidence(depth);
                let (threshold, level) =
                    self.usually(&[(0.05, 0.05), (0.1, 0.05), (0.05, 0.025), (0.025, 0.05), (0.1, 0.1)]);
                let result = self.usually(&[
                    "P < T",
                    "not P > T",
                    "P > T",
                    "P < T or np.mean(c) > 0.3",
                    "P < T and np.mean(c) > 0",
                ]);
                (
                    result.replace('P', &p).replace('T', &threshold.to_string()),
                    format!("implies(result, belief({hypothesis}, {level}))"),
                )
            }
            _ => {
                let Evidence { p, hypothesis } = self.evidence(depth);
                (p, format!("belief({hypothesis}, result)"))
            }
        }
    }

    fn family(&mut self) -> (String, String) {
        let members = [self.test(), self.test(), self.test()];
        let ps = self.bind(format!("[{}, {}, {}]", members[0].p, members[1].p, members[2].p));
        let method =
            self.pick(&["holm", "bonferroni", "holm", "sidak", "simes-hochberg", "hommel", "fdr_bh", "fdr_by"]);
        let by_procedure = format!("multipletests(P, method={method:?})[1]");
        let result = match self.below(4) {
            0 => self.usually(&["[min(1.0, len(P) * p) for p in P]", "P", "[2 * p for p in P]", "[3 * min(P)] * 3"]),
            1 => self.usually(&[
                "[P[0], max(P[0], P[1]), max(P)]",
                "[P[0], max(P[0], P[1]), P[2]]",
                "[P[0] / 0.5, P[1] / 0.3, P[2] / 0.2]",
                "[min(P), min(P), max(P)]",
            ]),
            _ => self.usually(&[
                &by_procedure,
                "multipletests(sorted(P), method='holm')[1]",
                "multipletests(P, method='holm')[1][::-1]",
            ]),
        };
        let word = if method.starts_with("fdr") {
            self.usually(&["fdr", "familywise"])
        } else {
            self.pick(&["familywise", "familywise", "fdr"])
        };
        (result.replace('P', &ps), format!("{word}([{}], result)", members.map(|member| member.hypothesis).join(", ")))
    }
}
