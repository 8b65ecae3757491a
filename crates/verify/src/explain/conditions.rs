//! Findings about plain conditions, preconditions and contradictory assumptions.

use statproof_core::Word;
use statproof_logic::term::{Contents, Head, Tabular, Term};
use statproof_logic::theory::{Answer, Contradiction};
use statproof_logic::trace::{Gap, Obligation, ObligationKind};
use statproof_report::{Finding, Rule};

use crate::context::Context;

pub fn gap(gap: &Gap) -> Finding {
    Finding::warning(Rule::Unsupported, gap.span, &gap.why)
}

pub fn contradiction(context: &Context, found: &Contradiction) -> Finding {
    let span = context.place_of(found.term, context.theory.trace.facts[found.fact].span);
    let message = match found.term {
        Term::FALSE => "this assumption can never hold".to_owned(),
        term => format!("the assumptions contradict one another: `{}` is ruled out by the rest", context.show(term)),
    };
    Finding::error(Rule::VacuousContract, span, message)
        .note("no study meets contradictory assumptions, so they would prove anything")
        .fix("remove or correct the assumption that does not describe your study")
}

pub fn condition(context: &Context, obligation: &Obligation, term: Term, path: Term, answer: Answer) -> Finding {
    let (t, span) = (context.t, obligation.span);
    let shown = context.show(term);
    let is_statistical = t.has(term, Contents::STATEMENT | Contents::POPULATION);
    let broken = |message: String| Finding::error(Rule::BrokenContract, span, message);
    match (&obligation.kind, t.view(term)) {
        (ObligationKind::PlannedEffect, _) => super::studies::observed_power(span),
        (ObligationKind::PoweredTest, _) => super::studies::unpowered(context, term, answer, span),
        (ObligationKind::CountsArgument(callee, given), _) => {
            let given = context.show(*given);
            if term == Term::FALSE {
                let message =
                    format!("`{callee}` takes the counts of all the categories of a sample, which `{given}` is not");
                return Finding::error(Rule::WrongTest, span, message)
                    .fix("pass the number of observations in each category");
            }
            let message = format!("`{callee}` takes counts, and `{given}` may hold the observations themselves");
            Finding::warning(Rule::Unsupported, span, message)
                .fix(format!("count each category; or, if these are the counts, state `{shown}`"))
        }
        (ObligationKind::Termination, _) if term == Term::FALSE => {
            Finding::error(Rule::MayNotTerminate, span, "this function never returns, so its contract says nothing")
        }
        (ObligationKind::Termination, _) => Finding::warning(Rule::MayNotTerminate, span, "this is not shown to end")
            .fix("give it a measure that falls with each round: #@ decreases ..."),
        (_, (Head::Statement(Word::Familywise | Word::Fdr), &[hypotheses, ps]))
            if let (Some(hypotheses), Some(ps)) = (t.items(hypotheses), t.items(ps)) =>
        {
            let message = format!("the claim has {} hypotheses and {} p-values", hypotheses.len(), ps.len());
            broken(message).fix("give one p-value for each hypothesis, in the same order")
        }
        (_, (Head::Statement(Word::Familywise | Word::Fdr), &[_, ps]))
            if !t.has(ps, Contents::OPAQUE)
                && t.pieces(ps).is_some_and(|all| all.iter().any(|p| !context.theory.is_fixed(p.guard))) =>
        {
            Finding::error(Rule::Selection, span, "the data decide which p-values are in this family")
                .fix("adjust and report the p-values of all the tests")
        }
        (ObligationKind::Precondition(callee, clause), (Head::Statement(Word::Sampled), &[sample, ..]))
            if answer == Answer::Unknown
                && let Some(id) = context.theory.before_data(path, obligation.facts).doubted_unit(sample) =>
        {
            super::tables::doubted_unit(context, callee, span, id).related(*clause, "required here")
        }
        _ if answer == Answer::Unknown => {
            context.not_understood(&format!("`{}`", context.quote(span)), &[term, path], span)
        }
        (_, (Head::Fixed, &[order])) if let Some(&[sorted]) = t.as_tabular(Tabular::Order, order) => {
            let message = format!("`{}` is sorted, and is handed on as a sample", context.show(sorted));
            Finding::error(Rule::Selection, span, message)
                .note("a slice of it may be tested, and a slice of sorted rows is no random sample")
                .fix("hand on the rows in the order in which they were drawn")
        }
        (ObligationKind::FixedArgument(callee, param), _) => Finding::error(
            Rule::Selection,
            span,
            format!("the data choose `{param}`, which `{callee}` takes as fixed in advance"),
        )
        .note(format!("the contract of `{callee}` holds for each fixed `{param}`, not for one picked after looking"))
        .fix(format!("fix `{param}` before seeing the data, or call `{callee}` for each choice and adjust for all")),
        (_, (Head::Fixed, _))
            if !t
                .find(&[obligation.goal], Contents::STATEMENT, |head| {
                    matches!(head, Head::Statement(Word::Familywise | Word::Fdr))
                })
                .is_empty() =>
        {
            Finding::error(Rule::Selection, span, "the data choose which of several families is reported")
                .note("each family keeps its error rate; the one that is picked after looking does not")
                .fix("report all of them, or adjust all their p-values together")
        }
        (_, (Head::Fixed, _)) => {
            Finding::error(Rule::Selection, span, "the data choose which value is taken as the sample")
                .note("each candidate may be a random sample; the one that is picked after looking is not")
                .fix("choose in advance, or test each candidate and adjust for all of them")
        }
        (ObligationKind::Precondition(callee, clause), (Head::Statement(Word::Sampled), &[sample, ..]))
            if let Some(id) = context.theory.before_data(path, obligation.facts).repeated_unit(sample) =>
        {
            super::tables::pseudoreplication(context, callee, span, sample, id).related(*clause, "required here")
        }
        (ObligationKind::Precondition(callee, clause), _) => {
            let finding = match (is_statistical, answer) {
                (true, Answer::No) => {
                    Finding::error(Rule::WrongTest, span, format!("`{callee}` requires `{shown}`, which is false here"))
                }
                (true, _) => {
                    let message = format!("`{callee}` requires `{shown}`; nothing says so");
                    context.stating_about(
                        Finding::error(Rule::MissingAssumption, span, message),
                        "if it is so, state it",
                        term,
                        &shown,
                    )
                }
                _ => broken(format!("`{callee}` requires `{}`, which may be false here", context.quote(*clause))),
            };
            finding.related(*clause, "required here")
        }
        (ObligationKind::Index, _) => {
            context.stating(broken("this index may be out of range".into()), "check it, or state", &shown)
        }
        (ObligationKind::Division, _) => {
            context.stating(broken("this may divide by zero".into()), "check it, or state", &shown)
        }
        (ObligationKind::Recycling, _) => {
            context.stating(broken("R repeats the shorter of these columns".into()), "check it, or state", &shown)
        }
        (ObligationKind::Types, _) => {
            let fails = if term == Term::FALSE { "fails" } else { "may fail" };
            broken(format!("this {fails}: a value of this type does not allow it"))
        }
        (ObligationKind::Match, _) => broken("some value matches no pattern here".into()),
        (_, (Head::Statement(Word::Known), _)) => broken(format!("`{shown}` does not follow from the assumptions"))
            .note("a test gives belief, never knowledge"),
        (_, (Head::Zero, _)) if pairs_hypotheses(context, obligation.goal, term) => {
            let finding = broken("there may be more hypotheses than p-values, or fewer".into());
            context.stating(finding, "if there is one for each, state it", &shown)
        }
        _ if term == Term::FALSE => broken(format!("`{}` does not hold", context.quote(span))),
        _ => broken(format!("`{}` may not hold", context.quote(span))).note(format!("nothing shows that {shown}")),
    }
}

/// Whether a part of a goal is what a family adds to it: that its hypotheses are as many as its p-values.
fn pairs_hypotheses(context: &Context, goal: Term, part: Term) -> bool {
    let t = context.t;
    let is_family = |&x: &Term| matches!(t.head(x), Head::Statement(Word::Familywise | Word::Fdr));
    let lengths = t.args(t.args(part)[0]);
    matches!(t.conjuncts(goal)[..], [a, b] if [a, b].iter().any(is_family))
        && lengths.len() == 2
        && lengths.iter().all(|&x| *t.head(x) == Head::Length)
}
