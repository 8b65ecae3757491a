//! What a function's `ensures` says of its result.

use super::claims::{Claims, Style};
use super::computed::is_as_given;
use super::results::{Place, items_of, places, procedure_behind, promise};
use super::{Draft, above};
use crate::evaluate::UsageKind;
use statproof_logic::term::{Head, Sort, Term};
use statproof_report::DraftKind;

impl Draft<'_> {
    /// Whether the claims of the tests say all that there is to say of the result.
    pub(super) fn returns_as_given(&self) -> bool {
        let t = self.context.t;
        let items = |place: Place| items_of(t, place.value);
        places(self.context.file, self.context.unit.result).into_iter().flat_map(items).all(|p| is_as_given(t, p))
    }

    pub(super) fn claim_result(&self, claims: &mut Claims) {
        let (t, result) = (self.context.t, self.context.unit.result);
        let Some(function) = self.function() else { return };
        let is_set_aside = |test: &Term| {
            self.context.theory.events_of(*test).iter().any(|&at| claims.set_aside.contains(&self.call_of(at)))
        };
        let mut promised = Vec::new();
        for place in places(self.context.file, result) {
            let tests = t.tests_in(&[place.value]);
            if !tests.iter().any(|test| is_set_aside(test) || t.entry(*test).is_unlisted()) {
                promised.push(self.about_place(&place, &format!("result{}", place.access.suffixes[0]), claims.style));
                claims.settled.extend(tests);
                claims.settled.extend(procedure_behind(t, place.value).map(|_| place.value));
            }
        }
        if t.sort(result) == Sort::Bool {
            promised.extend(self.promise_of_decision(claims));
        }
        claims.has_postcondition = !promised.is_empty();
        claims
            .clauses
            .extend(promised.iter().map(|it| above(DraftKind::Claim, format!("ensures {it}"), function.name_span)));
    }

    /// For a function that returns `p < level`.
    fn promise_of_decision(&self, claims: &mut Claims) -> Option<String> {
        let (t, unit) = (self.context.t, self.context.unit);
        let comparisons = unit.record.usages.iter().filter(|usage| usage.kind == UsageKind::Comparison);
        let &[p, level, _] = comparisons.map(|usage| t.args(usage.value)).find(|parts| parts[2] == unit.result)? else {
            return None;
        };
        let (Head::PValue(..), &[test]) = t.view(p) else { return None };
        let hypothesis = self.hypothesis(p, claims.style)?;
        claims.settled.insert(test);
        Some(format!("implies(result, belief({hypothesis}, {}))", self.context.show(level)))
    }

    pub(super) fn about_place(&self, place: &Place, text: &str, style: Style) -> String {
        let t = self.context.t;
        let is_raw =
            || t.pieces(place.value).unwrap_or_default().iter().all(|it| matches!(t.head(it.value), Head::PValue(..)));
        match place.access.is_list {
            true if is_raw() => self.belief_in_each(place.value, text, style),
            true => format!("{}({text})", promise(procedure_behind(t, place.value))),
            false => self.belief(place.value, text, style),
        }
    }
}
