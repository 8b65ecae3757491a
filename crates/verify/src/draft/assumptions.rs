//! The requirements of each test, in the words of its call.

use statproof_catalogue::{Design, Need};
use statproof_core::Word;
use statproof_logic::term::{Contents, Head, Term};
use statproof_logic::theory::{Ground, Requirement};
use statproof_logic::trace::{Basis, EventKind};

use super::Draft;
use super::callees::Callee;
use super::grouping::Grouping;
use super::layout::Layout;
use super::site::Site;
use super::sources::is_unnamed;
use super::wording::Wording;
use crate::context::carrier;

/// One test, in the words of its call.
pub struct Spoken<'a> {
    pub event: usize,
    /// The text for its samples and their populations.
    pub names: Vec<(Term, String)>,
    /// Whether the samples are the unit's parameters, as they were passed.
    pub of_inputs: bool,
    /// Whether its hypothesis has no name, so that only its p-value can stand for it.
    pub is_nameless: bool,
    /// Where this unit runs it.
    pub site: Site<'a>,
    /// Where its samples have these names.
    pub assumed_at: Site<'a>,
    /// The clauses that would meet its requirements, each with what it is about.
    pub guesses: Vec<(String, Term)>,
    /// Whether a clause at the site can name its samples.
    takes_guesses: bool,
    /// Whether its names are those of one round, so that each round is spoken of anew.
    pub is_of_one_round: bool,
    /// Where the samples are the groups of a column: the clauses that give their sources and their design.
    pub by_group: Vec<(String, Term)>,
}

impl<'a> Draft<'a> {
    /// Whether the requirements of this test would add anything to those of earlier rounds.
    pub fn has_room_for(&self, event: usize) -> bool {
        self.tests.last().is_some_and(|last| last.event == event)
            || !self.covered.contains(&(self.event(event).span, self.call_of(event)))
    }

    /// Words a requirement; those of one test come together. `None` where an earlier round has said the same.
    pub fn assume(&mut self, event: usize, requirement: &Requirement) -> Option<String> {
        let (context, t, run) = (self.context, self.context.t, self.event(event));
        let is_unlisted = matches!(run.kind, EventKind::Test { test, .. } if t.entry(test).is_unlisted());
        let is_of_samples = matches!(requirement.ground, Ground::Sampled | Ground::Design);
        if is_of_samples || is_unlisted || t.fit_of(carrier(run)).is_some() {
            self.withhold_if_false(event);
        }
        if is_unlisted {
            let is_first = self.covered.insert((run.span, self.call_of(event)));
            return is_first.then(|| format!("that the p-value of `{}` is valid", run.callee));
        }
        if self.tests.last().is_none_or(|last| last.event != event) {
            let spoken = self.speak(event)?;
            *self.times_spoken.entry((spoken.site.call, run.span)).or_default() += 1;
            self.tests.push(spoken);
        }
        let spoken = self.tests.last_mut()?;
        let is_grouped = !spoken.by_group.is_empty();
        if is_grouped && matches!(requirement.ground, Ground::Sampled | Ground::Design) {
            let in_each_round =
                |(clause, about): &(String, Term)| (spoken.assumed_at.in_each_round(context, clause.clone()), *about);
            spoken.guesses.extend(spoken.by_group.iter().filter(|_| spoken.takes_guesses).map(in_each_round));
            let said =
                if requirement.ground == Ground::Design { spoken.by_group.last() } else { spoken.by_group.first() };
            return said.map(|(clause, _)| clause.clone());
        }
        // The declaration of a population says that it is Bernoulli, and all else of one with levels.
        let is_declared = match requirement.ground {
            Ground::Need(Need::Large) | Ground::Tail => false,
            ground => is_grouped || ground == Ground::Need(Need::Bernoulli),
        };
        let can_be_stated = !matches!(requirement.ground, Ground::Fixed | Ground::Kind);
        let requirement = requirement.term;
        if spoken.takes_guesses && can_be_stated && !is_declared && requirement != Term::FALSE {
            // Of two ways to meet it, the draft takes the one that most analysts mean.
            let rank = |way: &Term| match t.head(*way) {
                Head::Statement(Word::Planned) => 0,
                Head::Statement(Word::LargeSample) => 2,
                _ => 1,
            };
            let way = t.disjuncts(requirement).into_iter().min_by_key(rank).unwrap_or(requirement);
            let guess = spoken.assumed_at.in_each_round(context, context.show_named(way, &spoken.names));
            let is_new = context.theory.trace.facts.iter().all(|fact| context.quote(fact.span) != guess);
            if is_new && !guess.contains("population(") && !guess.contains("...") {
                spoken.guesses.push((guess, way));
            }
        }
        Some(context.show_named(requirement, &spoken.names))
    }

