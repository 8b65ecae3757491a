//! Checks the versions of each unit's draft, and keeps the fullest that verifies and does no harm.

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashSet};

use anyhow::Result;
use statproof_report::{DraftClause, FileReport, Finding, GUESS, Rule, Side, Unit, Verdict};

use super::candidates::{Candidates, faults, has_claim, is_multiplicity};
use super::comments::{Comment, Layout};
use super::splice;
use crate::analysis::{Analysis, Detail};
use crate::input::Input;
use crate::placement::TopLevel;
use crate::settings::Settings;

/// A draft can show what else is needed, so it is drafted for in turn, at most this often.
const MAX_PASSES: usize = 4;

pub struct Annotated {
    pub input: Input,
    pub clauses: usize,
    /// Why a test has no assumptions, why a unit has no claim, and why a claim will be refuted.
    pub obstacles: Vec<String>,
    /// The notes on plain code that a claim puts an end to. They may bear on the guesses.
    pub silenced: Vec<String>,
}

pub fn annotated(input: &Input, analysis: Analysis, settings: &Settings) -> Result<Annotated> {
    // A solver takes seconds over each of an analysis's loops. Only the contracts that are there may need one.
    let is_plain = !analysis.report.units.iter().any(|unit| unit.has_contract);
    let settings = &if is_plain { settings.without_solver() } else { settings.clone() };
    let mut is_exhausted = false;
    let mut all = one_pass(input, &analysis, settings, &mut is_exhausted)?;
    let mut added = all.clauses;
    for _ in 1..MAX_PASSES {
        if added == 0 {
            break;
        }
        let analysis = Analysis::of_input(&all.input, settings, Detail::Drafts);
        let next = one_pass(&all.input, &analysis, settings, &mut is_exhausted)?;
        added = next.clauses;
        let obstacles = if added > 0 { next.obstacles } else { all.obstacles };
        let silenced = [all.silenced, next.silenced].concat();
        all = Annotated { input: next.input, clauses: all.clauses + added, obstacles, silenced };
    }
    Ok(all)
}

/// `is_exhausted` tells whether a trial, in this pass or an earlier one, has run into the limit of work.
fn one_pass(input: &Input, analysis: &Analysis, settings: &Settings, is_exhausted: &mut bool) -> Result<Annotated> {
    let before = &analysis.report;
    let layout = Layout { source: &before.source, top_level: TopLevel::of(&analysis.programs) };
    let with = |comments: &[Comment]| -> Result<Input> {
        Ok(Input { path: input.path.clone(), contents: splice::into(input, &before.source, comments)?, ..*input })
    };
    let in_full = LazyCell::new(|| Analysis::of_input(input, settings, Detail::EveryDraft).report);
    let mut units: Vec<Candidates> = before.units.iter().map(|unit| Candidates::of(unit, before, &layout)).collect();
    let chosen = loop {
        for (at, unit) in units.iter_mut().enumerate() {
            // Every other version with a claim would take as long.
            if *is_exhausted {
                unit.give_up_claims("with a claim the file needs more work than the limit allows");
            } else if unit.wants_more() {
                unit.add_later_versions(in_full.units.get(at), &layout);
            }
        }
        let chosen: Vec<&[DraftClause]> = units.iter().map(Candidates::best).collect();
        let comments = layout.comments(&chosen);
        if comments.is_empty() {
            break chosen;
        }
        let after = Analysis::of_input(&with_reasons(with(&comments)?), settings, Detail::Findings).report;
        let failures = match after.errors.is_empty() {
            true => harmed(before, &after, &units),
            false => refused(before, &after, &comments),
        };
        if failures.is_empty() {
            break chosen;
        }
        *is_exhausted |= after.units.iter().any(|unit| unit.is_past_the_limit);
        for (at, why) in culprits(failures, &chosen) {
            units[at].reject(&why);
        }
    };
    let comments = layout.comments(&chosen);
    let remarks = before.units.iter().zip(&units).flat_map(|(unit, left)| left.remarks(unit, &before.source));
    let mut obstacles: Vec<String> = remarks.collect();
    let mut seen = HashSet::new();
    obstacles.retain(|remark| seen.insert(remark.clone()));
    let claimed = before.units.iter().zip(&units).filter(|(_, left)| has_claim(left.best()));
    let notes = claimed.flat_map(|(unit, left)| {
        let is_kept = |it: &Finding| {
            matches!(it.rule, Rule::OutOfOrder | Rule::Unsupported) || left.claims_a_family() && is_multiplicity(it)
        };
        unit.findings.iter().filter(move |it| !is_kept(it))
    });
    let silenced = |note: &Finding| {
        format!("{}: {}; `check` will no longer say so", before.source.address(note.span.start), note.message)
    };
    Ok(Annotated {
        input: with(&comments)?,
        clauses: comments.len(),
        obstacles,
        silenced: notes.map(silenced).collect(),
    })
}

