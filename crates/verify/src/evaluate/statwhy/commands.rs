//! A call of one of StatWhy's commands: its arguments, its hypotheses, and its place in the history.

use statproof_catalogue::statwhy::{Command, Input, Records};
use statproof_catalogue::{Design, Need, Tail, Test, WILLIAMS};
use statproof_core::{SequenceKind, Span, Statistics, Word};
use statproof_logic::term::{Head, Term, Terms, TestParts};
use statproof_logic::trace::{Basis, EventKind};

use super::formulas::{disjunction, feature, parameters};
use super::{chain, data, form, pairs};
use crate::evaluate::Evaluator;
use crate::statwhy::Why;

/// The arguments of a call, as written. A control comes last.
#[derive(Clone)]
pub struct Call {
    pub command: &'static Command,
    pub test: &'static Test,
    pub distributions: Vec<Term>,
    pub datasets: Vec<Term>,
    others: Vec<(Input, Term)>,
    /// `Greater` for `Up`: the left side of each comparison is the greater.
    pub tail: Tail,
    pub span: Span,
}

impl Call {
    pub fn given(&self, input: Input) -> Term {
        self.others.iter().find(|other| other.0 == input).map_or(Term::NOTHING, |other| other.1)
    }

    /// The distributions that are compared with one another, in the order of the p-values.
    pub fn compared(&self) -> Vec<[Term; 2]> {
        match (self.test.design, &self.distributions[..]) {
            (Design::AgainstControl, [treated @ .., control]) => treated.iter().map(|&x| [*control, x]).collect(),
            _ => pairs(&self.distributions).collect(),
        }
    }

    /// The two sides of each comparison.
    pub fn sides(&self, t: &Terms) -> Vec<[Term; 2]> {
        let null = self.given(Input::Null);
        let constant = |value| data(t, "Real", &[data(t, "Const", &[value])]);
        let of = |word, distribution| feature(t, word, distribution, self.given(Input::Level));
        match (self.command.records, self.test.design) {
            (Records::Feature(word), Design::OneSample) => {
                vec![[of(word, self.distributions[0]), constant(if null == Term::NOTHING { Term::ZERO } else { null })]]
            }
            (Records::Feature(word), _) => self.compared().into_iter().map(|pair| pair.map(|x| of(word, x))).collect(),
            (Records::Probabilities, _) => {
                let chances = parameters(t, self.distributions[0]).map_or(&[][..], |family| family.1);
                chances.iter().zip(t.args(null)).map(|(&p, &q)| [data(t, "Real", &[p]), constant(q)]).collect()
            }
            (_, Design::OneSample) => vec![[self.distributions[0], null]],
            _ => self.compared(),
        }
    }

    /// A comparison of real terms, or the like of distributions.
    pub fn comparison(&self, t: &Terms, operator: &str, sides: [Term; 2]) -> Term {
        match self.command.records {
            Records::Different | Records::Shifted => data(t, &format!("{operator}^"), &sides),
            _ => data(t, operator, &sides),
        }
    }

    pub fn gives_array(&self) -> bool {
        matches!(self.test.design, Design::AllPairs | Design::AgainstControl)
    }

    /// What the history gets, one formula for each p-value.
    pub fn hypotheses(&self, t: &Terms) -> Vec<Term> {
        let denial = |name| vec![data(t, "Not", &[data(t, name, &self.distributions)])];
        let operator = match self.tail {
            Tail::Both => "$!=",
            Tail::Greater => "$>",
            Tail::Less => "$<",
        };
        let each = |operator| self.sides(t).into_iter().map(move |sides| self.comparison(t, operator, sides));
        match (self.command.records, form(t, self.given(Input::NullFamily)).0) {
            (Records::Outside, "Expon") => denial("is_exponential"),
            (Records::Outside, "Logistic") => denial("is_logistic"),
            (Records::Outside, _) => denial("is_normal"),
            (Records::Dependent, _) => denial("independent_dist"),
            (Records::Shifted, _) => vec![disjunction(t, each("$>").chain(each("$<")))],
            _ if self.gives_array() => each(operator).collect(),
            _ => vec![disjunction(t, each(operator))],
        }
    }
}

