//! Claims about p-values that a library adjusts or combines.

use super::claims::{Claims, Obstacle};
use super::results::{Access, procedure_behind, promise};
use super::site::Site;
use super::text::{nameless_belief, quote};
use super::{Draft, claim};
use crate::evaluate::UsageKind;
use rustc_hash::FxHashSet;
use statproof_catalogue::{Control, Dependence, Entry, Procedure, lookup};
use statproof_core::Span;
use statproof_logic::term::{Contents, Head, Term};
use statproof_report::{DraftClause, DraftKind, Side};

impl Draft<'_> {
    /// The procedure that a test of all pairs applies to its own p-values.
    pub(super) fn adjustment_of(&self, test: Term) -> Option<&'static Procedure> {
        let (t, record) = (self.context.t, &self.context.unit.record);
        let values: Vec<Term> =
            record.usages.iter().map(|it| it.value).chain(record.bindings.iter().map(|it| it.1)).collect();
        let adjusted = t.find(&values, Contents::TEST, |head| matches!(head, Head::Adjusted(_)));
        procedure_behind(t, adjusted.into_iter().find(|&p| t.mentions(p, test))?)
    }

    pub(super) fn claim_procedures(&self, claims: &mut Claims) -> Result<(), Obstacle> {
        let (t, file) = (self.context.t, self.context.file);
        let mut seen = FxHashSet::default();
        for usage in self.usages(UsageKind::Call) {
            let &[path, result, ref given @ ..] = t.args(usage.value) else { continue };
            let path = t.as_text(path).unwrap_or_default();
            let shape = lookup(path).iter().find_map(|entry| match entry {
                Entry::Procedure(_, spelling) => Some(spelling.result),
                _ => None,
            });
            let Some(shape) = shape else { continue };
            let site = Site::at(file, usage.span);
            let name = site.written_name(file);
            let by_column = || Access { suffixes: vec!["$p.adj".to_owned()], item: None, is_list: true };
            let is_of_a_table = name == "adjust_pvalue";
            let Some(access) = is_of_a_table.then(by_column).or_else(|| Access::of_shape(file, shape, name)) else {
                continue;
            };
            let is_new = |output: &Term| !given.iter().any(|&argument| t.mentions(argument, *output));
            let outputs =
                t.find(&[result], Contents::TEST, |head| matches!(head, Head::Adjusted(_) | Head::Combined(_)));
            let unfollowed = || format!("the p-values that `{name}` is given are not followed");
            let output = outputs.into_iter().find(is_new).ok_or_else(unfollowed)?;
            let (Head::Adjusted(procedure) | Head::Combined(procedure)) = *t.head(output) else { continue };
            let is_promised = claims.settled.iter().any(|&list| t.pieces(list).is_some() && t.mentions(list, output));
            claims.settled.extend(t.tests_in(&[output]));
            if !seen.insert(usage.span) || !self.owns(&site) {
                continue;
            }
            // The statement may replace the raw p-values, so the call is repeated above it.
            let access = Access { is_list: procedure.controls != Control::Combined, ..access };
            let column = site.column(file);
            let held = column
                .as_ref()
                .map(|(table, name)| format!("{table}${name}"))
                .or_else(|| access.held_at(file, &site))
                .map(|held| (held, Side::Below));
            let is_nested = self.runs_a_test(site.call);
            let side = if is_nested { Side::Below } else { Side::Above };
            let (text, side) = held.unwrap_or_else(|| (access.repeated_at(file, &site), side));
            let raw = match is_of_a_table {
                true => text.strip_suffix(".adj").map(|raw| (raw.to_owned(), side)),
                false if let Some((table, _)) = column => {
                    site.first_argument().map(|raw| (format!("{table}${}", quote(file, raw.span)), side))
                }
                false => {
                    site.first_argument().map(|raw| (quote(file, raw.span), if is_nested { side } else { Side::Above }))
                }
            };
            claims.clauses.extend(raw.and_then(|(raw, side)| self.dependence(procedure, &raw, side, site.call)));
            let text = if access.is_list {
                format!("{}({text})", promise(Some(procedure)))
            } else {
                nameless_belief(file, &text)
            };
            claims
                .clauses
                .extend((!is_promised).then(|| claim(&site.in_each_round(self.context, text), side, site.call)));
        }
        Ok(())
    }

    /// What a procedure needs of the p-values that it is given.
    fn dependence(&self, procedure: &Procedure, raw: &str, side: Side, at: Span) -> Option<DraftClause> {
        let needed = match procedure.dependence {
            Dependence::Any => return None,
            Dependence::Positive => format!("positive_dependence({raw})"),
            Dependence::Independent => format!("independent({raw})"),
        };
        let is_new = self.context.theory.trace.facts.iter().all(|fact| self.context.quote(fact.span) != needed);
        is_new.then(|| DraftClause { kind: DraftKind::Assumption, text: format!("assume {needed}"), at, side })
    }
}
