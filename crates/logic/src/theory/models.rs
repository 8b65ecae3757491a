//! When a fitted model may be taken at its word.

use statproof_core::Word;

use super::samples::pairs;
use super::{Answer, Scope};
use crate::term::{Contents, Head, Sort, Study, Tabular, Term};

/// Operations that choose no rows by their values, and repeat none.
const KEEP_ROWS: &str = "merge left_join inner_join full_join melt unpivot pivot_longer gather pivot pivot_table \
    pivot_wider stack unstack rename clean_names dropna na.omit drop_duplicates reset_index set_index select \
    select_dtypes get_dummies add_constant astype mean agg aggregate summarise list array asarray column_stack";

fn keeps_rows(operation: &str) -> bool {
    KEEP_ROWS
        .split_whitespace()
        .any(|known| operation.strip_suffix(known).is_some_and(|home| home.is_empty() || home.ends_with('.')))
}

/// Why no assumption can make a model's p-values valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misfit {
    /// The response chose the rows.
    Selected,
    /// A predictor is computed from the response.
    Circular,
    /// Rows that share a value of this column are dependent, and the model does not know it.
    Repeated(Term),
}

impl Scope<'_> {
    /// The model of all the rows, where this one is fitted to the first of them at a planned look.
    pub fn final_fit(&self, fit: Term) -> Term {
        let t = self.theory.terms;
        let (Head::Study(Study::Fit(_)), &[.., table]) = t.view(fit) else { return fit };
        match self.look(table) {
            Some(look) if look.whole != table => {
                let columns = t.find(&[fit], Contents::all(), |head| *head == Head::Index).into_iter();
                let cut = columns.filter(|&column| t.args(column)[1..] == t.args(table)[1..]);
                t.substitute(fit, &cut.map(|column| (column, t.args(column)[0])).collect::<Vec<_>>())
            }
            _ => fit,
        }
    }

    pub fn misfit(&self, fit: Term) -> Option<Misfit> {
        let t = self.theory.terms;
        let (Head::Study(Study::Fit(_)), &[response, predictors, ..]) = t.view(fit) else { return None };
        if t.pieces(response).is_some_and(|strata| strata.iter().any(|it| !self.theory.is_fixed(it.guard))) {
            return Some(Misfit::Selected);
        }
        let whole = self.lineage(response).last().unwrap_or(response);
        let placed = t.placement(whole);
        // A change from baseline may be adjusted for the baseline, so only all its parts together count.
        let mut parts = t.itemwise_leaves(placed.values);
        parts.retain(|&part| !self.theory.is_fixed(part));
        let uses_response =
            |terms: &[Term]| !parts.is_empty() && parts.iter().all(|&x| self.chosen_by_itself(x, terms));
        if uses_response(&t.conjuncts(placed.rows.condition)) {
            return Some(Misfit::Selected);
        }
        if t.args(predictors).iter().any(|&predictor| uses_response(&[t.placement(predictor).values])) {
            return Some(Misfit::Circular);
        }
        let is_modelled = |id: Term| t.args(predictors).iter().any(|&predictor| t.mentions(predictor, id));
        self.repeated_unit(response).filter(|&id| !is_modelled(id)).map(Misfit::Repeated)
    }

    pub(super) fn model(&self, fit: Term) -> Answer {
        let t = self.theory.terms;
        let is_planned = match t.view(fit) {
            (Head::Study(Study::Fit(_)), &[response, predictors, formula, table]) => {
                self.theory.is_fixed(formula)
                    && self.has_planned_rows(table)
                    && !t.has(t.tuple(&[response, predictors]), Contents::TEST | Contents::RETURNED)
            }
            _ => !t.has(fit, Contents::TEST),
        };
        match self.stated(Word::Model, fit).next() {
            _ if self.misfit(fit).is_some() => Answer::No,
            _ if !is_planned => Answer::Unknown,
            Some(_) => Answer::Yes,
            None => Answer::Open,
        }
    }

    /// Whether no outcome is seen to have chosen the rows.
    fn has_planned_rows(&self, table: Term) -> bool {
        let (theory, t) = (self.theory, self.theory.terms);
        match t.view(table) {
            (Head::Table(Tabular::Rows), &[whole, condition, _]) => {
                let is_harmless = |&x: &Term| t.as_tabular(Tabular::Present, x).is_some() || theory.is_label(x);
                self.has_planned_rows(whole) && t.conjuncts(condition).iter().all(is_harmless)
            }
            (Head::Index, &[whole, at]) if t.sort(at) == Sort::Int => {
                theory.is_fixed(at) && self.has_planned_rows(whole)
            }
            (Head::Index, &[whole, part]) => {
                let is_sorted = !t.sort_keys(t.split_rows(whole).1.order).is_empty();
                *t.head(part) == Head::Slice && theory.is_fixed(part) && !is_sorted && self.has_planned_rows(whole)
            }
            (Head::Table(Tabular::Assigned), args) => self.has_planned_rows(args[0]),
            (Head::Table(Tabular::Read), _) => theory.has_fixed_rows(table),
            // The response is no longer the column that it was, so a threshold on that one would go unseen.
            (Head::Table(Tabular::Reshaped), &[_, _, how, ..]) => {
                matches!(t.head(how), Head::Apply(name) if keeps_rows(name))
                    && t.find(&[table], Contents::VARIABLE, |head| *head == Head::Positive).is_empty()
                    && t.args(table).iter().all(|&arg| self.has_planned_rows(arg))
            }
            (Head::Apply(name), [first, ..]) if t.has(*first, Contents::VARIABLE) && !keeps_rows(name) => {
                theory.is_fixed(table)
            }
            // What comes from outside is the analyst's to vouch for; what is made from a table here is not.
            (Head::Opaque(_), _) if t.has(table, Contents::TABLE) => false,
            // Strata that are listed may not repeat one that is observed.
            (Head::Sequence(_), items) if pairs(items).any(|[a, b]| a == b && !theory.is_fixed(a)) => false,
            (Head::Positive | Head::If | Head::Summary(_) | Head::Study(_), _) => theory.is_fixed(table),
            (_, args) => !t.has(table, Contents::TEST) && args.iter().all(|&arg| self.has_planned_rows(arg)),
        }
    }
}
