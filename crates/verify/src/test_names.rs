//! Tells by names alone whether code may run a test. Most files of a folder do not, and need no evaluation.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;
use statproof_catalogue::{
    Entry, GRANGER, Operation, Row, StudyOperation, entries, last_name, unlisted, unlisted_names,
};
use statproof_core::{ExprKind, Node, Pattern, Program, Statistics, StmtKind};

use crate::evaluate::{ANNOTATOR, COX, TAIL_FUNCTIONS};

static TEST_NAMES: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
    let paths = entries().filter(|(_, entry)| !matches!(entry, Entry::Function(_))).flat_map(|(paths, _)| paths);
    paths.map(|path| last_name(path)).chain([GRANGER.name]).chain(unlisted_names(Statistics::SciPy)).collect()
});

/// Names that lead to a test without being one: of what fits a model, reads its p-values, or gives a tail area.
static LEADS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
    use StudyOperation::{Equivalence, Generalised, Linear, Logistic, RepeatedMeasures, Stratified};
    let fits = |entry: &Entry| {
        let Entry::Function(Row { operation: Operation::Study(kind), .. }) = entry else { return false };
        matches!(kind, Linear | Logistic | Generalised | RepeatedMeasures | Stratified | Equivalence)
    };
    let fitters = entries().filter(|(_, entry)| fits(entry)).flat_map(|(paths, _)| paths).map(|path| last_name(path));
    fitters
        .chain([".model", "pvalues", "pvalue", "p_value", "f_pvalue", ANNOTATOR, COX])
        .chain(TAIL_FUNCTIONS.iter().copied())
        .collect()
});

pub fn is_test_name(name: &str) -> bool {
    let last = last_name(name);
    TEST_NAMES.contains(last) || last.len() < name.len() && TEST_NAMES.contains(name)
}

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
            ExprKind::Call(callee, _) if program.language.uses_r_stats() => {
                matches!(&callee.kind, ExprKind::Var(name) | ExprKind::Library(name)
                            if unlisted(Statistics::RStats, name.trim_start_matches("r.")).is_some() || names_p_value(name))
            }
            ExprKind::Var(name) | ExprKind::Library(name) | ExprKind::Field(_, name) => is_test_or_fitter(name),
            // A test by hand may call nothing that gives it away.
            ExprKind::Text(text) => text.contains("ull hypothesis") || text.contains("ignificant"),
            _ => false,
        },
        Node::Stmt(statement) => match &statement.kind {
            StmtKind::NotAnalysed { names, .. } => names.iter().any(|name| is_test_name(name)),
            StmtKind::Assume(_) => true,
            _ => false,
        },
        Node::Pattern(Pattern::Bind(name)) => names_p_value(name),
        Node::Pattern(_) => false,
    }
}

fn names_p_value(name: &str) -> bool {
    name.starts_with("p_val") || name.starts_with("pval")
}

pub fn is_test_or_fitter(name: &str) -> bool {
    is_test_name(name) || LEADS.contains(last_name(name)) || name == "p.value"
}