impl Evaluator<'_> {
    pub(super) fn command(&mut self, command: &'static Command, given: &[Term], span: Span) -> Term {
        let t = self.t;
        // Releases up to 1.2 take two datasets as one pair.
        let spread = |&argument: &Term| match t.view(self.resolve(argument)) {
            (Head::Sequence(SequenceKind::Tuple), both) => both.to_vec(),
            _ => vec![self.resolve(argument)],
        };
        let arguments: Vec<Term> = given.iter().flat_map(spread).collect();
        // Why3-py's binomial test takes a dataset of zeros and ones instead.
        let is_why3_py = self.program.language.statistics == Statistics::StatWhyPy;
        let inputs: Vec<Input> =
            command.inputs.iter().copied().filter(|&x| !is_why3_py || x != Input::Success).collect();
        if arguments.len() < inputs.len() && !is_why3_py {
            return self.partial(command.name, given);
        }
        if arguments.len() != inputs.len() {
            return self.not_run(command, &format!("it takes {} arguments", inputs.len()), given, span);
        }
        self.with_inputs(command, &inputs, &arguments, span)
    }

    /// Splits a choice among the arguments into a call for each case.
    fn with_inputs(&mut self, command: &'static Command, inputs: &[Input], arguments: &[Term], span: Span) -> Term {
        let t = self.t;
        if let Some(at) = arguments.iter().position(|&argument| *t.head(argument) == Head::If) {
            return self.each_alternative(arguments[at], &mut |this, argument| {
                this.with_inputs(command, inputs, &[&arguments[..at], &[argument], &arguments[at + 1..]].concat(), span)
            });
        }
        match read_call(t, command, inputs, arguments, span) {
            Ok(call) => self.run_command(&call),
            Err(why) => self.not_run(command, why, arguments, span),
        }
    }

    fn not_run(&mut self, command: &Command, why: &str, arguments: &[Term], span: Span) -> Term {
        let why = format!("this call of `{}` is not understood: {why}", command.name);
        self.gap(span, &why);
        self.opaque(format!("this call of `{}`", command.name), span, arguments)
    }

    fn run_command(&mut self, call: &Call) -> Term {
        let (t, command, span) = (self.t, call.command, call.span);
        let is_table = call.test.design == Design::Table;
        t.spend(call.distributions.len().pow(2));
        if !is_table && call.distributions.len() != call.datasets.len() || t.exhausted() {
            self.demand(Why::EqualLists(command.name), Term::FALSE, Term::NOTHING, span);
            return self.opaque(format!("this call of `{}`", command.name), span, &call.datasets);
        }
        let hypotheses = call.hypotheses(t);
        let outer = std::mem::replace(&mut self.specifying, true);
        self.demand_requirements(call, &hypotheses);
        self.specifying = outer;

        let mut samples: Vec<Term> = call.datasets.iter().map(|&dataset| self.sample(dataset)).collect();
        let mut sources: Vec<Term> =
            call.distributions.iter().map(|&distribution| self.population(distribution)).collect();
        // StatWhy lists the highest dose first, and puts the control on the left of each comparison.
        let is_reversed = *call.test == WILLIAMS;
        if is_reversed {
            samples[..hypotheses.len()].reverse();
            sources[..hypotheses.len()].reverse();
        }
        let tail = match (call.test.design, call.tail) {
            (Design::AgainstControl, Tail::Greater) => Tail::Less,
            (Design::AgainstControl, Tail::Less) => Tail::Greater,
            (_, tail) => tail,
        };
        let options = t.tuple(&[Input::Success, Input::Lambda, Input::Yates].map(|input| call.given(input)));
        let (null, level, populations) = (self.null(call), call.given(Input::Level), t.tuple(&sources));
        let test = t.test(call.test, TestParts { samples: t.tuple(&samples), null, level, options, populations });
        let mut ps: Vec<Term> = (0..hypotheses.len()).map(|at| t.p_value(test, tail, at)).collect();
        if is_reversed {
            ps.reverse();
            let ascending: Vec<Term> = ps.windows(2).map(|pair| t.at_most(pair[0], pair[1])).collect();
            self.add_fact(t.and(&ascending), span, Basis::Derived);
        }
        if let (Records::Shifted, &[a, b]) = (command.records, &sources[..]) {
            let ordered = t.or(&[t.same_distribution(a, b), t.below(a, b), t.below(b, a)]);
            self.grant(call, ordered, "one population is stochastically at most the other");
        }
        if call.test.needs.contains(&Need::Symmetric) {
            let symmetric: Vec<Term> = sources.iter().map(|&x| t.property(Word::Symmetric, &[x])).collect();
            self.grant(call, t.and(&symmetric), "the populations are symmetric");
        }
        let (name, kind) = (t.text(command.entry_name()), if command.is_bound { "Leq" } else { "Eq" });
        let entries = hypotheses.iter().zip(&ps).map(|(&formula, &p)| t.tuple(&[name, formula, data(t, kind, &[p])]));
        if !self.specifying {
            self.add_entries(EventKind::Test { test, tail }, entries.collect(), command.name, span);
            self.record.dialect.calls.push((span, command, hypotheses));
        }
        if call.gives_array() { self.new_sequence(SequenceKind::Array, &ps) } else { ps[0] }
    }

    /// Takes for granted what the calibrated rules need and no StatWhy contract can state, unless it is false.
    fn grant(&mut self, call: &Call, condition: Term, text: &str) {
        if self.dialect.is_calibrated && !matches!(condition, Term::TRUE | Term::FALSE) {
            self.add_fact(condition, call.span, Basis::Derived);
            self.record
                .dialect
                .granted
                .push((call.span, format!("`{}` takes for granted that {text}", call.command.name)));
        }
    }

    /// The null value or distribution, as the logic has it.
    fn null(&mut self, call: &Call) -> Term {
        let (t, null) = (self.t, call.given(Input::Null));
        match call.command.records {
            Records::Different if null != Term::NOTHING => self.population(null),
            Records::Probabilities => {
                let chances: Vec<Term> = t.args(null).iter().map(|&chance| data(t, "Const", &[chance])).collect();
                self.population(data(t, "CategoricalD", &[chain(t, &chances)]))
            }
            _ => null,
        }
    }
}

