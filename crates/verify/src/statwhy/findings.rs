//! Findings about what a command demands, in the words of a StatWhy contract.

use statproof_core::{ExprKind, Operator, Quantifier, Span};
use statproof_logic::term::{Contents, Head, Term};
use statproof_logic::theory::{Answer, Calculus};
use statproof_logic::trace::{Obligation, ObligationKind};
use statproof_report::{Edit, Finding, Rule, Severity};

use super::advice::{describe, overclaim};
use super::{Notes, Why};
use crate::context::Context;

/// How many missing preconditions one finding spells out in its message.
const SHOWN: usize = 3;

/// The dialect's own goals that were not proved, each with its obligation.
pub type Unproved = Vec<(usize, Term, Answer)>;

/// The parts of one requirement that fail in the same way at one call.
struct Group {
    why: Why,
    answer: Answer,
    span: Span,
    written: Vec<Term>,
}

impl Context<'_> {
    fn notes(&self) -> &Notes {
        &self.unit.record.dialect
    }

    /// Whether a condition is one that the dialect explains itself.
    pub fn is_dialect_goal(&self, kind: &ObligationKind, term: Term) -> bool {
        matches!(kind, ObligationKind::Requirement(_)) || self.notes().equations.contains_key(&term)
    }

    /// What a command demands, as a contract would state it.
    pub fn demanded(&self, kind: &ObligationKind) -> Option<String> {
        let ObligationKind::Requirement(at) = kind else { return None };
        Some(self.notes().demands[*at].written).filter(|&written| written != Term::NOTHING).map(|x| self.print(x))
    }

    /// Adds the findings for these goals, in place of others that have the same cause.
    pub fn explain_dialect(&self, unproved: &Unproved, findings: &mut Vec<Finding>) {
        let own = self.requirements(unproved);
        let is_requirement = |rule| matches!(rule, Rule::MissingAssumption | Rule::WrongTest | Rule::Unsupported);
        findings.retain(|other| !is_requirement(other.rule) || own.iter().all(|finding| finding.span != other.span));
        findings.extend(own);
        let granted = self.notes().granted.iter();
        findings.extend(granted.map(|(span, text)| Finding::new(Severity::Note, Rule::Trusted, *span, text)));
        for &(obligation, atom, _) in unproved {
            let obligation = &self.theory.trace.obligations[obligation];
            let is_told =
                findings.iter().any(|other| obligation.span.contains(other.span) && other.severity == Severity::Error);
            findings.extend(self.equation(atom, obligation).filter(|_| !is_told));
        }
        let is_calibrated = self.theory.rules.calculus == Calculus::Calibrated;
        let overclaims =
            self.notes().calls.iter().find_map(|(_, command, _)| overclaim(command)).filter(|_| is_calibrated);
        for finding in findings.iter_mut().filter(|_| self.language().uses_statwhy()) {
            match (finding.rule, &mut finding.fix) {
                (Rule::UntestedClaim, _) => _ = finding.notes.splice(..0, overclaims.clone()),
                (Rule::WeakConjunction, Some(fix)) => {
                    *fix += ", and drop any equation with `compose_pvs`, which takes the least"
                }
                _ => {}
            }
        }
    }

    /// The place in a clause where this is stated; the whole clause if there is none.
    pub fn place_of(&self, statement: Term, clause: Span) -> Span {
        let places = self.notes().places.iter().filter(|(term, span)| *term == statement && clause.contains(*span));
        places.map(|place| place.1).next().unwrap_or(clause)
    }

    /// One finding for each cause among these obligations, which were not proved.
    fn requirements(&self, failed: &Unproved) -> Vec<Finding> {
        if failed.is_empty() {
            return Vec::new();
        }
        let (t, trace) = (self.t, self.theory.trace);
        let facts: Vec<Term> = trace.facts.iter().map(|fact| fact.term).collect();
        let is_hard = |head: &Head| matches!(head, Head::Opaque(_) | Head::Quantified(Quantifier::ForAll));
        let may_be_stated = !t.find(&facts, Contents::OPAQUE | Contents::BOUND, is_hard).is_empty();
        let mut seen = rustc_hash::FxHashSet::default();
        let mut groups: Vec<Group> = Vec::new();
        for &(obligation, _, answer) in failed {
            let obligation = &trace.obligations[obligation];
            let ObligationKind::Requirement(at) = obligation.kind else { continue };
            let (demand, span) = (self.notes().demands[at], obligation.span);
            let answer = match answer {
                Answer::No => answer,
                _ if may_be_stated || t.has(obligation.goal, Contents::OPAQUE) => Answer::Unknown,
                _ if demand.written == Term::NOTHING => Answer::No,
                _ => Answer::Open,
            };
            if demand.written != Term::NOTHING && !seen.insert(demand.written) {
                continue;
            }
            match groups.iter_mut().find(|group| (group.why, group.answer, group.span) == (demand.why, answer, span)) {
                Some(group) => group.written.push(demand.written),
                None => groups.push(Group { why: demand.why, answer, span, written: vec![demand.written] }),
            }
        }
        groups.iter().map(|group| self.requirement(group)).collect()
    }

    fn requirement(&self, Group { why, answer, span, written }: &Group) -> Finding {
        let texts: Vec<String> = written.iter().filter(|&&x| x != Term::NOTHING).map(|&x| self.print(x)).collect();
        let (need, harm, otherwise) = match *why {
            Why::Command(name, requirement) | Why::Calibrated(name, requirement) => {
                let (need, harm, otherwise) = describe(requirement, name);
                (format!("`{name}` needs {need}"), harm, otherwise)
            }
            Why::EqualLists(name) => {
                let need = format!("`{name}` needs one dataset for each distribution");
                (need, "", "give lists of the same length")
            }
            Why::EmptyHistory => {
                let harm = "an earlier test of the same hypothesis would add to the p-value";
                ("the composed p-value needs to know of every test so far".to_owned(), harm, "")
            }
            Why::KeptHistory => {
                return Finding::error(Rule::DroppedTest, *span, "this overwrites the history of tests")
                    .note("every test that was run counts toward the p-value, whether or not it is remembered")
                    .fix("remove the assignment, and report the p-value that `compose_pvs` gives");
            }
        };
        let mut listed: Vec<String> = texts
            .iter()
            .take(SHOWN)
            .map(|text| format!("`{}`", text.trim_start_matches("(World !st interp) |= ")))
            .collect();
        listed.extend((texts.len() > SHOWN).then(|| format!("{} more", texts.len() - SHOWN)));
        let (listed, all) = (listed.join(", "), texts.join(" /\\ "));
        let mut finding = match answer {
            Answer::No if texts.is_empty() => Finding::error(Rule::WrongTest, *span, need),
            Answer::No => Finding::error(Rule::WrongTest, *span, format!("{need}, but here {listed} is false")),
            Answer::Unknown => {
                let message = format!("{need}; statproof cannot tell whether the contract gives {listed}");
                Finding::warning(Rule::Unsupported, *span, message)
                    .fix(format!("state it outright: {}", self.clause(&all)))
            }
            _ => {
                let finding = Finding::error(Rule::MissingAssumption, *span, format!("{need}; nothing says {listed}"));
                let otherwise = if otherwise.is_empty() { String::new() } else { format!("\notherwise {otherwise}") };
                Finding {
                    edits: self.insertion(&all),
                    ..finding.fix(format!("if it is true, state: {}{otherwise}", self.clause(&all)))
                }
            }
        };
        if *answer == Answer::No {
            finding = finding.fix(if otherwise.is_empty() { "correct the contract or the call" } else { otherwise });
        }
        finding.notes.extend((!harm.is_empty()).then(|| harm.to_owned()));
        if let Why::Calibrated(..) = why {
            finding = finding.note("StatWhy does not ask for this, and neither does `--calculus statwhy`");
        }
        finding
    }

    /// Joins the text to the front of a precondition that `/\` does not regroup.
    fn insertion(&self, text: &str) -> Vec<Edit> {
        let clauses = self
            .unit
            .function
            .as_ref()
            .and_then(|function| function.contract.as_ref())
            .map_or(&[][..], |x| &x.requires);
        let is_loose = |kind: &ExprKind| {
            matches!(kind, ExprKind::Or(..) | ExprKind::Binary(Operator::Implies | Operator::Equal, ..))
        };
        let start = clauses.iter().find(|clause| !is_loose(&clause.expr.kind)).map(|clause| clause.expr.span.start);
        start.map(|start| Edit { span: Span { start, end: start }, text: format!("{text} /\\ ") }).into_iter().collect()
    }

    /// Why a statement about `compose_pvs` fails, if this atom stands for one.
    fn equation(&self, atom: Term, obligation: &Obligation) -> Option<Finding> {
        let (equation, show) = (self.notes().equations.get(&atom)?, |term| self.print(term));
        let (formula, composed) = (show(equation.formula), show(equation.composed));
        if self.theory.at(obligation.path, obligation.facts).establish(equation.condition) == Answer::Unknown {
            let message =
                format!("statproof cannot tell whether this p-value is `{composed}`, as composed for `{formula}`");
            return Some(Finding::warning(Rule::Unsupported, equation.span, message));
        }
        let Some(untested) = equation.untested else {
            let message =
                format!("the history gives `{formula}` the p-value `{composed}`, not `{}`", show(equation.claimed));
            return Some(
                Finding::error(Rule::BrokenContract, equation.span, message)
                    .note("`compose_pvs` gives `Eq` for one test, and `Leq` of the sum for repeats and disjunctions or of the least for conjunctions")
                    .fix(format!("return and state that value: {composed}")),
            );
        };
        let finding = Finding::error(
            Rule::UntestedClaim,
            equation.span,
            format!("the history holds no test of `{}`", show(untested)),
        )
        .note("`compose_pvs` finds a hypothesis by its form: the order of the operands and the brackets matter");
        Some(self.with_recorded(finding).fix("test it, or write the hypothesis as its command records it"))
    }

    /// Points at the first few calls, with what each records.
    fn with_recorded(&self, finding: Finding) -> Finding {
        self.notes().calls.iter().take(SHOWN).fold(finding, |finding, (span, _, hypotheses)| {
            let more = if hypotheses.len() > 1 { ", and so on" } else { "" };
            finding.related(*span, format!("this records `{}`{more}", self.print(hypotheses[0])))
        })
    }
}
