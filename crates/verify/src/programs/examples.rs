//! Counterexamples. Only a run that breaks the contract counts as one; a solver's model just says where to look.

use statproof_core::{Language, Number, SequenceKind, Span, Type, Values, written_name};
use statproof_execute::{Cause, ClauseKind, Counterexample, Datum, Evidence, refute};
use statproof_logic::kernel::Checker;
use statproof_logic::term::{CONS, Term, Terms};
use statproof_report::{Finding, Rule};
use statproof_solver::Effort;

use crate::context::Context;

/// For so many goals of one unit the solver is asked for a model.
pub const MAX_HINTS: usize = 3;
/// The longest list that is read from a model.
const MAX_ITEMS: i64 = 8;

pub struct Search<'a> {
    context: &'a Context<'a>,
    evidence: Option<Evidence>,
}

impl<'a> Search<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        Self { context, evidence: None }
    }

    fn run(&self, hint: &[Option<Datum>]) -> Option<Evidence> {
        let (file, unit) = (self.context.file, self.context.unit);
        refute(
            file.program,
            file.source,
            unit.function.as_ref().filter(|_| unit.record.outline.is_some())?.name_span,
            hint,
        )
    }

    pub fn at_random(&mut self) {
        if self.evidence.is_none() {
            self.evidence = self.run(&[]);
        }
    }

    /// Tries the arguments for which the solver doubts a goal.
    pub fn near_model(&mut self, checker: &Checker, goal: usize) {
        if self.evidence.is_some() && !self.has_refuted() && !self.is_endless() {
            let found = self.model(checker, goal).and_then(|hint| self.run(&hint));
            self.evidence = found.filter(|found| matches!(found, Evidence::Counterexample(_))).or(self.evidence.take());
        }
    }

    fn model(&self, checker: &Checker, goal: usize) -> Option<Vec<Option<Datum>>> {
        let (t, inputs) = (self.context.t, &self.context.unit.inputs);
        let mut assertions = checker.negation(goal, Effort::Quick)?;
        let lists = inputs.iter().filter(|&&input| matches!(t.type_of(input), Type::Sequence(..)));
        assertions.extend(lists.map(|&list| t.at_most(t.length(list), t.int(MAX_ITEMS))));
        let mut script = checker.script(&assertions, Effort::Quick);
        let mut probes = Vec::new();
        for &input in inputs {
            read(t, input, &mut |term| {
                probes.push(script.name(term));
                MAX_ITEMS as f64
            });
        }
        let mut values = self
            .context
            .file
            .options
            .solver
            .example(&script.finish().ok().filter(|_| !probes.is_empty())?, &probes)?
            .into_iter();
        Some(inputs.iter().map(|&input| read(t, input, &mut |_| values.next().unwrap_or_default())).collect())
    }

    fn counterexample(&self) -> Option<&Counterexample> {
        if let Some(Evidence::Counterexample(found)) = &self.evidence { Some(found) } else { None }
    }

    pub fn has_refuted(&self) -> bool {
        self.counterexample().is_some()
    }

    pub fn broken_at(&self) -> Option<Span> {
        self.counterexample().map(|found| found.fault.span)
    }

    /// What was seen of runs that did not end.
    pub fn endless(&self) -> Option<&str> {
        if let Some(Evidence::None { why, .. }) = &self.evidence {
            why.strip_prefix(statproof_execute::ENDLESS)
        } else {
            None
        }
    }

    pub fn is_endless(&self) -> bool {
        self.endless().is_some()
    }

    /// How many runs kept the contract.
    pub fn passed(&self) -> Option<u64> {
        if let Some(Evidence::Cases(count)) = self.evidence { Some(count) } else { None }
    }

    pub fn finding(&self) -> Option<Finding> {
        let (context, Counterexample { arguments, fault, .. }) = (self.context, self.counterexample()?);
        let named = |(name, value): &(String, Datum)| format!("{name} = {}", shown(context.language(), value));
        let given = match arguments.iter().map(named).collect::<Vec<_>>().join(", ") {
            given if given.is_empty() => given,
            given => format!(" for {given}"),
        };
        let quoted = context.quote(fault.span);
        let (rule, message) = match fault.cause {
            Cause::Clause(ClauseKind::Decreases) => {
                (Rule::MayNotTerminate, format!("the measure `{quoted}` does not fall{given}"))
            }
            Cause::Clause(ClauseKind::CalleeRequires) => {
                (Rule::BrokenContract, format!("a call breaks the precondition `{quoted}`{given}"))
            }
            Cause::Clause(ClauseKind::Invariant) => {
                (Rule::BrokenContract, format!("the invariant `{quoted}` is false{given}"))
            }
            Cause::Clause(_) => (Rule::BrokenContract, format!("`{quoted}` is false{given}")),
            _ => (Rule::BrokenContract, format!("this fails{given}")),
        };
        let function = context.unit.function.as_ref()?;
        let finding = Finding::error(rule, fault.span, message);
        let finding =
            finding.note(format!("confirmed by running `{}`: {}", written_name(&function.name), fault.message));
        Some(finding.fix("mend the code or the clause, or rule such arguments out with `requires`"))
    }
}

/// Builds a value from the numbers that `number` gives for terms. It asks for the same terms whatever it is told.
fn read(t: &Terms, term: Term, number: &mut dyn FnMut(Term) -> f64) -> Option<Datum> {
    let mut holds = |condition| number(t.choose(condition, Term::ONE, Term::ZERO)) != 0.0;
    Some(match t.type_of(term) {
        Type::Bool => Datum::Bool(holds(term)),
        Type::Int => Datum::Int(Number::parse(&format!("{:.0}", number(term)))?),
        Type::Real => Datum::Real(number(term)),
        Type::Tuple(parts) => {
            let parts: Vec<_> = (0..parts.len() as i64).map(|at| read(t, t.item(term, t.int(at)), number)).collect();
            Datum::Sequence(SequenceKind::Tuple, parts.into_iter().collect::<Option<_>>()?)
        }
        Type::Sequence(kind, item) if kind.is_ordered() && !matches!(*item, Type::Sequence(..)) => {
            let (mut rest, mut items) = (term, Vec::new());
            for at in (0..MAX_ITEMS).map(|at| t.int(at)) {
                let (is_present, item) = match kind {
                    SequenceKind::Chain => (t.is(CONS, rest), t.part(CONS, 0, rest)),
                    _ => (t.less(at, t.length(term)), t.item(term, at)),
                };
                items.push((number(t.choose(is_present, Term::ONE, Term::ZERO)) != 0.0, read(t, item, number)));
                rest = t.part(CONS, 1, rest);
            }
            Datum::Sequence(
                kind,
                items.into_iter().take_while(|item| item.0).map(|item| item.1).collect::<Option<_>>()?,
            )
        }
        _ => return None,
    })
}

/// A value as the file's language writes it.
fn shown(language: &Language, value: &Datum) -> String {
    let all =
        |items: &[Datum], between| items.iter().map(|item| shown(language, item)).collect::<Vec<_>>().join(between);
    match value {
        _ if language.values != Values::Algebraic => value.abridged(),
        Datum::Nothing => "()".into(),
        Datum::Bool(truth) => truth.to_string(),
        Datum::Sequence(SequenceKind::Chain, items) => format!("[{}]", all(items, "; ")),
        Datum::Sequence(SequenceKind::Array, items) => format!("[|{}|]", all(items, "; ")),
        Datum::Sequence(_, items) => format!("({})", all(items, ", ")),
        Datum::Construct(name, parts) if !parts.is_empty() => format!("{name} ({})", all(parts, ", ")),
        _ => value.abridged(),
    }
}
