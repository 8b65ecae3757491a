//! Findings about a test's requirements.

use statproof_catalogue::{Need, Subject};
use statproof_core::{Family, Statistics, Word};
use statproof_logic::term::{Contents, Head, Tabular, Term};
use statproof_logic::theory::{Answer, Ground, NoSource, Requirement, Scope};
use statproof_logic::trace::{Event, EventKind};
use statproof_report::{Finding, Rule};

use super::forks;
use crate::context::Context;

/// `None` where the claim's own finding tells the cause better.
pub fn requirement(context: &Context, event: usize, requirement: &Requirement, answer: Answer) -> Option<Finding> {
    let event = &context.theory.trace.history[event];
    let EventKind::Test { test, .. } = event.kind else { return None };
    let scope = context.theory.before_data(event.path, context.theory.trace.facts.len());
    if requirement.ground == Ground::Model {
        return Some(super::studies::model(context, &scope, event, requirement.term, answer));
    }
    let mut samples = context.t.samples(test).iter();
    if let Some((&sample, id)) = samples.find_map(|sample| Some((sample, scope.repeated_unit(*sample)?))) {
        // Its other requirements fail for the same reason.
        let is_cause = requirement.ground == Ground::Sampled && requirement.sample == Some(sample);
        return is_cause.then(|| super::tables::pseudoreplication(context, &event.callee, event.span, sample, id));
    }
    let doubted = |&sample: &Term| match scope.source(sample) {
        Err(NoSource::MayRepeat(id)) => Some((sample, id)),
        _ => None,
    };
    if let Some((sample, id)) = context.t.samples(test).iter().find_map(doubted) {
        let is_cause = requirement.ground == Ground::Sampled && requirement.sample == Some(sample);
        return is_cause.then(|| super::tables::doubted_unit(context, &event.callee, event.span, id));
    }
    if super::tables::is_told_already(&scope, test, requirement) {
        return None;
    }
    let failed = Failed {
        context,
        sources: scope.sources(test),
        scope,
        event,
        test,
        requirement,
        is_false: answer == Answer::No,
    };
    match requirement.ground {
        Ground::Sampled | Ground::Model => failed.source(answer),
        Ground::Kind if requirement.term != Term::FALSE => Some(failed.counts_or_draws()),
        _ if answer == Answer::Unknown => Some(context.not_understood(
            &format!("a requirement of `{}`", event.callee),
            &[requirement.term],
            event.span,
        )),
        Ground::Design => Some(failed.design()),
        Ground::Kind => Some(failed.kind()),
        Ground::Fixed
            if !context.t.find(&[requirement.term], Contents::TEST, |x| matches!(x, Head::PValue(..))).is_empty() =>
        {
            let message = format!("an earlier test picks an option of `{}`", event.callee);
            Some(Finding::error(Rule::Pretest, event.span, message).fix("fix the option before seeing the data"))
        }
        Ground::Fixed => Some(
            Finding::error(
                Rule::Selection,
                event.span,
                format!("the data choose the null value or an option of `{}`", event.callee),
            )
            .note("a p-value is valid only for a hypothesis that was fixed before the data were seen")
            .fix("pass a value that does not come from the samples"),
        ),
        Ground::Tail if forks::picks_tail(context, event).is_some() => forks::picks_tail(context, event),
        Ground::Tail => Some(failed.tail()),
        Ground::Need(need) => Some(failed.subgroup(need).unwrap_or_else(|| failed.need(need))),
    }
}

struct Failed<'a> {
    context: &'a Context<'a>,
    scope: Scope<'a>,
    event: &'a Event,
    test: Term,
    sources: Vec<Term>,
    requirement: &'a Requirement,
    is_false: bool,
}

