//! Checks one unit: proves its goals, explains the ones that fail, and gives the verdict.

use statproof_core::{Declaration, DeclarationKind, Span, written_name};
use statproof_logic::kernel::{Checker, Goal};
use statproof_logic::term::Head;
use statproof_logic::theory::Theory;
use statproof_logic::trace::Basis;
use statproof_report::{Assumption, Finding, GUESS, Rule, Severity, Unit, Verdict};

use crate::context::{Context, File};
use crate::evaluate::Evaluated;
use crate::goals::check_goals;
use crate::{explain, plain};

/// `None` for code that has neither a contract nor a test, and for a function that is only declared.
pub fn check(file: &File, evaluated: &Evaluated, inferred: Vec<Finding>) -> Option<Unit> {
    let trace = &evaluated.trace;
    let (name, span) = match &evaluated.function {
        Some(function) if function.body.is_none() => return None,
        Some(function) => (written_name(&function.name), function.name_span),
        None => ("<module>", Span::default()),
    };
    let is_unread = evaluated.function.is_none() && file.t.exhausted()
        || !evaluated.record.unread_tests.is_empty()
        || trace.gaps.iter().any(|gap| plain::is_at_test(file, gap));
    if !evaluated.has_contract && trace.history.is_empty() && inferred.is_empty() && !is_unread {
        return None;
    }
    let theory = Theory::new(file.t, trace, file.rules);
    let context = Context { t: file.t, file, unit: evaluated, theory: &theory };
    let checker = Checker::new(&theory);
    let mut unit = Unit {
        name: name.to_owned(),
        span,
        has_contract: evaluated.has_contract,
        verdict: Verdict::Unknown,
        assumptions: stated_assumptions(&context),
        findings: inferred,
        claims: Vec::new(),
        obligations: Vec::new(),
        is_past_the_limit: false,
        draft: Default::default(),
    };
    let contradiction = checker.contradiction();
    if contradiction.is_none_or(|found| trace.facts[found.fact].basis == Basis::Derived) {
        check_goals(&context, &checker, &mut unit);
    }
    if !unit.findings.iter().any(|finding| finding.severity == Severity::Error) {
        // What a callee promises in vain is that callee's fault.
        let contradiction =
            contradiction.filter(|x| trace.facts[x.fact].basis != Basis::Derived || evaluated.record.outline.is_none());
        unit.findings.extend(contradiction.map(|found| explain::contradiction(&context, found)));
    }
    if file.t.exhausted() {
        // Past the limit evaluation is cut short, so a goal that fails may be one that the program does not have.
        unit.findings.clear();
    }
    unit.findings.extend(trace.gaps.iter().filter_map(|gap| {
        if evaluated.has_contract { Some(explain::gap(gap)) } else { plain::gap(file, evaluated, gap) }
    }));
    unit.verdict = verdict(&context, &checker, &mut unit);
    if file.options.proofs && matches!(unit.verdict, Verdict::Refuted | Verdict::Unknown) {
        withdraw_ungrounded(&context, &checker, &mut unit);
    }
    if matches!(unit.verdict, Verdict::Verified) {
        unit.findings.extend(explain::remarks(&context));
    }
    unit.is_past_the_limit = file.t.exhausted();
    let mut seen = rustc_hash::FxHashSet::default();
    unit.findings.retain(|finding| seen.insert((finding.rule, finding.message.clone())));
    unit.findings.sort_by_key(|finding| finding.span.start);
    Some(unit)
}

/// A derivation takes its tests' requirements for granted, so it proves nothing while one of them is open.
fn withdraw_ungrounded(context: &Context, checker: &Checker, unit: &mut Unit) {
    let holds = |(at, goal): (usize, &Goal)| matches!(goal, Goal::Beliefs(_)) || checker.is_proved(at);
    let is_grounded = unit.claims.iter().any(|claim| claim.derivation.is_none())
        && context.theory.trace.gaps.is_empty()
        && checker.goals().iter().enumerate().all(holds);
    for claim in unit.claims.iter_mut().filter(|_| !is_grounded) {
        (claim.derivation, claim.side_conditions) = (None, Vec::new());
    }
}

fn stated_assumptions(context: &Context) -> Vec<Assumption> {
    let stated = context.theory.trace.facts.iter().filter_map(|fact| match &fact.basis {
        Basis::Assumed(reason) => {
            Some(Assumption { text: context.quote(fact.span), reason: reason.clone(), span: fact.span })
        }
        Basis::Derived => None,
    });
    let mut all: Vec<Assumption> = stated.collect();
    all.dedup();
    all.extend(explain::caveats(context));
    all.extend(context.unit.has_contract.then(|| explain::complete_labels(context)).flatten());
    if context.file.options.proofs {
        all.splice(..0, populations(context));
        all.extend(roles(context));
    }
    all
}

/// A referee must also see which tests the analyst has kept out of the families.
fn roles(context: &Context) -> Vec<Assumption> {
    let mut seen = rustc_hash::FxHashSet::default();
    let set_aside = context.theory.trace.history.iter().filter_map(|event| Some((event, event.role?)));
    let stated = set_aside.filter(|(event, _)| seen.insert(event.span)).map(|(event, role)| Assumption {
        text: format!("role {}: the test by {} is in no family, and supports no claim", role.name(), event.callee),
        reason: None,
        span: event.span,
    });
    stated.collect()
}

/// A declaration such as `Normal(mu, var)` is an assumption too, and a referee must see it.
fn populations(context: &Context) -> Vec<Assumption> {
    let (t, source) = (context.t, context.file.source);
    let facts: Vec<_> = context.theory.trace.facts.iter().map(|fact| fact.term).collect();
    let mut used = rustc_hash::FxHashSet::default();
    t.walk(&facts, |part| {
        if let Head::Population(_, name) = t.head(part) {
            used.insert(name.clone());
        }
        true
    });
    let declared = context.file.program.declarations.iter().filter(|declaration| used.contains(&declaration.name));
    let stated = |declaration: &Declaration| {
        let DeclarationKind::Population { arguments, .. } = &declaration.kind else { return None };
        let last = arguments.last()?.span.end as usize;
        let span = Span::new(declaration.span.start as usize, last + source[last..].find(')')? + 1);
        Some(Assumption { text: format!("population {}", context.quote(span)), reason: None, span })
    };
    declared.filter_map(stated).collect()
}

fn verdict(context: &Context, checker: &Checker, unit: &mut Unit) -> Verdict {
    let is_draft = unit.assumptions.iter().any(|x| x.reason.as_deref().is_some_and(|reason| reason.starts_with(GUESS)));
    let leaves_open = |finding: &Finding| {
        finding.severity == Severity::Warning
            && matches!(finding.rule, Rule::Unsupported | Rule::MayNotTerminate | Rule::WeakInvariant)
    };
    if unit.findings.iter().any(|finding| finding.severity == Severity::Error) {
        Verdict::Refuted
    } else if unit.findings.iter().any(leaves_open) {
        Verdict::Unknown
    } else if !unit.has_contract || is_draft {
        Verdict::Conditional
    } else if checker.finish().is_some() {
        Verdict::Verified
    } else {
        let why =
            if context.t.exhausted() { "it needs more work than the limit allows" } else { "no proof was accepted" };
        unit.findings.push(Finding::warning(Rule::Unsupported, unit.span, format!("this cannot be checked: {why}")));
        Verdict::Unknown
    }
}
