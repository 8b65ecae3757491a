//! P-values that the program computes from those of its tests, as a correction by hand does.
//!
//! A unit gets no claims unless these hold too. Its tests may each be valid while what it reports is not.

use statproof_core::{Node, Pattern, Stmt, StmtKind, written_name};
use statproof_logic::term::{Contents, Fold, Head, Term, Terms};
use statproof_report::Side;

use super::claims::{Claims, Obstacle};
use super::results::{is_of_p_values, items_of};
use super::site::Site;
use super::text::{nameless_belief, quote, words};
use super::{Draft, claim};
use crate::evaluate::UsageKind;

impl Draft<'_> {
    pub(super) fn claim_computed(&self, claims: &mut Claims) -> Result<(), Obstacle> {
        let (t, file) = (self.context.t, self.context.file);
        let is_open = |value: Term| t.tests_in(&[value]).iter().any(|test| !claims.settled.contains(test));
        let (mut claimed, mut clauses) = (Vec::new(), Vec::new());
        let mut held: rustc_hash::FxHashMap<&str, Vec<Term>> = Default::default();
        for binding in &self.context.unit.record.bindings {
            held.entry(written_name(&binding.0)).or_default().push(binding.1);
        }
        for (name, statement) in self.assignments() {
            let values = held.remove(name).unwrap_or_default();
            let text =
                match values.iter().find(|it| is_open(**it) && items_of(t, **it).iter().any(|&p| is_computed(t, p))) {
                    Some(&value) if t.pieces(value).is_none() => nameless_belief(file, name),
                    Some(_) => format!("familywise({name})"),
                    // What a list holds is not recorded, so the names must tell.
                    None if values.is_empty() && is_corrected_list(name, &quote(file, statement.span)) => {
                        format!("familywise({name})")
                    }
                    None => continue,
                };
            claimed.extend(values);
            clauses.push(claim(&text, Side::Below, statement.span));
        }
        let shown: Vec<Term> = self.usages(UsageKind::Output).map(|usage| usage.value).collect();
        let mut is_unclaimed = false;
        t.walk(&shown, |part| {
            let is_settled = claimed.contains(&part) || !t.has(part, Contents::TEST) || *t.head(part) == Head::Positive;
            is_unclaimed |= !is_settled && is_smaller(t, part) && is_open(part);
            !is_settled && !is_unclaimed
        });
        if is_unclaimed {
            return Err("it shows a p-value that it computes from others; give that a name".to_owned());
        }
        claims.clauses.extend(clauses);
        Ok(())
    }

    /// The last assignment to each of the unit's variables, in the order of the source.
    fn assignments(&self) -> Vec<(&str, &Stmt)> {
        let file = self.context.file;
        let mut all: Vec<(&str, &Stmt)> = Vec::new();
        for top in self.body() {
            Node::Stmt(top).walk(&mut |node| {
                if let Node::Stmt(statement) = *node
                    && let StmtKind::Assign(Pattern::Bind(name), _) = &statement.kind
                {
                    all.push((written_name(name), statement));
                }
                matches!(node, Node::Stmt(_))
            });
        }
        let mut seen = rustc_hash::FxHashSet::default();
        all.reverse();
        all.retain(|(name, statement)| seen.insert(*name) && self.owns(&Site::at(file, statement.span)));
        all.reverse();
        all
    }
}

/// Whether this is a p-value as a test or a procedure gave it, on every path.
pub fn is_as_given(t: &Terms, p: Term) -> bool {
    match t.view(p) {
        (Head::If, [_, branches @ ..]) => branches.iter().all(|&branch| is_as_given(t, branch)),
        (head, _) => {
            matches!(head, Head::PValue(..) | Head::Adjusted(_) | Head::Combined(_)) || !t.has(p, Contents::TEST)
        }
    }
}

/// `1 - p` is no p-value, and is not offered as one.
fn is_computed(t: &Terms, p: Term) -> bool {
    let is_reversed = matches!(t.head(p), Head::Sum(by) if by[0].is_negative());
    is_of_p_values(t, p) && !is_as_given(t, p) && !is_reversed
}

/// Whether this is the least of several p-values, or a fraction of one.
fn is_smaller(t: &Terms, value: Term) -> bool {
    match t.view(value) {
        (Head::Least, items) => items.iter().filter(|&&item| is_of_p_values(t, item)).count() > 1,
        (Head::Fold(Fold::Least), _) => is_of_p_values(t, value),
        (Head::Sum(by), &[p]) => is_of_p_values(t, p) && by[0].is_positive() && by[0] < statproof_core::Number::ONE,
        _ => false,
    }
}

fn is_corrected_list(name: &str, code: &str) -> bool {
    let has = |marks: &[&str]| marks.iter().any(|mark| name.to_lowercase().contains(mark));
    let is_p = |word: &str| matches!(word, "p" | "ps") || ["pval", "p_"].iter().any(|start| word.starts_with(start));
    let value = code.split_once('=').map_or(code, |(_, value)| value);
    let is_named_so = has(&["adj", "bonf", "corrected"]) && !has(&["alpha", "level", "thresh"]);
    is_named_so && value.contains('*') && words(value).any(is_p)
        || value.trim_start().starts_with('[') && value.contains(" * ") && value.contains(".pvalue")
}