fn read_call(
    t: &Terms,
    command: &'static Command,
    inputs: &[Input],
    arguments: &[Term],
    span: Span,
) -> Result<Call, &'static str> {
    let (distributions, datasets, others) = Default::default();
    let mut call = Call { command, test: command.test, distributions, datasets, others, tail: Tail::Both, span };
    for (&input, &argument) in inputs.iter().zip(arguments) {
        let listed = t.items(argument).ok_or("the items of its lists are not known");
        match (input, form(t, argument).0) {
            (Input::Population, _) => call.distributions.push(argument),
            (Input::Dataset, _) => call.datasets.push(argument),
            (Input::Populations, _) => call.distributions.extend(listed?),
            (Input::Datasets, _) => call.datasets.extend(listed?),
            (Input::Alternative, "Two") => {}
            (Input::Alternative, "Up") => call.tail = Tail::Greater,
            (Input::Alternative, "Low") => call.tail = Tail::Less,
            (Input::Alternative, _) => return Err("its alternative is not seen to be `Two`, `Up` or `Low`"),
            (Input::NullFamily, family @ ("Norm" | "Expon" | "Logistic")) => call.test = command.test_for(family),
            (Input::NullFamily, _) => return Err("its family is not seen to be `Norm`, `Expon` or `Logistic`"),
            (Input::Null, _) if command.records == Records::Probabilities => _ = listed?,
            _ => {}
        }
        call.others.push((input, argument));
    }
    let is_misplaced = |&x: &Term| t.as_number(x).is_some() || matches!(t.head(x), Head::Construct(_));
    let is_distribution = |&x: &Term| !matches!(t.head(x), Head::Number(_) | Head::Record { .. } | Head::Sequence(_));
    match () {
        _ if call.datasets.iter().any(is_misplaced) || !call.distributions.iter().all(is_distribution) => {
            Err("its distributions come before its datasets")
        }
        _ if call.distributions.len() < 2 && inputs.contains(&Input::Populations) => Err("it needs two groups"),
        _ => Ok(call),
    }
}
