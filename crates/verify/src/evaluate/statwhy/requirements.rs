//! What a command demands of its call, each part as a contract would state it.

use statproof_catalogue::statwhy::{Input, Records, Requirement};
use statproof_catalogue::{Accuracy, Design, Need, Scale, Tail};
use statproof_core::{Family, Operator, Quantifier, Word};
use statproof_logic::arithmetic::{Satisfiable, satisfiable};
use statproof_logic::term::{Contents, Fold, Head, Term, Terms};

use super::commands::Call;
use super::formulas::parameters;
use super::{chain, data, form, pairs};
use crate::evaluate::Evaluator;
use crate::statwhy::Why;
use crate::statwhy::vocabulary::SCALES;

/// Up to this many datasets, a missing independence is named pair by pair.
const FEW: usize = 8;

/// The goals of one requirement, each with its written form.
type Goals = Vec<(Term, Term)>;

/// The catalogue's needs in the dialect's terms, with those of upstream's that say what the arguments mean.
/// The kernel checks the catalogue's own again.
fn calibrated(call: &Call) -> Vec<Requirement> {
    use Requirement::*;
    let mut all = vec![Sampled];
    all.extend(match call.test.design {
        Design::Paired if call.command.requires.contains(&Repeated) => Some(Repeated),
        Design::Paired => Some(Paired),
        _ => (call.datasets.len() > 1).then_some(Independent),
    });
    all.extend(call.test.needs.iter().filter_map(|need| match *need {
        Need::Normal | Need::NormalOrLarge => Some(Normal),
        Need::EqualVariance => Some(EqualVariance),
        Need::Continuous => Some(Continuous),
        Need::Bernoulli => Some(Bernoulli),
        Need::Scale(scale) => Some(ScaleFrom(scale)),
        Need::Monotone => Some(Monotone),
        Need::Large | Need::Symmetric | Need::SameShape | Need::AtLeast(_) | Need::AtMost(_) => None,
    }));
    all.extend(call.command.requires.iter().filter_map(|&required| match required {
        KnownNull | ProperLevel | Counts | Table | Tails | Possible | EachPossible => Some(required),
        WeakTails if call.command.records == Records::Different => Some(Possible),
        WeakTails => Some(Tails),
        Cells => Some(Possible),
        _ => None,
    }));
    all.extend(call.command.requires.contains(&KnownNull).then_some(ContinuousNull));
    all.extend(call.command.requires.contains(&Cells).then_some(ExpectedCounts));
    if let (Records::Feature(Word::Skew | Word::Kurtosis), Accuracy::Approximate { from }) =
        (call.command.records, call.test.accuracy)
    {
        all.push(Size(from));
    }
    all
}

