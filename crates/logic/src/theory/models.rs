//! When a fitted model may be taken at its word.

use statproof_catalogue::MANTEL_HAENSZEL;
use statproof_catalogue::formula::{Formula, categorical};
use statproof_core::{SequenceKind, Word};

use super::samples::pairs;
use super::units::SharedUnit;
use super::variables::is_among;
use super::{Answer, Scope};
use crate::term::{Contents, Head, Sort, Study, Tabular, Term};

/// Operations that choose no rows by their values. That the rows they give are independent is for `model` to say.
const KEEP_ROWS: &str = "merge left_join inner_join full_join melt unpivot pivot_longer gather pivot pivot_table \
    pivot_wider stack unstack rename clean_names dropna na.omit drop_duplicates reset_index set_index select \
    select_dtypes get_dummies add_constant table xtabs crosstab astype mean agg aggregate summarise list array asarray column_stack";

/// Operations that put several columns one below another.
pub const STACKS: &str = "melt unpivot pivot_longer gather";

/// `[name]`: in a formula, a variable within whose values rows may depend on one another.
pub const GROUPED_BY: &str = "grouped by";

/// Functions that fit a model in which rows depend on one another.
const MIXED: &str = "lmer glmer lme geeglm glmmTMB coxme";

fn keeps_rows(operation: &str) -> bool {
    is_among(KEEP_ROWS, operation)
}