    /// Only for what is still to be assumed: what the analyst has stated stands.
    fn withhold_if_false(&mut self, event: usize) {
        let is_false = self.context.file.doubts.against_guesses(self.event(event).span).is_some();
        if is_false && self.event(event).role.is_none() && self.withheld.last() != Some(&event) {
            self.withheld.push(event);
        }
    }

    fn speak(&mut self, at: usize) -> Option<Spoken<'a>> {
        let (context, t, event) = (self.context, self.context.t, self.event(at));
        let EventKind::Test { test, .. } = event.kind else { return None };
        let key = (event.span, self.call_of(at));
        if !self.covered.insert(key) {
            return None;
        }
        let (entry, samples, is_drafting) = (t.entry(test), t.samples(test), context.file.options.drafts);
        let callee = self.callee_of(at).filter(Callee::is_left_to_callers);
        let site = Site::at(context.file, if callee.is_some() { key.1 } else { event.span });
        let grouping = Grouping::of(t, samples);
        let Wording { layout, at: assumed_at, is_written, is_nameable } =
            self.wording(at, &site, callee.as_ref(), grouping.as_ref());
        // Only outside a loop over the samples themselves can a clause number them.
        let is_unlisted = samples.iter().any(|&sample| t.has(sample, Contents::POSITION));
        let hoisted = (is_drafting && is_unlisted).then(|| assumed_at.hoisted(&layout.texts())).flatten();
        let is_hoisted = hoisted.is_some();
        let assumed_at = hoisted.unwrap_or(assumed_at);
        let is_of_one_round = is_drafting && !is_written && !is_unlisted;
        if is_of_one_round {
            self.covered.remove(&key);
        }
        let takes_guesses = is_drafting && self.owns(&site) && self.owns(&assumed_at) && is_nameable;
        // Names that no clause would use are left to the other units.
        (takes_guesses || !is_drafting).then_some(())?;
        let is_input = |value: &Term| context.unit.inputs.contains(value);
        let is_item = |&sample: &Term| {
            (site.is_listed() || matches!(layout, Layout::List(_)))
                && matches!(t.view(sample), (Head::Index, [list, at]) if is_input(list) && t.as_number(*at).is_none())
        };
        let mut spoken = Spoken {
            event: at,
            names: Vec::new(),
            of_inputs: samples.iter().all(|sample| is_input(sample) || is_item(sample)),
            is_nameless: samples.len() == 1 && matches!(entry.design, Design::Counts | Design::Table),
            takes_guesses,
            is_of_one_round,
            by_group: Vec::new(),
            site,
            assumed_at,
            guesses: Vec::new(),
        };
        let sources = context.theory.at(event.path, context.theory.trace.facts.len()).sources(test);
        let is_stated = is_drafting && sources.iter().all(|&source| !is_unnamed(t, source));
        match layout {
            Layout::Groups(_) | Layout::List(_) if is_stated => spoken.takes_guesses = false,
            Layout::Groups(written) => self.name_groups(&mut spoken, test, written, grouping, &sources),
            Layout::List(list) => self.name_list(&mut spoken, test, &list, &sources),
            Layout::Samples(written) => {
                if self.name_samples(&mut spoken, test, written, &sources) {
                    self.covered.remove(&key);
                }
            }
        }
        spoken.is_nameless |= is_hoisted;
        spoken.takes_guesses &= !self.is_assumed_in_vain(&spoken, samples, &sources);
        Some(spoken)
    }

    /// Whether the program already says, to no effect, that one of these is a sample. Saying it again would not help.
    fn is_assumed_in_vain(&self, spoken: &Spoken, samples: &[Term], sources: &[Term]) -> bool {
        let t = self.context.t;
        let stated = || self.context.theory.trace.facts.iter().filter(|fact| fact.basis != Basis::Derived);
        let is_said = |sample: Term| {
            let clauses =
                spoken.names.iter().filter(|name| name.0 == sample).map(|name| format!("sampled({}, ", name.1));
            clauses.into_iter().any(|clause| stated().any(|fact| self.context.quote(fact.span).contains(&clause)))
        };
        let is_repeated = |(clause, _): &(String, Term)| stated().any(|fact| self.context.quote(fact.span) == *clause);
        samples.iter().zip(sources).any(|(&sample, &source)| is_unnamed(t, source) && is_said(sample))
            || spoken.by_group.iter().any(is_repeated)
    }
}
