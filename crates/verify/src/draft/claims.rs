//! What plain code seems to conclude. Each test supports one claim: that of its family, of the function's result, or
//! its own.

use rustc_hash::{FxHashMap, FxHashSet};
use statproof_catalogue::{Design, Part, Test};
use statproof_core::{Expr, ExprKind, Span, Stmt, StmtKind};
use statproof_logic::term::{Contents, Head, Term};
use statproof_logic::trace::EventKind;
use statproof_report::{DraftClause, DraftKind, Side};

use super::results::{Access, promise};
use super::site::Site;
use super::syntax::spellings;
use super::text::{nameless_belief, quote};
use super::{Draft, above, claim};
use crate::evaluate::UsageKind;

/// Choices between ways to say the same, where only a check shows which is understood.
#[derive(Clone, Copy)]
pub struct Style {
    pub names_hypotheses: bool,
    /// Whether a function's claims are about its result.
    pub promises_result: bool,
    /// Whether the tables of fitted models are claimed too.
    pub claims_models: bool,
    /// Whether a test is claimed together with earlier ones of the same samples.
    pub counts_rivals: bool,
    /// Whether the tests of an uncorrected family are claimed together.
    pub joins_families: bool,
    /// Whether that is by a list of their p-values, where they stand in no loop or branch.
    pub lists_families: bool,
}

impl Style {
    /// The fullest first.
    pub fn in_turn(joins_families: bool) -> impl Iterator<Item = Self> {
        (0..16).map(move |bits: u8| Self {
            joins_families,
            lists_families: bits & 1 == 0,
            counts_rivals: bits & 1 != 0,
            names_hypotheses: bits & 2 == 0,
            claims_models: bits & 4 == 0,
            promises_result: bits & 8 == 0,
        })
    }
}

pub struct Claims {
    pub style: Style,
    /// With the roles, and the assumptions of procedures and models.
    pub clauses: Vec<DraftClause>,
    /// The tests that a claim rests on.
    pub settled: FxHashSet<Term>,
    /// The calls that only check an assumption.
    pub set_aside: FxHashSet<Span>,
    pub has_postcondition: bool,
    /// The p-values that are to be listed, each with its family and its call.
    pub listed: Vec<(Span, String, Span)>,
    /// By their samples, the tests that are claimed alone, each with the text of its p-value.
    alone: FxHashMap<Vec<Term>, Vec<(Term, String)>>,
}

/// Why a unit can have no claim.
pub type Obstacle = String;