impl Evaluator<'_> {
    pub(super) fn demand_requirements(&mut self, call: &Call, hypotheses: &[Term]) {
        let (command, is_calibrated) = (call.command, self.dialect.is_calibrated);
        for requirement in if is_calibrated { calibrated(call) } else { command.requires.to_vec() } {
            let includes_control =
                requirement == Requirement::Independent && call.test.design == Design::AgainstControl;
            let is_upstreams = command.requires.contains(&requirement) && !(is_calibrated && includes_control);
            let why = if is_upstreams {
                Why::Command(command.name, requirement)
            } else {
                Why::Calibrated(command.name, requirement)
            };
            for (goal, written) in self.goals(call, requirement, hypotheses) {
                self.demand(why, goal, written, call.span);
            }
        }
    }

    /// A predicate of the vocabulary.
    fn stated(&mut self, call: &Call, name: &str, args: &[Term]) -> (Term, Term) {
        (self.function(name, args, call.span), data(self.t, name, args))
    }

    /// `w |= formula`
    fn modal(&mut self, call: &Call, name: &str, args: &[Term]) -> (Term, Term) {
        let formula = data(self.t, name, args);
        (self.meaning(formula, Term::NOTHING, call.span), data(self.t, "|=", &[formula]))
    }

    fn goals(&mut self, call: &Call, requirement: Requirement, hypotheses: &[Term]) -> Goals {
        let t = self.t;
        let (distributions, datasets, null) = (&call.distributions[..], &call.datasets[..], call.given(Input::Null));
        let is_calibrated = self.dialect.is_calibrated;
        let mut of_each = |name| distributions.iter().map(|&x| self.modal(call, name, &[x])).collect::<Goals>();
        let settled = |holds: bool| vec![(holds.into(), Term::NOTHING)];
        match requirement {
            Requirement::Sampled if call.test.design == Design::Table => {
                vec![self.stated(call, "sampled2", &[datasets, distributions].concat())]
            }
            Requirement::Sampled => {
                datasets.iter().zip(distributions).map(|(&y, &d)| self.stated(call, "sampled", &[y, d])).collect()
            }
            Requirement::Independent => {
                let omits_control = call.test.design == Design::AgainstControl && !is_calibrated;
                match &datasets[..datasets.len() - usize::from(omits_control)] {
                    few if few.len() <= FEW => pairs(few).map(|pair| self.stated(call, "independent", &pair)).collect(),
                    many => vec![self.stated(call, "independent_list", &[chain(t, many)])],
                }
            }
            Requirement::Paired => vec![self.stated(call, "paired", datasets)],
            Requirement::Repeated => vec![self.stated(call, "repeated_sample", &[chain(t, datasets)])],
            Requirement::Normal if is_calibrated && call.test.needs.contains(&Need::NormalOrLarge) => {
                let normal = of_each("is_normal").into_iter().zip(datasets);
                normal
                    .map(|((goal, written), &y)| (t.or(&[t.known(goal), self.about(Word::LargeSample, &[y])]), written))
                    .collect()
            }
            Requirement::Normal => of_each("is_normal"),
            Requirement::Continuous => of_each("is_continuous"),
            Requirement::Bernoulli if call.given(Input::Success) == Term::NOTHING => {
                [of_each("is_bernoulli"), vec![self.stated(call, "is_binary_dataset", datasets)]].concat()
            }
            Requirement::Bernoulli => of_each("is_bernoulli"),
            Requirement::Unknown => settled(form(t, distributions[0]).0 == "UnknownD"),
            Requirement::ScaleFrom(scale) => {
                datasets.iter().filter_map(|&y| self.on_scale(call, y, Some(scale))).collect()
            }
            Requirement::UnknownVariances | Requirement::SomeUnknownVariance => {
                let each: Goals = distributions
                    .iter()
                    .map(|&d| self.modal(call, "Not", &[data(t, "check_variance", &[d])]))
                    .collect();
                // Of equal variances, one is unknown exactly if all are.
                let all_are_needed = requirement == Requirement::UnknownVariances
                    && !call.command.requires.contains(&Requirement::EqualVariance);
                if all_are_needed {
                    each
                } else {
                    vec![(t.or(&each.iter().map(|goal| goal.0).collect::<Vec<_>>()), each[0].1)]
                }
            }
            Requirement::EqualVariance => {
                // Equality is transitive, so the comparisons of one group with the rest are enough.
                let compared = call.compared().into_iter().take(distributions.len() - 1);
                compared.map(|pair| self.modal(call, "eq_variance", &pair)).collect()
            }
            Requirement::UnequalVariance => vec![self.modal(call, "Not", &[data(t, "eq_variance", distributions)])],
            Requirement::Groups(least) => settled(datasets.len() >= least as usize),
            Requirement::Size(least) => datasets.iter().map(|&y| self.sized(y, ">=", t.int(least.into()))).collect(),
            Requirement::EqualSizes => {
                let size = t.length(self.sample(datasets[0]));
                datasets[1..]
                    .iter()
                    .map(|&y| {
                        (
                            t.equal(t.length(self.sample(y)), size),
                            data(t, "=", &[length_of(t, y), length_of(t, datasets[0])]),
                        )
                    })
                    .collect()
            }
            Requirement::KnownNull => vec![self.stated(call, "is_known", &[null])],
            Requirement::ContinuousNull => vec![self.modal(call, "is_continuous", &[null])],
            Requirement::ProperLevel => {
                let bounds = [[Term::ZERO, call.given(Input::Level)], [call.given(Input::Level), Term::ONE]];
                bounds.map(|[low, high]| (t.less(low, high), data(t, "<.", &[low, high]))).into()
            }
            Requirement::Counts => self.counts(call),
            Requirement::Table => {
                let table = self.sample(datasets[0]);
                let matrix = (
                    self.function("is_matrix", &[table], call.span),
                    data(t, "is_matrix", &[written_data(t, datasets[0])]),
                );
                [self.categorical(call), vec![matrix]].concat()
            }
            Requirement::Cells => self.cells_of_table(call, hypotheses[0]),
            Requirement::ExpectedCounts => vec![self.stated(call, "expected_counts_suffice", datasets)],
            Requirement::Monotone => self.monotone(call),
            Requirement::Tails | Requirement::WeakTails | Requirement::Possible | Requirement::EachPossible => {
                self.priors(call, requirement, hypotheses)
            }
        }
    }

    fn priors(&mut self, call: &Call, requirement: Requirement, hypotheses: &[Term]) -> Goals {
        let t = self.t;
        let operators: &[(&str, bool)] = match (requirement, call.tail) {
            (Requirement::Possible, _) => &[],
            (Requirement::EachPossible, _) => &[("$!=", true)],
            (Requirement::WeakTails, _) => &[("$<=", true), ("$>=", true)],
            (_, Tail::Both) => &[("$<", true), ("$>", true)],
            (_, Tail::Greater) => &[("$>", true), ("$<", false)],
            (_, Tail::Less) => &[("$<", true), ("$>", false)],
        };
        let mut priors: Vec<(Term, bool)> = operators.is_empty().then(|| (hypotheses[0], true)).into_iter().collect();
        let skips_twins = matches!(call.command.name, "exec_oneway_ANOVA" | "exec_friedmanchisquare");
        for sides in call.sides(t).into_iter().filter(|sides| !skips_twins || sides[0] != sides[1]) {
            priors.extend(
                operators.iter().map(|&(operator, is_possible)| (call.comparison(t, operator, sides), is_possible)),
            );
        }
        priors.retain(|prior| !(prior.1 && self.dialect.is_calibrated && self.dialect.style.omits_priors));
        let goal = |(formula, is_possible)| match is_possible {
            true => self.modal(call, "Possible", &[formula]),
            false => self.modal(call, "Not", &[data(t, "Possible", &[formula])]),
        };
        priors.into_iter().map(goal).collect()
    }

    /// No scale means counts. Under the calibrated rules an unstated scale is what the population implies.
    fn on_scale(&mut self, call: &Call, dataset: Term, least: Option<Scale>) -> Option<(Term, Term)> {
        let t = self.t;
        let is_stated = self.record.dialect.scaled.contains(&dataset) || matches!(t.head(dataset), Head::Record { .. });
        let at = least.map_or(0, |scale| scale as usize + 1);
        (is_stated || !(self.dialect.is_calibrated || self.dialect.style.predates_scales)).then(|| {
            let scale = self.dataset_field(dataset, "scale");
            let written = data(t, "=", &[t.make(Head::Field("scale".into()), &[dataset]), data(t, SCALES[at], &[])]);
            (self.function("scale_leq", &[t.int(at as i64), scale], call.span), written)
        })
    }

    fn sized(&mut self, dataset: Term, relation: &str, size: Term) -> (Term, Term) {
        let t = self.t;
        let length = t.length(self.sample(dataset));
        let written = data(t, &t.as_int(size).unwrap_or_default().to_string(), &[]);
        let goal =
            t.and(&[t.at_most(size, length), if relation == "=" { t.at_most(length, size) } else { Term::TRUE }]);
        (goal, data(t, relation, &[length_of(t, dataset), written]))
    }

    /// Each distribution is categorical, and the data are counts.
    fn categorical(&mut self, call: &Call) -> Goals {
        let t = self.t;
        let mut goals: Goals = self.on_scale(call, call.datasets[0], None).into_iter().collect();
        for &distribution in &call.distributions {
            goals.push(match form(t, distribution) {
                ("CategoricalD", &[chances]) => {
                    self.stated(call, "is_prob_dist", &[chances, data(t, "(World !st interp)", &[])])
                }
                _ => (Term::FALSE, Term::NOTHING),
            });
        }
        goals
    }

    fn counts(&mut self, call: &Call) -> Goals {
        let t = self.t;
        let (dataset, expected) = (call.datasets[0], call.given(Input::Null));
        let (counts, written) = (self.sample(dataset), written_data(t, dataset));
        let fits = matches!(parameters(t, call.distributions[0]), Some((Family::Categorical, x)) if x.len() == t.args(expected).len());
        let mut goals = self.categorical(call);
        goals.push((fits.into(), Term::NOTHING));
        goals.push(self.stated(call, "is_prob_dist_const", &[expected]));
        goals.push(self.sized(dataset, "=", t.length(expected)));
        let (total, written_total) =
            (self.total(counts, call.span), data(t, "from_int", &[data(t, "sum", &[written])]));
        for &chance in t.args(expected) {
            let enough = data(t, ">=.", &[data(t, "*.", &[chance, written_total]), t.int(5)]);
            goals.push((t.at_most(t.int(5), t.multiply(chance, total)), enough));
        }
        if !self.dialect.is_calibrated {
            goals.push((self.all_reach_five(call, counts, 1), data(t, "for_all (fun n -> n >= 5)", &[written])));
        }
        goals
    }

    fn all_reach_five(&mut self, call: &Call, counts: Term, dimensions: usize) -> Term {
        let t = self.t;
        if dimensions == 0 {
            return t.at_most(t.int(5), counts);
        }
        t.fold(
            Fold::All,
            t.tuple(&self.each_item(counts, call.span, &mut |this, x| this.all_reach_five(call, x, dimensions - 1))),
        )
    }

    fn cells_of_table(&mut self, call: &Call, hypothesis: Term) -> Goals {
        let t = self.t;
        let (corrected, table) = (t.truth(call.given(Input::Yates)), self.sample(call.datasets[0]));
        let written = written_data(t, call.datasets[0]);
        let large = (self.all_reach_five(call, table, 2), data(t, "for_all (for_all (fun n -> n >= 5))", &[written]));
        let plain = [large, self.modal(call, "Possible", &[hypothesis])];
        let is_square = match t.items(table) {
            Some(&[first, _]) => t.equal(t.length(first), t.int(2)),
            _ => Term::FALSE,
        };
        let small = data(t, "for_some (for_some (fun n -> n < 5))", &[written]);
        let yates = [(is_square, Term::NOTHING), (self.has_small_cell(call, table), small)];
        let under = |condition| move |(goal, written)| (t.implies(condition, goal), written);
        plain.map(under(t.not(corrected))).into_iter().chain(yates.map(under(corrected))).collect()
    }

    /// By a fold over the rows, or by any assumed `exists` whose witness is such a cell.
    fn has_small_cell(&mut self, call: &Call, table: Term) -> Term {
        let t = self.t;
        let mut ways = self.each_item(table, call.span, &mut |this, row| {
            t.fold(Fold::Any, t.tuple(&this.each_item(row, call.span, &mut |_, cell| t.less(cell, t.int(5)))))
        });
        let facts: Vec<Term> = self.trace.facts.iter().map(|fact| fact.term).collect();
        for assumed in t.find(&facts, Contents::BOUND, |head| *head == Head::Quantified(Quantifier::Exists)) {
            let &[witness, body] = t.args(assumed) else { continue };
            let rows =
                self.each_item(table, call.span, &mut |this, row| this.binary(Operator::In, witness, row, call.span));
            let is_small_cell = t.and(&[t.less(witness, t.int(5)), t.fold(Fold::Any, t.tuple(&rows))]);
            ways.extend((satisfiable(t, &[body, t.not(is_small_cell)]) == Satisfiable::No).then_some(assumed));
        }
        t.fold(Fold::Any, t.tuple(&ways))
    }

    fn monotone(&mut self, call: &Call) -> Goals {
        let t = self.t;
        let means: Vec<Term> =
            call.distributions.iter().map(|&distribution| data(t, "mean", &[distribution])).collect();
        let (operator, means) = match call.tail {
            Tail::Both => return vec![(Term::FALSE, Term::NOTHING)],
            Tail::Greater => ("$<=", &means[..]),
            Tail::Less => ("$>=", &means[..means.len() - 1]),
        };
        means.windows(2).map(|pair| self.modal(call, "Know", &[data(t, operator, pair)])).collect()
    }
}

/// `y.data`
fn written_data(t: &Terms, dataset: Term) -> Term {
    t.make(Head::Field("data".into()), &[dataset])
}

/// `length y.data`
fn length_of(t: &Terms, dataset: Term) -> Term {
    data(t, "length", &[written_data(t, dataset)])
}
