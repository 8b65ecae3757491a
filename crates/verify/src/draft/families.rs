//! Claims that the tests of an uncorrected family hold together. They do not, so the check refuses them.

use statproof_logic::term::Term;
use statproof_report::Side;

use super::claims::{Claims, Style};
use super::results::Access;
use super::site::Site;
use super::syntax::assigns;
use super::text::{for_each, nameless_belief, words};
use super::thresholds::USUAL_LEVEL;
use super::{Draft, claim};
use crate::context::carrier;

impl Draft<'_> {
    /// Whether this test's p-value is kept for the list of its family.
    pub(super) fn list_in_family(&self, at: usize, site: &Site, access: &Access, claims: &mut Claims) -> bool {
        let (file, event, style) = (self.context.file, self.event(at), claims.style);
        let is_run_once = site.block.is_none() && site.depth() == 0 && event.path == Term::TRUE;
        let family = file.doubts.family_of(event.span).filter(|_| style.joins_families && style.lists_families);
        let Some(family) = family.filter(|_| is_run_once) else { return false };
        let later = || self.body().iter().filter(|statement| statement.span.start >= site.call.end);
        let lasts = |held: &String| !later().any(|it| assigns(it, held) || words(held).any(|name| assigns(it, name)));
        let text = access.held_at(file, site).filter(lasts).unwrap_or_else(|| access.repeated_at(file, site));
        claims.listed.push((family, text, site.call));
        true
    }

    /// One claim for each family, below its last test.
    pub(super) fn claim_lists(&self, claims: &mut Claims) {
        claims.listed.sort_by_key(|(family, ..)| *family);
        for members in claims.listed.chunk_by(|a, b| a.0 == b.0) {
            let ps: Vec<&str> = members.iter().map(|(_, p, _)| p.as_str()).collect();
            let text = nameless_belief(self.context.file, &ps.join(", "));
            claims.clauses.extend(members.last().map(|(.., call)| claim(&text, Side::Below, *call)));
        }
    }

    /// For a list of p-values that are not adjusted.
    pub(super) fn belief_in_each(&self, ps: Term, list: &str, style: Style) -> String {
        let file = self.context.file;
        match self.is_joined(ps, style) {
            true => format!("familywise({list})"),
            false => for_each(file, &nameless_belief(file, "p"), "p", list),
        }
    }

    /// Beliefs that the data choose to assert are judged together, wherever they stand. So no list need be collected.
    pub(super) fn in_family(&self, p: Term, text: &str, alone: String, style: Style) -> String {
        if self.is_joined(p, style) { format!("implies({text} < {USUAL_LEVEL}, {alone})") } else { alone }
    }

    fn is_joined(&self, p: Term, style: Style) -> bool {
        // The p-value may be in a callee's own terms, so each unit's history is searched.
        let tests = if style.joins_families { self.context.t.tests_in(&[p]) } else { return false };
        let mut events = self.context.file.units.iter().flat_map(|unit| &unit.trace.history);
        events.any(|event| self.context.file.doubts.family_of(event.span).is_some() && tests.contains(&carrier(event)))
    }
}