impl Draft<'_> {
    pub(super) fn claims(&self, style: Style) -> Result<Claims, Obstacle> {
        let mut claims = Claims {
            style,
            clauses: Vec::new(),
            settled: FxHashSet::default(),
            set_aside: FxHashSet::default(),
            has_postcondition: false,
            listed: Vec::new(),
            alone: FxHashMap::default(),
        };
        self.set_checks_aside(&mut claims);
        if let Some(&at) = self.withheld.iter().find(|&&at| !claims.set_aside.contains(&self.call_of(at))) {
            return Err(format!("`{}` needs an assumption that the code shows to be false", self.event(at).callee));
        }
        self.claim_corrected_decisions(&mut claims)?;
        if style.promises_result {
            self.claim_result(&mut claims);
        } else if !self.returns_as_given() {
            return Err("it returns a p-value that it computes from others".to_owned());
        }
        self.claim_procedures(&mut claims)?;
        self.claim_computed(&mut claims)?;
        let mut seen = FxHashSet::default();
        for (at, test) in self.tests_without_role() {
            let call = self.call_of(at);
            if !claims.settled.contains(&test)
                && !claims.set_aside.contains(&call)
                && seen.insert((call, self.event(at).span))
            {
                self.claim_test(at, test, &mut claims)?;
                // The same call, made again, is the same test.
                claims.settled.extend((self.event(at).path == Term::TRUE).then_some(test));
            }
        }
        self.claim_lists(&mut claims);
        if style.claims_models {
            self.claim_models(&mut claims);
        }
        let made = || claims.clauses.iter().filter(|clause| clause.kind == DraftKind::Claim);
        if made().next().is_none() {
            let claim = self.empty_claim().filter(|_| self.callees_have_contracts());
            claims.clauses = vec![claim.ok_or("it has no p-value that a clause can name")?];
        } else if !claims.has_postcondition && made().all(|clause| Site::at(self.context.file, clause.at).is_in_lambda)
        {
            claims.clauses.extend(self.empty_claim());
        }
        Ok(claims)
    }

    fn callees_have_contracts(&self) -> bool {
        self.context.theory.trace.history.iter().all(|event| {
            matches!(event.kind, EventKind::Reported { .. })
                || self.unit_around(event.span).is_some_and(|unit| unit.has_contract)
        })
    }

    /// It gives the unit a contract, so that the claims in the functions that it calls are proved of these calls.
    fn empty_claim(&self) -> Option<DraftClause> {
        let program = self.context.file.program;
        let is_definition =
            |it: &&Stmt| matches!(&it.kind, StmtKind::Assign(_, Expr { kind: ExprKind::Function(_), .. }));
        let last = self.body().iter().rfind(|statement| !is_definition(statement))?;
        let text =
            format!("{}  # the claims are in the functions that are called", program.language.notation.truths[1]);
        Some(claim(&text, Side::Above, last.span))
    }

    pub(super) fn tests_without_role(&self) -> impl Iterator<Item = (usize, Term)> {
        let events = self.context.theory.trace.history.iter().enumerate().filter(|(_, event)| event.role.is_none());
        events.filter_map(
            |(at, event)| if let EventKind::Test { test, .. } = event.kind { Some((at, test)) } else { None },
        )
    }

    /// Tests of normality and the like are diagnostics where there is another test for them to serve.
    fn set_checks_aside(&self, claims: &mut Claims) {
        let (t, file) = (self.context.t, self.context.file);
        let (checks, others): (Vec<_>, Vec<_>) =
            self.tests_without_role().partition(|it| t.entry(it.1).checks_assumption());
        let others: Vec<Span> = others.into_iter().map(|(at, _)| self.call_of(at)).collect();
        for call in checks.into_iter().filter(|_| !others.is_empty()).map(|(at, _)| self.call_of(at)) {
            let site = Site::at(file, call);
            let is_alone = site.statement.is_some_and(|own| !others.iter().any(|&other| own.span.contains(other)));
            if is_alone && self.owns(&site) && claims.set_aside.insert(call) {
                claims.clauses.push(above(DraftKind::Role, "role diagnostic".to_owned(), call));
            }
        }
    }

    /// The p-value of one test is valid for its own hypothesis, which says nothing of the other tests.
    fn claim_test(&self, at: usize, test: Term, claims: &mut Claims) -> Result<(), Obstacle> {
        let (t, file, event) = (self.context.t, self.context.file, self.event(at));
        let (entry, site) = (t.entry(test), Site::at(file, self.call_of(at)));
        let EventKind::Test { tail, .. } = event.kind else { return Ok(()) };
        let p = t.p_value(test, tail, 0);
        let unnamed = || format!("no clause can name the p-value of `{}` there", event.callee);
        let text = if entry.is_unlisted() {
            return Ok(());
        } else if site.call != event.span {
            // A function that keeps its p-value to itself makes its own claim.
            let places = self.callee_of(at).map(|callee| (callee.is_left_to_callers(), callee.places()));
            let Some((is_left, Some(place))) = places.map(|(is_left, all)| (is_left, all.into_iter().next())) else {
                return Ok(());
            };
            match place.access.held_at(file, &site).or_else(|| is_left.then(|| place.access.repeated_at(file, &site))) {
                Some(held) if place.access.is_list => self.about_place(&place, &held, claims.style),
                Some(held) if is_left && matches!(t.head(place.value), Head::PValue(..)) => {
                    self.belief(p, &held, claims.style)
                }
                Some(held) => self.in_family(p, &held, nameless_belief(file, &held), claims.style),
                None => return Ok(()),
            }
        } else if !self.owns(&site) {
            return if site.function == self.function().map(|it| it.span) { Err(unnamed()) } else { Ok(()) };
        } else if site.is_in_verb {
            let (table, column) = site.column(file).ok_or_else(unnamed)?;
            self.belief_in_each(p, &format!("{table}${column}"), claims.style)
        } else if t.fit_of(test).is_some() {
            self.belief(p, &quote(file, site.call), claims.style)
        } else {
            let shape = spellings(file, entry, &event.callee).next().ok_or_else(unnamed)?.result;
            let access = Access::of_shape(file, shape, site.written_name(file)).ok_or_else(unnamed)?;
            if access.is_passed_over(file, &site) {
                let compared = self.usages(UsageKind::Comparison).map(|usage| usage.value);
                let concludes = compared.chain([self.context.unit.result]).any(|value| t.mentions(value, test));
                let obstacle = format!("it concludes from a part of `{}` other than the p-value", event.callee);
                return if concludes { Err(obstacle) } else { Ok(()) };
            }
            let held = access.at(file, &site);
            if shape.fields.iter().any(|field| field.1 == Part::PValueMatrix) {
                let groups = t.samples(test).len();
                format!("familywise([{held}[i][j] for j in range({groups}) for i in range(j)])")
            } else if access.suffixes[0] == "$p" {
                // rstatix compares every two groups, and this column is not adjusted.
                self.belief_in_each(p, &held, claims.style)
            } else if access.is_list || is_of_pairs(entry) {
                format!("{}({held})", promise(self.adjustment_of(test)))
            } else if self.list_in_family(at, &site, &access, claims) {
                return Ok(());
            } else {
                self.belief_beside_rivals(p, &site, access, claims)
            }
        };
        if site.statement.is_some_and(|statement| matches!(statement.kind, StmtKind::Return(_))) && !site.may_end_a_body
        {
            return if site.call == event.span { Err(unnamed()) } else { Ok(()) };
        }
        claims.clauses.push(claim(&site.in_each_round(self.context, text), Side::Below, site.call));
        Ok(())
    }

    /// No test of a hypothesis may be left out of a claim, so a second test of the same samples is claimed at the
    /// largest of their p-values. That is not what the code concludes if it judges the second alone.
    fn belief_beside_rivals(&self, p: Term, site: &Site, access: Access, claims: &mut Claims) -> String {
        let (t, file) = (self.context.t, self.context.file);
        let test = t.args(p)[0];
        let is_judged = || self.usages(UsageKind::Comparison).any(|usage| t.mentions(usage.value, p));
        let mut samples = t.samples(test).to_vec();
        samples.sort_unstable();
        samples.dedup();
        let earlier = claims.alone.entry(samples).or_default();
        let rivals = earlier.iter().filter(|it| claims.style.counts_rivals && it.0 != test && !is_judged());
        let all: Vec<String> = rivals.map(|it| it.1.clone()).chain([access.at(file, site)]).collect();
        if site.block.is_none() && site.generators.is_empty() {
            earlier.push((test, access.repeated_at(file, site)));
        }
        let text = if all.len() == 1 { all.concat() } else { format!("max({})", all.join(", ")) };
        self.belief(p, &text, claims.style)
    }

    pub(super) fn belief(&self, p: Term, text: &str, style: Style) -> String {
        let alone = match self.hypothesis(p, style) {
            Some(hypothesis) => format!("belief({hypothesis}, {text})"),
            None => nameless_belief(self.context.file, text),
        };
        self.in_family(p, text, alone, style)
    }

    /// What a p-value is evidence for, where the draft or the program has names for all of it.
    pub(super) fn hypothesis(&self, p: Term, style: Style) -> Option<String> {
        let (context, t) = (self.context, self.context.t);
        style.names_hypotheses.then_some(())?;
        let mut names = Vec::new();
        for test in t.tests_in(&[p]) {
            let spoken_of = |at: &usize| self.tests.binary_search_by_key(at, |it| it.event).ok();
            let Some(spoken) = context.theory.events_of(test).iter().find_map(spoken_of).map(|at| &self.tests[at])
            else {
                continue;
            };
            // Each round of a loop over named samples has its own.
            let is_only = self.times_spoken[&(spoken.site.call, self.event(spoken.event).span)] == 1;
            (is_only && !spoken.is_nameless).then_some(())?;
            names.extend(spoken.names.iter().cloned());
        }
        let hypothesis = context.theory.at(Term::TRUE, context.theory.trace.facts.len()).hypothesis_behind(p);
        let mut is_named =
            t.has(hypothesis, Contents::POPULATION) || t.tests_in(&[p]).iter().any(|&it| t.fit_of(it).is_some());
        t.walk(&[hypothesis], |part| match t.view(part) {
            _ if names.iter().any(|name| name.0 == part) => false,
            (Head::Population(_, name), &[_, index]) => {
                is_named &= context.file.program.declarations.iter().any(|it| it.name == *name)
                    && !t.has(index, Contents::VARIABLE);
                false
            }
            _ => true,
        });
        Some(context.show_named(hypothesis, &names)).filter(|text| is_named && !text.contains("..."))
    }
}

pub fn is_of_pairs(entry: &Test) -> bool {
    matches!(entry.design, Design::AllPairs | Design::AgainstControl | Design::EachPair | Design::EachPairOfPaired)
}