impl Failed<'_> {
    fn error(&self, what: &str) -> Finding {
        let rule = if self.is_false { Rule::WrongTest } else { Rule::MissingAssumption };
        Finding::error(rule, self.event.span, format!("{} {what}", self.event.callee))
    }

    fn stating(&self, finding: Finding, advice: &str, text: &str) -> Finding {
        self.context.stating_about(finding, advice, self.requirement.term, text)
    }

    /// That a sample is large; for a level of a column, that each level is.
    fn large(&self, sample: Term) -> String {
        let is_level = self.scope.source(sample).is_ok_and(|source| source != self.context.t.unnamed_source(sample));
        let column = self.context.split_by_level(sample).filter(|_| is_level).map_or(sample, |[values, _]| values);
        self.show(self.context.t.statement(Word::LargeSample, &[column]))
    }

    fn show(&self, term: Term) -> String {
        self.context.show_about(term, &self.sources)
    }

    fn in_library<'w>(&self, scipy: &'w str, r: &'w str, statwhy: &'w str) -> &'w str {
        match self.context.language().statistics {
            Statistics::SciPy => scipy,
            Statistics::RStats => r,
            Statistics::StatWhy | Statistics::StatWhyPy => statwhy,
        }
    }

    fn source(&self, answer: Answer) -> Option<Finding> {
        let (context, t) = (self.context, self.context.t);
        let sample = self.requirement.sample?;
        let name = self.show(sample);
        let cause = self.scope.source(sample).err();
        if let Some(retest) = forks::repeats(context, self.event)
            .or_else(|| forks::stops_on(context, self.event))
            .filter(|_| !matches!(cause, Some(NoSource::Unstated(_))))
        {
            return Some(retest);
        }
        let is_unsure = |&&part: &&Term| context.theory.is_fixed(part) && !context.theory.is_one_number(part);
        Some(match cause {
            _ if matches!(t.head(sample), Head::Sum(_))
                && let Some(&shift) = t.args(sample).iter().find(is_unsure)
                && answer == Answer::Unknown =>
            {
                let message = format!(
                    "`{name}` is a sample only if `{}` is one number, and it may be an array",
                    self.show(shift)
                );
                Finding::warning(Rule::Unsupported, self.event.span, message)
                    .fix("annotate it as a `float`, or name it in the hypothesis")
            }
            _ if answer == Answer::Unknown => {
                let is_nameless = t.has(sample, Contents::OPAQUE) && !context.unit.record.labels.contains_key(&sample);
                let what = if is_nameless {
                    format!("that `{}` is given a sample", self.event.callee)
                } else {
                    format!("that `{name}` is a sample")
                };
                let finding = context
                    .not_understood(&what, &[sample], self.event.span)
                    .note(format!("`{}` needs independent draws from one population", self.event.callee));
                if t.has(sample, Contents::OPAQUE) || t.table_of(sample).is_none() {
                    return Some(finding);
                }
                self.stating_source(finding, sample)
            }
            Some(NoSource::Unstated(_)) if let Some(stated) = self.scope.rescaled_sample(sample) => {
                let (stated, values) = (self.show(stated), self.show(t.placement(sample).values));
                let what = format!("is given `{values}`, but only `{stated}` is said to be a sample");
                // A change of scale that keeps the order keeps the ranks too, wherever it is defined.
                let finding = match t.entry(self.test).subject {
                    Subject::Mean | Subject::Variance => {
                        self.error(&what).note("on another scale a population has another mean, variance and shape")
                    }
                    _ => Finding::warning(Rule::Unsupported, self.event.span, format!("{} {what}", self.event.callee)),
                };
                self.stating_source(finding, sample)
            }
            Some(NoSource::Selected) => self
                .error(&format!("is given `{name}`, which is no sample: its own values chose what is in it"))
                .note("leaving out observations for their size shifts the mean and shrinks the spread")
                .fix("test the whole sample, with a rank test if outliers are a concern"),
            Some(NoSource::Picked) => Finding::error(
                Rule::Selection,
                self.event.span,
                format!("the data choose the group that `{}` is given", self.event.callee),
            )
            .note("the group that looks best differs from the others by chance alone")
            .fix("test every group, and adjust for all of the tests"),
            Some(NoSource::Degenerate) => self
                .error(&format!("is given `{name}`, which is no sample: it repeats an observation, or has at most one"))
                .fix("give each observation once"),
            _ => {
                let whole = if let Some(NoSource::Unstated(whole)) = cause { whole } else { sample };
                let mut finding =
                    self.error(&format!("needs a random sample; nothing says that `{}` is one", self.show(whole)));
                if self.remade_by(whole).is_none() {
                    finding = finding.note("without a source, its p-value is about no population");
                }
                self.stating_source(finding, whole)
            }
        })
    }

    /// The operation that made the table of this column anew.
    fn remade_by(&self, column: Term) -> Option<&str> {
        let t = self.context.t;
        t.function_behind(t.table_of(column).filter(|&table| t.as_tabular(Tabular::Reshaped, table).is_some())?)
    }

    fn stating_source(&self, mut finding: Finding, sample: Term) -> Finding {
        let t = self.context.t;
        let named = t.args(self.requirement.term)[1];
        let is_unnamed = matches!(t.head(named), Head::Population(_, name) if name.is_empty());
        let population = if is_unnamed { self.likely_population() } else { self.show(named) };
        if let Some(how) = self.remade_by(sample) {
            finding = finding
                .note(format!("`{how}` makes a new table, and what is assumed of the old one does not carry over"));
        }
        let statement = match self.context.split_by_level(sample) {
            Some([values, labels]) => {
                format!("sampled({}, {population}, by={})", self.show(values), self.show(labels))
            }
            None => format!("sampled({}, {population})", self.show(sample)),
        };
        self.stating(finding, "say where it comes from", &statement)
    }

    /// A declared population that the contract speaks of and no sample is yet drawn from.
    fn likely_population(&self) -> String {
        use statproof_core::DeclarationKind::Population;
        let context = self.context;
        let claims: String = context.theory.trace.obligations.iter().map(|x| context.quote(x.span)).collect();
        let declared = context.file.program.declarations.iter().filter(|x| matches!(x.kind, Population { .. }));
        let names = || {
            declared.clone().map(|x| x.name.as_str()).filter(|name| self.sources.iter().all(|&x| self.show(x) != *name))
        };
        let is_claimed =
            |name: &&str| claims.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == *name);
        names().find(is_claimed).or_else(|| names().next()).unwrap_or("...").to_owned()
    }

    fn design(&self) -> Finding {
        let (context, t) = (self.context, self.context.t);
        let samples = t.samples(self.test);
        let names = context.show_all(samples);
        let share = |a: Term, b: Term| {
            let (x, y) = (t.placement(a), t.placement(b));
            self.scope.are_disjoint(a, b) == Some(false)
                || x.values == y.values && !self.scope.exclude_each_other(x.rows, y.rows)
        };
        let overlap = samples.iter().enumerate().any(|(at, &a)| samples[..at].iter().any(|&b| share(a, b)));
        match (*t.head(self.requirement.term) == Head::Statement(Word::Paired), self.is_false) {
            (_, true) if overlap => self
                .error(&format!("is given samples that share observations: {names}"))
                .fix("give each observation to one sample only"),
            (true, true) => self.error(&format!("needs paired samples, but {names} are independent")).fix(format!(
                "use a test for independent samples, such as {}",
                self.in_library("ttest_ind", "t.test(x, y)", "exec_ttest_ind_neq")
            )),
            (false, true) => self
                .error(&format!("needs independent samples, but {names} are paired"))
                .note("rows that belong together vary together, so the test misjudges its own error")
                .fix(format!(
                    "use a paired test, such as {}",
                    self.in_library("ttest_rel", "t.test(x, y, paired = TRUE)", "exec_ttest_paired")
                )),
            (is_paired, false) => {
                let relation = if is_paired { "paired" } else { "independent" };
                let finding = self.error(&format!("needs {relation} samples; nothing says that {names} are"));
                self.stating(finding, "if they are, state it", &self.show(self.requirement.term))
            }
        }
    }

    fn counts_or_draws(&self) -> Finding {
        let sample = self.context.show_all(self.requirement.sample.as_slice());
        let message =
            format!("{} takes counts, and `{sample}` may hold the observations themselves", self.event.callee);
        let finding = Finding::warning(Rule::Unsupported, self.event.span, message);
        self.stating(
            finding,
            "count each category; or, if these are the counts, state",
            &self.show(self.requirement.term),
        )
    }

    fn kind(&self) -> Finding {
        let sample = self.context.show_all(self.requirement.sample.as_slice());
        match self.context.t.entry(self.test).design {
            statproof_catalogue::Design::Counts => self
                .error(&format!("takes the counts of all the categories of a sample, which `{sample}` is not"))
                .fix("count the observations in each category, and pass all the counts"),
            statproof_catalogue::Design::Table => self
                .error(&format!("takes a table of two variables, but `{sample}` is a sample of one"))
                .fix(format!("if it is a table, say so: sampled({sample}, (Rows, Columns))")),
            _ => self
                .error(&format!("takes observations, but `{sample}` is a table of counts"))
                .fix("use a test of a contingency table"),
        }
    }

    fn tail(&self) -> Finding {
        let t = self.context.t;
        let planned =
            t.disjuncts(self.requirement.term).into_iter().find(|&x| *t.head(x) == Head::Statement(Word::Planned));
        let message =
            format!("{} is one-sided; nothing says that its direction was fixed in advance", self.event.callee);
        let finding = Finding::error(Rule::MissingAssumption, self.event.span, message)
            .note("a tail that is picked after seeing the data doubles the error rate");
        self.stating(finding, "test both tails, or state", &self.show(planned.unwrap_or(self.requirement.term)))
    }

    /// What is stated of a population is not stated of a subgroup of it.
    fn subgroup(&self, need: Need) -> Option<Finding> {
        let (context, t, sample) = (self.context, self.context.t, self.requirement.sample?);
        (need == Need::NormalOrLarge && self.scope.source(sample) == Ok(t.unnamed_source(sample))).then_some(())?;
        forks::repeats(context, self.event).or_else(|| {
            let finding = self.error(&format!(
                "needs a normal population or a large sample; `{}` is a subgroup, which need be neither",
                self.show(sample)
            ));
            Some(context.stating(
                finding,
                "use a rank test, or state",
                &self.show(t.statement(Word::LargeSample, &[sample])),
            ))
        })
    }

    fn need(&self, need: Need) -> Finding {
        let (context, t) = (self.context, self.context.t);
        let at = t.samples(self.test).iter().position(|&x| Some(x) == self.requirement.sample).unwrap_or(0);
        let (sample, source) = (self.show(t.samples(self.test)[at]), self.show(self.sources[at]));
        let doubt = |claim: &str| {
            if self.is_false { format!("it is false that {claim}") } else { format!("nothing says that {claim}") }
        };
        let or_state = |finding: Finding, instead: &str, text: String| match self.is_false {
            true => finding.fix(instead),
            false => self.stating(finding, &format!("{instead}, or state"), &text),
        };
        let stated = self.show(self.requirement.term);
        let shape =
            |kind: &str| self.error(&format!("needs {kind} population; {}", doubt(&format!("{source} is one"))));
        let may_be_normal = || self.scope.allows(t.in_family(Family::Normal, self.sources[at]));
        match need {
            Need::EqualVariance => {
                let first = self.show(self.sources[0]);
                let finding =
                    self.error(&format!("pools variances; {}", doubt(&format!("{first} and {source} share one"))));
                let instead = match t.entry(self.test).name {
                    "ttest_ind" => {
                        self.in_library("pass equal_var=False", "drop var.equal = TRUE", "use exec_ttest_ind_neq")
                    }
                    _ => "use a test that does not pool, such as Welch's or Games-Howell",
                };
                let text = if context.language().uses_statwhy() {
                    stated
                } else {
                    format!("known(variance({first}) == variance({source}))")
                };
                or_state(
                    finding.note("with unequal variances and sizes, the error rate can be several times the level"),
                    instead,
                    text,
                )
            }
            Need::NormalOrLarge if !self.is_false && !may_be_normal() => {
                let missing =
                    self.error(&format!("holds here only in a large sample; nothing says that `{sample}` is one"));
                let note = format!("it needs a normal population or a large sample, and {source} is not normal");
                or_state(missing.note(note), "use a rank test", self.large(t.samples(self.test)[at]))
            }
            Need::NormalOrLarge | Need::Large => {
                let finding = match need {
                    Need::Large => {
                        self.error(&format!("holds only in large samples; {}", doubt(&format!("`{sample}` is one"))))
                    }
                    _ => self.error(&format!(
                        "needs a normal population or a large sample; {}",
                        doubt(&format!("{source} is normal"))
                    )),
                };
                let instead = format!("declare {source} as Normal(...) if it is, use a rank test");

                or_state(
                    finding.note("in a small, skewed sample the p-value can be far too small"),
                    &instead,
                    self.large(t.samples(self.test)[at]),
                )
            }
            Need::Normal => or_state(shape("a normal"), "use a test that does not need it", stated),
            Need::SameShape => {
                let doubt = doubt(&format!("{source} has the shape of the others"));
                let finding = self.error(&format!("needs populations of one shape; {doubt}")).note(
                    "it compares distances from the centre, which differ with the shape even where the variances are \
                     equal",
                );
                or_state(finding, "compare populations of one family", stated)
            }
            Need::Continuous => or_state(shape("a continuous"), "use a test that allows ties", stated),
            Need::Symmetric => or_state(shape("a symmetric"), "use the sign test", stated),
            Need::Bernoulli => {
                shape("a Bernoulli").fix(format!("declare it so: #@ population {source} = Bernoulli(rate)"))
            }
            Need::Scale(scale) => {
                let needed = format!("{scale:?}").to_lowercase();
                let has = self
                    .scope
                    .scale(t.samples(self.test)[at])
                    .map_or("categorical".to_owned(), |x| format!("{x:?}").to_lowercase());
                let finding = self.error(&format!("needs data on an {needed} scale, but `{sample}` is {has}"));
                or_state(finding, "use a test of ranks or of counts", stated)
            }
            Need::AtLeast(n) => self
                .error(&format!("needs at least {n} observations, and `{sample}` has fewer"))
                .fix("use an exact test"),
            Need::AtMost(n) => self
                .error(&format!("is accurate for at most {n} observations, and `{sample}` has more"))
                .fix("use a test meant for large samples"),
            Need::Monotone => or_state(
                self.error(&format!("needs means that move one way; {}", doubt("they do"))),
                "use Dunnett's test",
                stated,
            ),
        }
    }
}