/// Why no assumption can make a model's p-values valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misfit {
    /// The response chose the rows.
    Selected,
    /// A predictor is computed from the response.
    Circular,
    /// A search among models picked this one.
    Searched,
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
        let (Head::Study(Study::Fit(_)), &[response, predictors, ..]) = t.view(fit) else {
            let is_search = |what: &str| what.split('`').any(|name| ["step", "stepAIC"].contains(&name));
            return matches!(t.head(fit), Head::Opaque(origin) if is_search(&origin.what)).then_some(Misfit::Searched);
        };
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
        let units = self.units_of(fit);
        units.first().filter(|_| units.iter().all(|unit| unit.1 == Answer::No)).map(|unit| Misfit::Repeated(unit.0))
    }

    fn formula_of(&self, fit: Term) -> Option<Formula> {
        let t = self.theory.terms;
        Formula::parse(t.as_text(t.args(t.args(fit)[2])[0])?)
    }

    /// Each unit that has several of a model's rows, and whether the model allows for that: by a stratum, by its
    /// groups, or by a term of blocks. A bare name in the formula may be a slope.
    fn units_of(&self, fit: Term) -> Vec<(Term, Answer)> {
        let t = self.theory.terms;
        let &[response, predictors, options, _] = t.args(fit) else { return Vec::new() };
        let (formula, response) =
            (self.formula_of(fit), t.items(response).and_then(<[Term]>::first).unwrap_or(&response));
        let groups = t.args(predictors).last().filter(|_| t.args(options).get(3) == Some(&Term::TRUE));
        let allows_for = |id: Term| {
            let is_id = |text: &str| t.as_text(id) == Some(text);
            let is_blocks = |text: &str| categorical(text).is_some_and(is_id);
            let subjects = formula.as_ref().and_then(Formula::subjects);
            let mut alone = formula.iter().flat_map(|it| &it.terms).filter(|term| term.len() == 1).map(|term| &term[0]);
            let is_grouped =
                |&x: &Term| t.as_tabular(Tabular::Column, t.placement(x).values).is_some_and(|it| it[1] == id);
            match () {
                _ if groups.is_some_and(is_grouped) || subjects.is_some_and(is_id) => Answer::Yes,
                _ if alone.clone().any(|term| is_blocks(term)) => Answer::Yes,
                _ if alone.any(|term| is_id(term)) => Answer::Unknown,
                _ => Answer::No,
            }
        };
        let judged = |unit: SharedUnit| match allows_for(unit.id) {
            Answer::No if !unit.is_sure => (unit.id, Answer::Unknown),
            answer => (unit.id, answer),
        };
        self.shared_units(*response).into_iter().map(judged).collect()
    }

    /// Whether the rows are stacked from columns, and a predictor other than the columns' name was repeated for each.
    /// The columns are then measures of the same subjects, which the model has to allow for.
    fn may_repeat_subjects(&self, fit: Term) -> bool {
        let t = self.theory.terms;
        let &[_, _, options, mut table] = t.args(fit) else { return false };
        while let Some(&[whole, ..]) = t.as_tabular(Tabular::Assigned, table) {
            table = whole;
        }
        let Some(&[_, _, how, ..]) = t.as_tabular(Tabular::Reshaped, table) else { return false };
        let (Head::Apply(name), Some(formula)) = (t.head(how), self.formula_of(fit)) else { return false };
        let mut keys = vec!["variable", "name", "key"];
        t.walk(&[how], |part| {
            keys.extend(t.as_text(part));
            !matches!(t.head(part), Head::Sequence(SequenceKind::List | SequenceKind::Array) | Head::Table(_))
        });
        let has_subjects =
            formula.strata.is_some() || t.args(options).get(3) == Some(&Term::TRUE) || !self.units_of(fit).is_empty();
        is_among(STACKS, name) && !has_subjects && !formula.predictors().iter().all(|name| keys.contains(name))
    }

    /// Whether tables of counts that are made from rows are seen to share none.
    fn are_strata(&self, tables: Term) -> bool {
        let t = self.theory.terms;
        let Some(strata) = t.pieces(tables).filter(|all| all.iter().all(|x| t.has(x.value, Contents::TABLE))) else {
            return true;
        };
        let rows = |table: Term| {
            let counted = *t.as_tabular(Tabular::Counts, table)?.first()?;
            Some((t.table_of(counted)?, t.placement(counted).rows.condition))
        };
        let are_apart = |[a, b]: [Term; 2]| match (rows(a), rows(b)) {
            (Some(a), Some(b)) => a.0 != b.0 || !self.allows(t.and(&[a.1, b.1])),
            _ => true,
        };
        let is_of_level = |condition: Term, at: &Term| {
            t.conjuncts(condition).iter().any(|&part| *t.head(part) == Head::Equal && t.mentions(part, *at))
        };
        strata.iter().all(|x| rows(x.value).is_none_or(|rows| x.positions.iter().all(|at| is_of_level(rows.1, at))))
            && pairs(&strata.iter().map(|x| x.value).collect::<Vec<_>>()).all(are_apart)
    }

    pub(super) fn model(&self, fit: Term) -> Answer {
        let t = self.theory.terms;
        let is_planned = match t.view(fit) {
            (&Head::Study(Study::Fit(entry)), &[response, predictors, formula, table]) => {
                let has_planned_data = match *entry == MANTEL_HAENSZEL {
                    true => self.are_strata(table),
                    false => {
                        self.has_planned_variables(response, t.args(predictors), self.formula_of(fit).as_ref(), table)
                    }
                };
                self.theory.is_fixed(formula)
                    && has_planned_data
                    && self.units_of(fit).iter().all(|unit| unit.1 == Answer::Yes)
                    && self.has_planned_rows(table)
                    && !self.may_repeat_subjects(fit)
                    && !t.has(t.tuple(&[response, predictors]), Contents::TEST | Contents::RETURNED)
            }
            // It is not seen what the response is, so no threshold may choose rows, and no other fit the model.
            _ => {
                let may_choose = |head: &Head| matches!(head, Head::Positive | Head::Study(_) | Head::Test(_));
                let tables = t.find(&[fit], Contents::TABLE, |head| {
                    matches!(head, Head::Table(Tabular::Read | Tabular::Reshaped))
                });
                let is_mixed = matches!(t.head(fit), Head::Opaque(origin) if origin.what.split('`').any(|name| is_among(MIXED, name)));
                let is_allowed_for =
                    |&id: &Term| is_mixed && t.mentions(fit, t.make(Head::Apply(GROUPED_BY.into()), &[id]));
                let has_units = |&table: &Term| {
                    let units = self.shared_units(t.column(table, Term::NOTHING));
                    units.iter().any(|unit| unit.is_sure && !is_allowed_for(&unit.id))
                };
                t.find(&[fit], Contents::VARIABLE, may_choose).into_iter().all(|part| self.theory.is_fixed(part))
                    && !tables.iter().chain(t.args(fit)).any(has_units)
            }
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
            (Head::Table(Tabular::Reshaped), &[source, _, how, ..]) => {
                let Head::Apply(name) = t.head(how) else { return false };
                // Which duplicate is kept depends on the order. A summary that is joined back may be of the response.
                let picks_rows = name.ends_with("drop_duplicates") && t.split_rows(source).1.order != Term::NOTHING;
                let base = t.base_table(source);
                let joins_itself = (name.ends_with("merge") || name.ends_with("join"))
                    && t.find(t.args(how), Contents::TABLE, |head| *head == Head::Table(Tabular::Reshaped))
                        .into_iter()
                        .any(|other| !t.mentions(source, other) && t.mentions(other, base));
                keeps_rows(name)
                    && !picks_rows
                    && !joins_itself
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
