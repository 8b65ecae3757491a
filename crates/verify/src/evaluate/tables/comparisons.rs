//! Tests whose samples come from a table, or whose number of samples is not known.

use statproof_catalogue::{
    CHI2_CONTINGENCY, CHI2_HOMOGENEITY, Design, FISHER_EXACT, FISHER_HOMOGENEITY, Part, Procedure, SIMULTANEOUS, Slot,
    Spelling, Tail, Test,
};
use statproof_core::{SequenceKind, Span, Word};
use statproof_logic::term::{A_PAIR, Head, PAIRS, Tabular, Term};
use statproof_logic::trace::ObligationKind;

use super::Evaluator;
use super::groups::SORTED;
use crate::evaluate::catalogue::Slots;
use crate::evaluate::r::LevelOrder;

const MAY_GIVE_A_COLUMN: &[&str] = &["agg", "aggregate", "size", "count", "stack"];
const TABLE_OF_PAIRS: &str = "table of pairs";

/// The arguments of a test that say how to get its samples from what it is given.
#[derive(Clone, Default)]
pub(in crate::evaluate) struct Layout {
    pub data: Option<Term>,
    pub groups: Option<Term>,
    pub blocks: Option<Term>,
    pub order: LevelOrder,
    /// Whether each row of a matrix is tested.
    pub by_rows: bool,
    pub adjust: Option<&'static Procedure>,
}

