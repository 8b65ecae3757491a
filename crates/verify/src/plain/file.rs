//! Which unit answers for what, and how much the gaps in evaluation matter to plain code.

use statproof_catalogue::{Entry, GRANGER, UNLISTED_CALLS, entries};
use statproof_core::{ExprKind, Node, Pattern, Program, Span, StmtKind};
use statproof_logic::trace::Gap;
use statproof_report::{Finding, Rule, Severity};

use crate::context::File;
use crate::evaluate::{Evaluated, TAIL_FUNCTIONS};

/// The findings of each unit. A function that the file calls is judged at its calls, where its arguments are known,
/// and is then given the findings that lie in it.
pub fn check(file: &File, units: &[Evaluated]) -> Vec<Vec<Finding>> {
    let extent = |unit: &Evaluated| unit.function.as_ref().map(|function| function.span);
    let is_called = |unit: &Evaluated| {
        let calls = |other: &Evaluated| extent(unit).is_some_and(|own| other.record.inlined.contains(&own));
        units.iter().any(|other| extent(other) != extent(unit) && calls(other))
    };
    let mut all: Vec<Vec<Finding>> = vec![Vec::new(); units.len()];
    let mut seen = rustc_hash::FxHashSet::default();
    for (at, unit) in units.iter().enumerate() {
        if unit.has_contract || unit.trace.history.is_empty() || is_called(unit) {
            continue;
        }
        for finding in
            super::findings(file, unit).into_iter().filter(|x| seen.insert((x.rule, x.span, x.severity as u8)))
        {
            let holds = |unit: &Evaluated| extent(unit).is_some_and(|own| own.contains(finding.span));
            let owner =
                units.iter().rposition(|unit| holds(unit) && !unit.has_contract && !unit.trace.history.is_empty());
            all[owner.unwrap_or(at)].push(finding);
        }
    }
    all
}

static TEST_NAMES: std::sync::LazyLock<rustc_hash::FxHashSet<&str>> = std::sync::LazyLock::new(|| {
    let paths = entries().filter(|(_, entry)| !matches!(entry, Entry::Function(_))).flat_map(|(paths, _)| paths);
    let unlisted = UNLISTED_CALLS.iter().flat_map(|call| call.names).copied();
    paths.map(|path| last_part(path)).chain([GRANGER.name]).chain(unlisted).collect()
});

/// These fit a model, whose terms may then be tested.
const FITTERS: &[&str] = &[
    "ols",
    "logit",
    "glm",
    "OLS",
    "Logit",
    "GLM",
    "pvalues",
    "f_pvalue",
    "AnovaRM",
    "StratifiedTable",
    "mantelhaen.test",
    "ttost_ind",
    "ttost_paired",
    ".model",
];

fn last_part(path: &str) -> &str {
    path.strip_prefix("r.")
        .unwrap_or_else(|| &path[path.bytes().rposition(|byte| byte == b'.').map_or(0, |at| at + 1)..])
}

pub fn is_test_name(name: &str) -> bool {
    let last = last_part(name);
    TEST_NAMES.contains(last) || last.len() < name.len() && TEST_NAMES.contains(name)
}

/// Whether a program names any test. Most files of a folder do not, and need no evaluation.
pub fn names_a_test(program: &Program) -> bool {
    let mut found = program.modules.iter().any(|(_, module)| names_a_test(module));
    for statement in &program.body {
        Node::Stmt(statement).walk(&mut |node| {
            found = found || speaks_of_a_test(program, node);
            !found
        });
    }
    found
}

pub fn speaks_of_a_test(program: &Program, node: &Node) -> bool {
    match node {
        Node::Expr(expr) => match &expr.kind {
            ExprKind::Call(callee, _) if program.language == statproof_core::Language::R => {
                matches!(&callee.kind, ExprKind::Var(name) | ExprKind::Library(name)
                            if statproof_catalogue::unlisted(name.trim_start_matches("r.")).is_some())
            }
            ExprKind::Var(name) | ExprKind::Library(name) | ExprKind::Field(_, name) => is_test_or_fitter(name),
            // A test by hand may call nothing that gives it away.
            ExprKind::Text(text) => text.contains("ull hypothesis"),
            _ => false,
        },
        Node::Stmt(statement) => match &statement.kind {
            StmtKind::NotAnalysed { names, .. } => names.iter().any(|name| is_test_name(name)),
            StmtKind::Assume(_) => true,
            _ => false,
        },
        Node::Pattern(Pattern::Bind(name)) => name.starts_with("p_val") || name.starts_with("pval"),
        Node::Pattern(_) => false,
    }
}

pub fn is_test_or_fitter(name: &str) -> bool {
    let last = last_part(name);
    is_test_name(name) || FITTERS.contains(&last) || TAIL_FUNCTIONS.contains(&last)
}

/// Whether a gap is at a call of a test.
pub fn is_at_test(file: &File, gap: &Gap) -> bool {
    gap.span.text(file.source).split_once('(').is_some_and(|(callee, _)| is_test_name(callee))
}

/// A gap leaves plain code `unknown` only where it hides a test, or where evaluation was given up.
pub fn gap(file: &File, unit: &Evaluated, gap: &Gap) -> Option<Finding> {
    let (severity, what) = match gap.span {
        span if unit.record.unread_tests.contains(&span) => (Severity::Warning, "a test here is not analysed"),
        span if span == Span::default() => (Severity::Warning, "the analysis is not complete"),
        _ if is_at_test(file, gap) => (Severity::Note, "this test is not analysed in full"),
        _ if gap.why.starts_with("syntax error") => (Severity::Note, "this is not analysed"),
        _ => return None,
    };
    Some(Finding::new(severity, Rule::Unsupported, gap.span, format!("{what}: {}", gap.why)))
}
