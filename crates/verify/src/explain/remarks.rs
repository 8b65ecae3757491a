//! What a proof rests on besides its contract.

use statproof_catalogue::{Accuracy, Need};
use statproof_core::{Family, written_name};
use statproof_logic::term::{Contents, Head, Tabular, Term};
use statproof_logic::trace::{Event, EventKind, ObligationKind};
use statproof_report::{Assumption, Finding, Rule, Severity};

use crate::context::Context;

fn tests<'a>(context: &Context<'a>) -> impl Iterator<Item = (&'a Event, Term)> {
    let events = context.theory.trace.history.iter().filter(|event| event.role.is_none());
    events.filter_map(|event| if let EventKind::Test { test, .. } = event.kind { Some((event, test)) } else { None })
}

/// What the unit's tests take for granted that no contract can state.
pub fn caveats(context: &Context) -> Vec<Assumption> {
    let mut all: Vec<Assumption> = Vec::new();
    let of_entries = tests(context)
        .filter_map(|(event, test)| Some((format!("{}: {}", event.callee, context.t.entry(test).caveat?), event.span)));
    for (text, span) in of_entries.chain(context.unit.record.granted.iter().cloned()) {
        all.extend(all.iter().all(|known| known.text != text).then_some(Assumption { text, reason: None, span }));
    }
    all
}

/// A row whose label is missing is taken to be in no sample, but `!=` takes it in and R's `[` makes it `NA`.
pub fn complete_labels(context: &Context) -> Option<Assumption> {
    let (t, trace) = (context.t, context.theory.trace);
    let handed_on = trace.obligations.iter().filter(|it| matches!(it.kind, ObligationKind::Precondition(..)));
    let uses = tests(context).map(|(event, test)| (test, event.span)).chain(handed_on.map(|it| (it.goal, it.span)));
    let (mut columns, mut first) = (Vec::new(), None);
    for (used, span) in uses {
        for rows in t.find(&[used], Contents::TABLE, |head| *head == Head::Table(Tabular::Rows)) {
            let conditions = t.conjuncts(t.args(rows)[1]);
            let choices = conditions.iter().filter(|&&it| t.as_tabular(Tabular::Present, it).is_none());
            for column in choices.flat_map(|&it| t.itemwise_leaves(it)) {
                let is_checked = conditions.contains(&t.tabular(Tabular::Present, &[column]));
                if t.as_tabular(Tabular::Column, column).is_some() && !is_checked && !columns.contains(&column) {
                    columns.push(column);
                    first.get_or_insert(span);
                }
            }
        }
    }
    let span = first?;
    Some(Assumption {
        text: format!("no value is missing in what chooses the rows: {}", context.show_all(&columns)),
        reason: None,
        span,
    })
}

/// Notes on a proof: the approximations and the trusted functions that it rests on.
pub fn remarks(context: &Context) -> Vec<Finding> {
    let (t, theory) = (context.t, context.theory);
    let approximate = tests(context).filter_map(|(event, test)| {
        let entry = t.entry(test);
        let scope = theory.before_data(event.path, theory.trace.facts.len());
        let is_normal = |&source: &Term| scope.proves(t.in_family(Family::Normal, source));
        let message = match entry.accuracy {
            _ if entry.needs.contains(&Need::NormalOrLarge) && !scope.sources(test).iter().all(is_normal) => {
                format!(
                    "{} rests here on the central limit theorem; the more skewed the data, the more it needs",
                    entry.title
                )
            }
            Accuracy::Approximate { from } => {
                format!("{} is approximate; it is trusted from {from} observations a sample", entry.title)
            }
            Accuracy::Exact => return None,
        };
        Some(Finding::new(Severity::Note, Rule::Approximate, event.span, message))
    });
    let record = &context.unit.record;
    let called = record.calls.iter().map(|call| (&call.function, call.obligation.span));
    let used = record.uses.iter().map(|call| (&call.function, call.obligation.span));
    let trusted = called.chain(used).filter(|(function, _)| function.body.is_none()).map(|(function, span)| {
        let message = format!("`{}` has no body; its contract is trusted", written_name(&function.name));
        Finding::new(Severity::Note, Rule::Trusted, span, message)
    });
    approximate.chain(trusted).collect()
}
