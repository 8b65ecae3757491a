//! The versions of one unit's draft that are still in the running.

use std::collections::VecDeque;

use statproof_report::{DraftClause, DraftKind, FileReport, Finding, Rule, Severity, Source, Unit, Versions};

use super::comments::Layout;

pub struct Candidates<'a> {
    with_claims: VecDeque<&'a [DraftClause]>,
    /// What is left when none of those will do.
    assumptions: &'a [DraftClause],
    /// Whether there are versions with claims that have not been drafted yet.
    has_more: bool,
    /// Whether those claim an uncorrected family.
    is_of_a_family: bool,
    obstacle: Option<String>,
}

impl<'a> Candidates<'a> {
    pub fn of(unit: &'a Unit, file: &FileReport, layout: &Layout) -> Self {
        // An analyst who allows the finding has said that the tests are no family.
        let is_reported = file.units.iter().flat_map(|unit| &unit.findings).any(is_multiplicity);
        let is_of_a_family = is_reported && unit.draft.together.is_some();
        let versions = versions(unit, is_of_a_family);
        let mut candidates = Self {
            with_claims: VecDeque::new(),
            assumptions: &unit.draft.assumptions,
            has_more: versions.has_more,
            is_of_a_family,
            obstacle: versions.obstacle.clone(),
        };
        // A claim would end the search for faults in plain code, so those that it does not keep are to be mended first.
        match faults(unit).find(|fault| !(unit.has_contract || is_of_a_family && is_multiplicity(fault))) {
            Some(fault) => {
                candidates.has_more = false;
                candidates.obstacle = Some(format!("`check` reports {}; mend that first", fault.rule.name()));
            }
            None => candidates.add(&versions.drafted, layout),
        }
        candidates
    }

    fn add(&mut self, versions: &'a [Vec<DraftClause>], layout: &Layout) {
        for version in versions {
            if version.iter().all(|clause| layout.has_room_for(clause)) {
                self.with_claims.push_back(version);
            } else {
                self.obstacle = Some("a clause needs a line of its own beside its statement".to_owned());
            }
        }
    }

    pub fn wants_more(&self) -> bool {
        self.has_more && self.with_claims.is_empty()
    }

    /// From the same unit, with every version drafted.
    pub fn add_later_versions(&mut self, unit: Option<&'a Unit>, layout: &Layout) {
        self.has_more = false;
        let later = unit.and_then(|unit| versions(unit, self.is_of_a_family).drafted.get(1..));
        self.add(later.unwrap_or_default(), layout);
    }

    pub fn best(&self) -> &'a [DraftClause] {
        self.with_claims.front().unwrap_or(&self.assumptions)
    }

    pub fn claims_a_family(&self) -> bool {
        self.is_of_a_family && !self.with_claims.is_empty()
    }

    pub fn reject(&mut self, why: &str) {
        match self.with_claims.pop_front() {
            Some(_) => self.obstacle = Some(why.to_owned()),
            None => self.assumptions = &[],
        }
    }

    pub fn give_up_claims(&mut self, why: &str) {
        if !self.with_claims.is_empty() {
            self.obstacle = Some(why.to_owned());
        }
        (self.with_claims, self.has_more) = (VecDeque::new(), false);
    }

    /// What the analyst is told of the version that is kept.
    pub fn remarks(&self, unit: &Unit, source: &Source) -> Vec<String> {
        let withheld = unit.draft.withheld.iter();
        let withheld =
            withheld.map(|(call, why)| format!("{}: {why}; nothing is assumed for it", source.address(call.start)));
        let of_claims = if self.claims_a_family() {
            Some(format!(
                "the uncorrected tests of {} are claimed as one family, which `check` will refuse until they are adjusted; \
                 if they are separate questions, draft with `#@ allow multiplicity because \"...\"` above them",
                unit.name
            ))
        } else {
            let obstacle = self.obstacle.as_ref().filter(|_| self.with_claims.is_empty());
            obstacle.map(|obstacle| format!("no claim is drafted for {}: {obstacle}", unit.name))
        };
        withheld.chain(of_claims).collect()
    }
}

fn versions(unit: &Unit, is_of_a_family: bool) -> &Versions {
    unit.draft.together.as_ref().filter(|_| is_of_a_family).unwrap_or(&unit.draft.separate)
}

pub fn has_claim(version: &[DraftClause]) -> bool {
    version.iter().any(|clause| clause.kind == DraftKind::Claim)
}

/// Errors and warnings.
pub fn faults(unit: &Unit) -> impl Iterator<Item = &Finding> {
    unit.findings.iter().filter(|finding| finding.severity > Severity::Note)
}

pub fn is_multiplicity(finding: &Finding) -> bool {
    finding.rule == Rule::Multiplicity
}
