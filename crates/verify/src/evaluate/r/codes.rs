//! A factor is the same term as its labels, but where R wants a position or a number it is not its labels.

use statproof_core::{Span, is_among};
use statproof_logic::term::{Head, Placement, Sort, Tabular, Term};

use crate::evaluate::tables::AS_SEEN;
use crate::evaluate::{Evaluator, Given};

const NEW_LABELS: &str = "ifelse";
const NEED_NUMBERS: &str = "t.test wilcox.test var.test cor.test shapiro.test ks.test mean median sd var";

impl Evaluator<'_> {
    /// Notes the constants among the labels of a factor with this order of levels.
    pub(super) fn note_codes(&mut self, labels: Term, order: Term) {
        let t = self.t;
        let all = self.single_values(labels);
        let levels = match t.items(order) {
            Some([]) => t.items(self.levels(labels, crate::evaluate::tables::SORTED)),
            levels => levels,
        };
        let are_codes = levels.is_some_and(|levels| (1..).zip(levels).all(|(code, &it)| t.as_int(it) == Some(code)));
        if !are_codes {
            self.r.coded.extend(all.into_iter().filter(|&it| t.as_text(it).is_some() || t.as_number(it).is_some()));
        }
    }

    pub(super) fn note_texts_as_factor(&mut self, column: Term) {
        let (t, all) = (self.t, self.single_values(column));
        self.r.coded.extend(all.into_iter().filter(|&it| t.as_text(it).is_some()));
    }

    /// The items of a vector, or the branches of a choice; anything else itself.
    fn single_values(&self, value: Term) -> Vec<Term> {
        let t = self.t;
        match (t.view(value), t.pieces(value)) {
            ((Head::If, &[_, a, b]), _) => [self.single_values(a), self.single_values(b)].concat(),
            (_, Some(pieces)) => pieces.iter().flat_map(|it| self.single_values(it.value)).collect(),
            _ => vec![value],
        }
    }

    fn may_be_of_a_factor(&self, value: Term) -> bool {
        let t = self.t;
        match t.view(value) {
            _ if self.r.coded.contains(&value) => true,
            (Head::Number(_), _) => false,
            (Head::Index, &[whole, ..])
                if self.single_values(whole).into_iter().any(|it| self.may_be_of_a_factor(it)) =>
            {
                true
            }
            (Head::Table(Tabular::Levels), &[labels, order]) => {
                t.as_text(order).is_some_and(|order| order.starts_with(AS_SEEN)) && self.may_be_of_a_factor(labels)
            }
            _ => self.was_factor(value) || self.r.reads_factors && t.table_of(value).is_some() && !self.is_mask(value),
        }
    }

    /// Whether a column of a text file is no factor, or is one that still has all the rows that gave it its levels.
    pub(in crate::evaluate) fn uses_all_its_levels(&self, labels: Term) -> bool {
        let t = self.t;
        let Placement { values, rows } = t.placement(labels);
        let has_own_levels = t.as_tabular(Tabular::Column, values).is_some()
            && matches!(self.level_order(self.order_of(labels)), super::factors::LevelOrder::Alphabetical);
        has_own_levels && (rows.condition == Term::TRUE || !self.may_be_of_a_factor(labels))
    }

    /// Whether a vector that is mixed with another, as by `ifelse`, may be a factor.
    pub(super) fn may_give_codes(&self, side: Term, other: Term) -> bool {
        let t = self.t;
        if self.lenient || t.as_text(side).is_some() || t.sort(side).is_number() {
            return false;
        }
        let is_measured = self.samples.contains(&t.placement(side).values) || t.sort(other).is_number();
        // Equal sides would be taken for the column itself, and a table that is passed in may hold factors.
        let may_be_labels = self.may_be_of_a_factor(side) || side == other && t.table_of(side).is_some();
        self.was_factor(side) || may_be_labels && !is_measured
    }

    /// A choice for each row between a text and other labels. It is followed where it renames levels that a contract
    /// has spoken of. Otherwise it is a new vector of labels, of which a contract may yet speak.
    pub(super) fn choice_of_labels(&mut self, given: &[Term], span: Span) -> Option<Term> {
        let t = self.t;
        let &[condition, yes, no] = given else { return None };
        let sides = [self.single_values(yes), self.single_values(no)].concat();
        let is_text =
            |&side: &Term| t.as_text(side).is_some() || matches!(t.head(side), Head::Apply(name) if name == NEW_LABELS);
        let is_column = |&side: &Term| t.table_of(side).is_some() && t.sort(side) == Sort::Unknown;
        let are_labels = sides.iter().any(is_text) && sides.iter().all(|it| is_text(it) || is_column(it));
        (are_labels && yes != no && !self.lenient && t.table_of(condition).is_some()).then_some(())?;
        let is_stated =
            |&side: &Term| self.sampled_by().any(|[.., by]| t.placement(by).values == t.placement(side).values);
        if !t.itemwise_leaves(condition).iter().chain(&sides).any(is_stated) {
            return Some(self.apply(NEW_LABELS, &[t.truth(condition), yes, no]));
        }
        self.trace.new_labels.extend(sides.into_iter().filter(is_text));
        Some(self.keeping_missing(&[condition], t.choose(t.truth(condition), yes, no), span))
    }

    /// A position in an index, or the subject of `switch`.
    pub(super) fn position(&mut self, at: Term, span: Span) -> Term {
        if self.lenient || !self.single_values(at).into_iter().any(|it| self.may_be_of_a_factor(it)) {
            return at;
        }
        let why = "what may be a factor, which picks by its codes; use `as.character`";
        self.gap(span, why);
        self.opaque(why, span, &[at])
    }

    /// Takes from a function that needs numbers the samples that may be factors.
    pub(super) fn refuse_factors(&mut self, name: &str, arguments: &mut [Given], span: Span) {
        if self.lenient || self.specifying || !is_among(NEED_NUMBERS, name) {
            return;
        }
        for Given { value, .. } in arguments {
            if self.was_factor(*value) && !self.is_scalar(*value) && self.t.as_text(*value).is_none() {
                *value = self.opaque("what may be a factor, which is no vector of numbers", span, &[*value]);
            }
        }
    }
}