impl Evaluator<'_> {
    /// Looks up column names, and splits a sample by its groups. `None` if the arguments are no such things.
    pub(in crate::evaluate) fn gather(
        &mut self,
        entry: &Test,
        spelling: &Spelling,
        mut slots: Slots,
        span: Span,
    ) -> Option<Slots> {
        let t = self.t;
        let Layout { data, groups, blocks, .. } = slots.layout;
        let vector = |this: &Self, given: Term| match data {
            Some(table) => {
                (this.may_be_table(table) && t.pieces(given).is_none()).then(|| this.labels_of(table, given))
            }
            None => Some(given),
        };
        slots.samples =
            slots.samples.iter().map(|&sample| vector(self, self.vectorised(sample))).collect::<Option<_>>()?;
        if let (Design::Table, &[only]) = (entry.design, &slots.samples[..])
            && let Some(crossed @ [_, _]) = t.as_tabular(Tabular::Counts, only)
        {
            slots.samples = crossed.to_vec();
        }
        if let (Design::Counts, &[counts], false) = (entry.design, &slots.samples[..], self.lenient) {
            slots.null = self.expected_shares(counts, slots.null);
            slots.samples = vec![self.counts_to_fit(counts, slots.null, span)];
        }
        if blocks.is_some() && self.program.language.uses_r_stats() && entry.design != Design::Paired {
            return None;
        }
        let Some(groups) = groups else { return Some(slots) };
        let (&[mut values], mut labels) = (&slots.samples[..], vector(self, groups)?) else { return None };
        if let Some(blocks) = blocks {
            let key = [vector(self, blocks)?];
            [values, labels] = [values, labels].map(|column| t.rows_sorted(column, &key));
        }
        // Only a test of two samples has a direction, and it fails on any other number of groups.
        let has_direction = spelling.params.iter().any(|param| matches!(param.slot, Slot::Tail(_)));
        let takes_two = has_direction && matches!(entry.design, Design::Independent | Design::Paired);
        let is_symmetric = slots.tail == Tail::Both && matches!(slots.null, Term::NOTHING | Term::ZERO);
        let mut levels = self.iterate(self.levels(labels, SORTED), span);
        let present = t.items(t.tuple(&levels)).map(<[Term]>::to_vec).or_else(|| self.chosen_levels(labels));
        let named = || self.named_levels(labels).filter(|named| takes_two && named.len() == 2);
        let ordered = self.in_level_order(&slots.layout.order, present.clone(), named);
        self.note_level_order(ordered.is_some());
        if let Some(ordered) = ordered {
            levels = ordered;
            levels.rotate_left(usize::from(entry.design == Design::AgainstControl));
        } else if self.program.language.uses_r_stats()
            && present.is_some()
            && (!is_symmetric || entry.design == Design::AgainstControl)
            && t.pieces(labels).is_some()
        {
            return None;
        } else if takes_two && t.items(t.tuple(&levels)).is_none() {
            // Which level comes first is not known, as a factor has an order of its own.
            let known = self.chosen_levels(labels).or_else(|| self.named_levels(labels));
            // In plain code, leaving out some rows is taken to leave both groups.
            let whole = if self.lenient { t.placement(labels).values } else { labels };
            let at = |at: i64| t.make(Head::Index, &[self.levels(whole, SORTED), t.int(at)]);
            levels = known.filter(|known| known.len() == 2 && is_symmetric).unwrap_or_else(|| vec![at(0), at(1)]);
        }
        if takes_two && !self.lenient && self.chosen_levels(labels).is_none() {
            self.note_two_levels(labels, &levels, span);
        }
        slots.samples = t.map_items(&levels, &mut |level| {
            let rows = self.rows_at(values, labels, level.value, span);
            self.without_wider_choice(rows)
        });
        (!takes_two || slots.samples.len() == 2).then_some(slots)
    }

    /// In plain code, a group is the same whichever other levels were chosen beside it.
    fn without_wider_choice(&self, sample: Term) -> Term {
        let (t, mut placed) = (self.t, self.t.placement(sample));
        let all = t.conjuncts(placed.rows.condition);
        let is_wider = |part: Term| t.disjuncts(part).iter().any(|option| *option != part && all.contains(option));
        if !self.lenient || !all.iter().any(|&part| is_wider(part)) {
            return sample;
        }
        placed.rows.condition = t.and(&all.iter().copied().filter(|&part| !is_wider(part)).collect::<Vec<_>>());
        t.at_rows(placed.values, placed.rows)
    }

    /// Runs a call as whichever number of tests it stands for.
    pub(in crate::evaluate) fn run_tests(
        &mut self,
        entry: &'static Test,
        spelling: &Spelling,
        slots: &Slots,
        name: &str,
        span: Span,
    ) -> Option<Term> {
        let t = self.t;
        let is_listed = slots.samples.iter().all(|&sample| t.is_single(sample));
        let has_axis = spelling.params.iter().any(|param| {
            matches!(param.slot, Slot::Axis) && param.default != Some(statproof_catalogue::Literal::Nothing)
        });
        if let Some((entry, samples)) =
            self.as_groups(entry, slots, span).or_else(|| self.tabulated(entry, &slots.samples))
        {
            return self.run_tests(entry, spelling, &Slots { samples, ..slots.clone() }, name, span);
        }
        // It is not followed which way round a cross-tabulation has its groups.
        if slots.tail != Tail::Both
            && !self.lenient
            && self.as_groups(entry, &Slots { tail: Tail::Both, ..slots.clone() }, span).is_some()
        {
            return None;
        }
        match entry.design {
            _ if is_listed && !entry.design.takes(slots.samples.len()) || !is_listed && !entry.design.takes(3) => None,
            Design::EachPair | Design::EachPairOfPaired => self.run_on_pairs(entry, spelling, slots, name, span),
            Design::AllPairs | Design::AgainstControl if !is_listed => {
                self.run_on_pairs(entry, spelling, slots, name, span)
            }
            Design::Independent | Design::Paired if !is_listed => {
                let samples = self.differing_pair(&slots.samples, span)?;
                self.run_test(entry, spelling.result, &Slots { samples, ..slots.clone() }, name, span)
            }
            _ if !is_listed => None,
            _ if slots.layout.by_rows || has_axis && slots.samples.iter().all(|&sample| self.has_columns(sample)) => {
                self.run_along_axis(entry, spelling, slots, name, span)
            }
            _ => self.run_test(entry, spelling.result, slots, name, span),
        }
    }

    /// What NumPy reads may have one dimension, and where a test is given all of it, most likely has.
    fn has_columns(&self, sample: Term) -> bool {
        let t = self.t;
        match t.as_tabular(Tabular::Reshaped, sample).filter(|_| self.lenient && !self.program.language.uses_r_stats())
        {
            Some(&[_, _, how, ..]) if matches!(t.head(how), Head::Apply(name) if MAY_GIVE_A_COLUMN.contains(&name.as_str())) => {
                false
            }
            // `fillna`, `concat` and the like are used on single columns as much as on tables.
            Some(&[source, ..]) => t.items(source).unwrap_or(&[source]).iter().all(|&part| self.has_columns(part)),
            _ => self.is_table(sample) && !self.is_matrix(sample),
        }
    }

    /// The p-values of all pairs, in a table whose layout is not followed.
    pub(in crate::evaluate) fn table_of_pairs(&self, p_values: Term) -> Term {
        self.apply(TABLE_OF_PAIRS, &[p_values])
    }

    pub(in crate::evaluate) fn pairs_in(&self, table: Term) -> Option<Term> {
        matches!(self.t.head(table), Head::Apply(name) if name == TABLE_OF_PAIRS).then(|| self.t.args(table)[0])
    }

    /// Where a table crosses a sample with the labels by which it is `sampled`: the test of its groups, and those.
    fn as_groups(&mut self, entry: &Test, slots: &Slots, span: Span) -> Option<(&'static Test, Vec<Term>)> {
        let t = self.t;
        let (&[a, b], Tail::Both) = (&slots.samples[..], slots.tail) else { return None };
        let pairs = [(&CHI2_CONTINGENCY, &CHI2_HOMOGENEITY), (&FISHER_EXACT, &FISHER_HOMOGENEITY)];
        let (_, entry) = pairs.into_iter().find(|pair| pair.0 == entry)?;
        let is_stated = |[values, labels]: &[Term; 2]| {
            self.sampled_by().any(|[x, _, by]| {
                [(x, *values), (by, *labels)]
                    .iter()
                    .all(|&(stated, used)| t.placement(stated).values == t.placement(used).values)
            })
        };
        let [values, labels] = [[a, b], [b, a]].into_iter().find(is_stated)?;
        let levels = match self.chosen_levels(labels) {
            Some(levels) => levels,
            None => self.iterate(self.levels(labels, SORTED), span),
        };
        Some((entry, t.map_items(&levels, &mut |level| self.rows_at(values, labels, level.value, span))))
    }

    /// Of any number of groups, two that differ if any two do. Nothing else is known of them, so what is shown to
    /// hold of them holds of every two.
    fn differing_pair(&mut self, samples: &[Term], span: Span) -> Option<Vec<Term>> {
        let t = self.t;
        if self.lenient {
            // Any of the groups stands for the rest, whether or not some are left out.
            let any = t.pieces(t.tuple(samples))?.into_iter().max_by_key(|piece| piece.positions.len())?;
            let member = |member| {
                let witness = |&at: &Term| (at, t.pair_member(self.apply(A_PAIR, &[t.count(at)]), member));
                t.substitute(any.value, &any.positions.iter().map(witness).collect::<Vec<_>>())
            };
            let listed = || Some(t.pieces(t.tuple(samples))?.into_iter().map(|piece| piece.value).collect());
            return if any.positions.is_empty() { listed() } else { Some(vec![member(0), member(1)]) };
        }
        let &[all] = samples else { return None };
        let (Head::Each, &[position, sample]) = t.view(all) else { return None };
        if !t.mentions(sample, position) {
            self.gap(span, "a list of samples of unknown length");
        }
        let pair = self.apply(A_PAIR, &[t.count(position)]);
        t.is_single(sample)
            .then(|| [0, 1].map(|member| t.substitute(sample, &[(position, t.pair_member(pair, member))])).to_vec())
    }

    /// Each two of the items, where one `Each` stands for them all.
    pub(in crate::evaluate) fn unlisted_pairs(&self, items: &[Term]) -> Option<Vec<Term>> {
        let t = self.t;
        let &[all] = items else { return None };
        let (Head::Each, &[position, item]) = t.view(all) else { return None };
        let pair = self.position_below(t.length(self.apply(PAIRS, &[t.count(position)])));
        let members = [0, 1].map(|member| t.substitute(item, &[(position, t.pair_member(pair, member))]));
        t.is_single(item).then(|| vec![t.each(pair, &[t.tuple(&members)])])
    }

    /// One test for each pair, and then the call's adjustment of them all.
    fn run_on_pairs(
        &mut self,
        entry: &'static Test,
        spelling: &Spelling,
        slots: &Slots,
        name: &str,
        span: Span,
    ) -> Option<Term> {
        let t = self.t;
        let pairs = match (entry.design, &slots.samples[..]) {
            (Design::AgainstControl, &[ref treated @ .., control]) if t.is_single(control) => {
                // Each is required to be independent of the control, and here of any other.
                if !self.lenient
                    && let Some(pair) = self.differing_pair(treated, span)
                {
                    self.require(ObligationKind::Claim, t.statement(Word::Independent, &pair), span);
                }
                t.map_items(treated, &mut |sample| t.tuple(&[sample.value, control]))
            }
            (Design::AgainstControl, _) => return None,
            _ => self.combinations(&slots.samples, 2)?,
        };
        let raw = self.flat_map(&pairs, span, &mut |this, pair| {
            let test = this.record_test(entry, &Slots { samples: t.args(pair).to_vec(), ..slots.clone() }, name, span);
            vec![t.p_value(test, slots.tail, 0)]
        });
        let is_simultaneous = matches!(entry.design, Design::AllPairs | Design::AgainstControl);
        let adjust = if is_simultaneous { Some(&SIMULTANEOUS) } else { slots.layout.adjust };
        let inputs = t.sequence(SequenceKind::List, &raw);
        let raw = t.sequence(SequenceKind::Array, &raw);
        let p_values = adjust.map_or(raw, |procedure| self.adjusted(procedure, inputs));
        Some(self.outcome(spelling.result, inputs, p_values, slots.alpha, span, &|part| {
            (part == Part::RawPValueColumn).then_some(raw)
        }))
    }

    /// One test for each row of matrices, or for each column of tables.
    fn run_along_axis(
        &mut self,
        entry: &'static Test,
        spelling: &Spelling,
        slots: &Slots,
        name: &str,
        span: Span,
    ) -> Option<Term> {
        let t = self.t;
        let mut lines = Vec::new();
        for &matrix in &slots.samples {
            let items = match slots.layout.by_rows {
                true if self.is_table(matrix) => self.rows_of(matrix, span),
                true => self.iterate(matrix, span),
                false => self.columns_of(matrix, span),
            };
            lines.push(t.tuple(&items));
        }
        let lines = self.zipped(&lines, span)?;
        let tests = self.flat_map(&lines, span, &mut |this, line| {
            vec![this.record_test(entry, &Slots { samples: t.args(line).to_vec(), ..slots.clone() }, name, span)]
        });
        let each = |part: &dyn Fn(Term) -> Term| {
            t.sequence(SequenceKind::Array, &t.map_items(&tests, &mut |test| part(test.value)))
        };
        let statistics = each(&|test| t.make(Head::Statistic, &[test]));
        let p_values = each(&|test| t.p_value(test, slots.tail, 0));
        Some(self.outcome(spelling.result, t.tuple(&tests), p_values, slots.alpha, span, &|part| {
            (part == Part::Statistic).then_some(statistics)
        }))
    }
}
