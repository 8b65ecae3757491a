//! Chooses the text for a test's samples: that of its call where that will do, and otherwise one made from its terms.

use statproof_catalogue::{Design, Test};
use statproof_logic::term::Term;
use statproof_logic::trace::Event;

use super::Draft;
use super::callees::Callee;
use super::grouping::Grouping;
use super::layout::{self, Layout};
use super::site::Site;
use super::text::is_code;
use crate::context::carrier;

pub struct Wording<'a> {
    pub layout: Layout,
    /// Where the text has that meaning.
    pub at: Site<'a>,
    /// Whether it is copied from the source, and so follows the variables of a loop.
    pub is_written: bool,
    /// Whether it can stand in a clause.
    pub is_nameable: bool,
}

impl<'a> Draft<'a> {
    pub(super) fn wording(
        &self,
        event: usize,
        site: &Site<'a>,
        callee: Option<&Callee>,
        grouping: Option<&Grouping>,
    ) -> Wording<'a> {
        let (t, test) = (self.context.t, carrier(self.event(event)));
        let written = callee.is_none().then(|| self.as_written(event, site, grouping)).flatten();
        let mut wording = written.unwrap_or_else(|| self.as_shown(test, site, callee, grouping));
        // A column that chooses the groups of another test is fixed, so here too it gives the groups.
        if let (Design::Table, Layout::Samples(both)) = (t.entry(test).design, &wording.layout)
            && both.len() == 2
            && let Some(labels) = t.samples(test).iter().position(|&sample| self.is_label(sample))
        {
            wording.layout = Layout::Groups([both[1 - labels].clone(), both[labels].clone()]);
        }
        wording
    }

    fn as_written(&self, event: usize, site: &Site<'a>, grouping: Option<&Grouping>) -> Option<Wording<'a>> {
        let (t, file, own) = (self.context.t, self.context.file, self.event(event));
        let (entry, samples, is_drafting) = (t.entry(carrier(own)), t.samples(carrier(own)), file.options.drafts);
        // One call on whole tables runs a test for each column.
        let is_sibling = |other: &Event| other.span == own.span && carrier(other) != carrier(own);
        let is_vectorised = || {
            let is_run_once = site.depth() == 0 && site.block.is_none() && self.owns(site) && own.path == Term::TRUE;
            is_drafting && is_run_once && self.context.theory.trace.history.iter().any(is_sibling)
        };
        let fits = |(layout, _): &(Layout, Site)| match layout {
            Layout::Samples(all) => all.len() == samples.len() && !is_vectorised(),
            Layout::Groups(_) => !is_paired(entry) && is_drafting,
            Layout::List(_) => grouping.is_none() && is_drafting,
        };
        let crossed = || is_drafting.then(|| layout::crossed(file, site)).flatten().filter(fits);
        let (layout, at) = layout::written(file, site, entry, &own.callee).filter(fits).or_else(crossed)?;
        Some(Wording { layout, at, is_written: true, is_nameable: true })
    }

    fn as_shown(
        &self,
        test: Term,
        site: &Site<'a>,
        callee: Option<&Callee>,
        grouping: Option<&Grouping>,
    ) -> Wording<'a> {
        let (context, t) = (self.context, self.context.t);
        let samples = t.samples(test);
        // A clause can name a number of successes with its number of trials only where both are typed in.
        let is_typed_in =
            |sample: Term| matches!(t.items(sample), Some(&[k, n]) if t.as_int(k).and(t.as_int(n)).is_some());
        let is_named = |&sample: &Term| {
            context.file.labels.contains_key(&sample) || t.table_of(sample).is_some() || is_typed_in(sample)
        };
        let (layout, is_nameable) =
            match (grouping.filter(|_| samples.len() > 1), callee.and_then(|it| it.samples(context))) {
                (Some(grouping), _) => {
                    let shown = callee.and_then(|it| it.groups(context)).unwrap_or_else(|| grouping.show(context, &[]));
                    (Layout::Groups(shown), !is_paired(t.entry(test)))
                }
                (None, Some(passed)) => (Layout::Samples(passed), true),
                (None, None) => (
                    Layout::Samples(samples.iter().map(|&it| context.show(it)).collect()),
                    samples.iter().all(is_named),
                ),
            };
        let is_nameable = is_nameable && layout.texts().into_iter().all(is_code);
        Wording { layout, at: site.clone(), is_written: false, is_nameable }
    }

    fn is_label(&self, column: Term) -> bool {
        let t = self.context.t;
        let groups_by_it = |(_, test): (usize, Term)| {
            t.samples(test).len() > 1 && Grouping::of(t, t.samples(test)).is_some_and(|it| it.labels == column)
        };
        self.context.file.options.drafts && self.tests_without_role().any(groups_by_it)
    }
}

pub fn is_paired(test: &Test) -> bool {
    matches!(test.design, Design::Paired | Design::EachPairOfPaired)
}
