//! Gives the samples of a test their populations: one for each round, each call and each level.

use statproof_catalogue::Design;
use statproof_core::written_name;
use statproof_logic::term::{Contents, Head, Term, Terms};
use statproof_logic::trace::{Event, EventKind};

use super::Draft;
use super::assumptions::Spoken;
use super::claims::is_of_pairs;
use super::grouping::Grouping;
use super::names::indexed;
use super::site::POSITION;
use super::wording::is_paired;
use crate::context::carrier;

impl Draft<'_> {
    pub(super) fn name_groups(
        &mut self,
        spoken: &mut Spoken,
        test: Term,
        [column, by]: [String; 2],
        grouping: Option<Grouping>,
        sources: &[Term],
    ) {
        let (context, t) = (self.context, self.context.t);
        let (entry, samples) = (t.entry(test), t.samples(test));
        let about = match &grouping {
            Some(it) => t.tuple(&[&[it.values, it.labels], &it.strata[..]].concat()),
            None => t.args(test)[0],
        };
        let index = self.index_for(spoken, &format!("{column} {by}"), samples);
        let population = self.populations.of_groups(context, about, [&column, &by], &index, entry.needs);
        let is_constant =
            |it: &Grouping| it.strata.is_empty() && it.levels.iter().all(|&it| !t.has(it, Contents::VARIABLE));
        spoken.is_nameless = !index.is_empty() || !grouping.as_ref().is_some_and(is_constant);
        for (at, (&sample, &source)) in samples.iter().zip(sources).enumerate() {
            let level = match grouping.as_ref().map(|it| it.levels[at]) {
                Some(level) if !t.has(level, Contents::VARIABLE) => context.show(level),
                _ if context.file.options.drafts && context.language().uses_r_stats() => {
                    format!("levels({by})[{}]", at + 1)
                }
                _ => ('i'..='z').cycle().nth(at).into_iter().collect(),
            };
            let index = [&index[..], &[level]].concat().join(", ");
            spoken.names.extend([(source, format!("{population}[{index}]")), (sample, column.clone())]);
        }
        let population = indexed(&population, &index);
        spoken.by_group = vec![(format!("sampled({column}, {population}, by={by})"), about)];
    }

    pub(super) fn name_list(&mut self, spoken: &mut Spoken, test: Term, list: &str, sources: &[Term]) {
        let (context, t) = (self.context, self.context.t);
        let about = t.args(test)[0];
        let mut index = self.index_for(spoken, list, t.samples(test));
        let population = self.populations.of_groups(context, about, [list, "position"], &index, t.entry(test).needs);
        index.push(POSITION.to_owned());
        let population = indexed(&population, &index);
        spoken.names.extend(sources.iter().map(|&source| (source, population.clone())));
        spoken.is_nameless = true;
        let design = if is_paired(t.entry(test)) { "paired" } else { "independent" };
        let each = format!("all(sampled(one, {population}) for {POSITION}, one in enumerate({list}))");
        spoken.by_group = vec![(each, about), (format!("{design}({list})"), about)];
    }

    /// Whether the names are those of this round or this call only.
    pub(super) fn name_samples(
        &mut self,
        spoken: &mut Spoken,
        test: Term,
        written: Vec<String>,
        sources: &[Term],
    ) -> bool {
        let (context, t) = (self.context, self.context.t);
        let (entry, samples) = (t.entry(test), t.samples(test));
        let mut is_of_one_round = false;
        for ((&sample, mut text), &source) in samples.iter().zip(written).zip(sources) {
            // A loop or a call that hands over named samples is spoken of in their own names, each time.
            let is_passed = spoken.site.binds(&text) || !self.owns(&spoken.site);
            let label = context.file.labels.get(&sample).map(|label| written_name(label));
            if let Some(label) = label.filter(|label| is_passed && *label != text) {
                text = label.to_owned();
                is_of_one_round = true;
            }
            if is_unnamed(t, source) {
                let index = self.index_for(spoken, &text, &[sample]);
                let population = match entry.design {
                    Design::Table if samples.len() == 1 => self.populations.of_table(context, source, &text, &index),
                    _ => self.populations.of(context, source, &text, &index, entry.needs),
                };
                spoken.names.push((source, population));
            }
            spoken.names.push((sample, text));
        }
        is_of_one_round
    }

    /// The names that tell the population of these samples from those of other rounds, and of other calls.
    fn index_for(&self, spoken: &Spoken, text: &str, samples: &[Term]) -> Vec<String> {
        let (context, t) = (self.context, self.context.t);
        let keys = super::callees::keys(context.file, context.unit, t.tuple(samples)).into_iter();
        let keys = keys.filter(|_| context.file.options.drafts);
        let is_repeated = !spoken.is_of_one_round && samples.iter().any(|&sample| self.varies(spoken, sample));
        keys.chain(spoken.assumed_at.index_for(text, is_repeated)).map(str::to_owned).collect()
    }

    /// Whether another round of a loop gives this call other data in place of the sample.
    fn varies(&self, spoken: &Spoken, sample: Term) -> bool {
        let (t, own) = (self.context.t, self.event(spoken.event));
        let lacks_it = |event: &Event| matches!(event.kind, EventKind::Test { test, .. } if event.span == own.span && !t.samples(test).contains(&sample));
        let is_of_the_loop = self.context.file.labels.get(&sample).is_none_or(|it| spoken.site.assigns_in_loop(it));
        let has_one_a_round = own.positions.is_empty() && !is_of_pairs(t.entry(carrier(own)));
        t.free_positions(sample).iter().any(|at| own.positions.iter().take(spoken.site.depth()).any(|own| own == at))
            || is_of_the_loop && has_one_a_round && self.context.theory.trace.history.iter().any(lacks_it)
    }
}

pub fn is_unnamed(t: &Terms, source: Term) -> bool {
    matches!(t.head(source), Head::Population(_, name) if name.is_empty())
}