/// As the file will be once the analyst has answered each guess. In a notebook the quotes are escaped.
fn with_reasons(input: Input) -> Input {
    let answer = |text: String, quote| text.replace(&format!("because {quote}{GUESS}"), &format!("because {quote}yes"));
    Input { contents: ["\"", "\\\""].into_iter().fold(input.contents, answer), ..input }
}

/// What has gone wrong, by the position of the unit.
type Failures = BTreeMap<usize, String>;

/// A unit that gets a claim must verify, unless that is of an uncorrected family, which must be refuted for just that.
/// Any other unit must keep its verdict and its faults.
fn harmed(before: &FileReport, after: &FileReport, units: &[Candidates]) -> Failures {
    let claims_a_family = units.iter().any(Candidates::claims_a_family);
    let mut left: Vec<&Unit> = after.units.iter().collect();
    let mut failures = Failures::new();
    let rules = |unit: &Unit| faults(unit).map(|fault| (fault.rule, fault.severity)).collect::<Vec<_>>();
    let why = |new: &Unit| match faults(new).min_by_key(|fault| claims_a_family && is_multiplicity(fault)) {
        Some(fault) => format!("it would not verify: {}", fault.message),
        None if claims_a_family => "`check` reports multiplicity, and no claim names the whole family".to_owned(),
        None => format!("it would change the findings of {}", new.name),
    };
    for (at, old) in before.units.iter().enumerate() {
        let Some(new) = left.iter().position(|new| new.name == old.name).map(|found| left.remove(found)) else {
            failures.insert(at, format!("a test of {} is followed only in plain code", old.name));
            continue;
        };
        let is_proved = new.verdict == Verdict::Verified;
        let is_as_expected = match &units[at] {
            unit if unit.claims_a_family() => new.verdict == Verdict::Refuted && faults(new).all(is_multiplicity),
            unit if has_claim(unit.best()) => is_proved && rules(new) == rules(old),
            // The finding may move between a function and its caller.
            _ if claims_a_family && [old, new].into_iter().flat_map(faults).any(is_multiplicity) => {
                [old, new].into_iter().flat_map(faults).all(is_multiplicity)
            }
            _ => (new.verdict == old.verdict || is_proved) && rules(new) == rules(old),
        };
        if !is_as_expected {
            failures.insert(at, why(new));
        }
    }
    failures.extend(left.iter().find(|new| faults(new).next().is_some()).map(|new| (units.len(), why(new))));
    failures
}

/// The units of the comments that do not parse.
fn refused(before: &FileReport, after: &FileReport, comments: &[Comment]) -> Failures {
    let why = || format!("it cannot be written: {}", after.errors[0].message);
    let lines: Vec<_> = after.errors.iter().filter_map(|error| Some(after.source.line(error.span?.start))).collect();
    // Each comment is one line, so the ones before it tell where it stands now.
    let is_refused = |(earlier, comment): &(u32, &Comment)| {
        lines.contains(&(before.source.line(comment.offset) + earlier + u32::from(comment.side == Side::Below)))
    };
    let failures: Failures = (0..).zip(comments).filter(is_refused).map(|(_, it)| (it.unit, why())).collect();
    if failures.is_empty() { [(before.units.len(), why())].into() } else { failures }
}

/// Those who must give way. A claim anywhere has the whole file read strictly, and a callee's clauses count in its
/// callers, so claims are suspected before assumptions, and a unit's own before those of others.
fn culprits(failures: Failures, chosen: &[&[DraftClause]]) -> Failures {
    let first = failures.values().next().cloned().unwrap_or_default();
    let suspects = |is_suspect: fn(&[DraftClause]) -> bool| {
        let all = || (0..chosen.len()).filter(move |&at| is_suspect(chosen[at]));
        let own: Failures = all().filter_map(|at| Some((at, failures.get(&at)?.clone()))).collect();
        [own, all().map(|at| (at, first.clone())).collect()]
    };
    let mut in_turn = suspects(has_claim).into_iter().chain(suspects(|version| !version.is_empty()));
    in_turn.find(|found| !found.is_empty()).unwrap_or_default()
}
