//! Whether a model's response and predictors are computed in ways that leave its assumptions possible.

use statproof_catalogue::formula::{Formula, variables};

use super::{STACKS, Scope};
use crate::term::{Contents, Head, Tabular, Term, Terms};

/// Operations that recode each value of a response, or standardise all of them.
const RECODINGS: &str = "astype map replace factor as.factor as.numeric as.integer as.logical to_numeric log log1p log2 \
    log10 scale zscore where ifelse if_else isin in Divide std sd array asarray list dropna rowMeans rowSums";

/// Besides [`STACKS`], the operations after which a column may go by another name.
const RENAMINGS: &str = "stack rename clean_names agg summarise";

/// Whether a condition compares a column with a number, other than to pick one level of it.
fn excludes_number(t: &Terms, condition: Term) -> bool {
    *t.head(condition) != Head::Zero && !t.find(&[condition], Contents::TABLE, |head| *head == Head::Zero).is_empty()
}

/// Whether an operation is one of these, in whichever library.
pub(super) fn is_among(names: &str, operation: &str) -> bool {
    let is_named = |known| operation.strip_suffix(known).is_some_and(|home| home.is_empty() || home.ends_with('.'));
    names.split_whitespace().any(is_named)
}

impl Scope<'_> {
    /// The names of the columns that a term is computed from, and the vectors from outside. `None` if it is computed
    /// from a whole table.
    fn columns_read(&self, term: Term) -> Option<Vec<Term>> {
        let t = self.theory.terms;
        let (mut read, mut pending, mut seen) = (Vec::new(), vec![term], rustc_hash::FxHashSet::default());
        while let Some(part) = pending.pop() {
            match t.view(part) {
                _ if self.theory.is_fixed(part) || !seen.insert(part) => {}
                // A part of what a function makes of a table, such as its clusters, may come from any of its columns.
                (Head::Field(_), &[made]) if t.has(made, Contents::TABLE) => pending.push(made),
                (Head::Table(Tabular::Column), &[made, _])
                    if matches!(t.head(made), Head::Opaque(_)) && t.has(made, Contents::TABLE) =>
                {
                    pending.push(made)
                }
                (Head::Table(Tabular::Column), &[_, name]) if self.theory.is_fixed(name) => read.push(name),
                (Head::Table(Tabular::Column), &[_, computed]) => pending.push(computed),
                (Head::Table(Tabular::Rows), args) => pending.push(args[0]),
                (Head::Table(Tabular::Read | Tabular::Reshaped | Tabular::Assigned), _) => return None,
                (Head::Symbol(_) | Head::Observation(_) | Head::Field(_), _) => read.push(part),
                (Head::Length, _) => {}
                (_, args) => pending.extend(args),
            }
        }
        Some(read)
    }

    /// Whether each value of a response comes from its own row, and none is blanked or picked for what the data show.
    fn is_recoded(&self, response: Term) -> bool {
        let t = self.theory.terms;
        let is_blank = |&x: &Term| match t.head(x) {
            Head::Library(path) => is_among("nan NaN NA NA_real_", path),
            head => *head == Head::Nothing,
        };
        let all = |parts: &[Term]| !parts.iter().any(is_blank) && parts.iter().all(|&part| self.is_recoded(part));
        t.spend(1);
        match t.view(response) {
            _ if self.theory.is_fixed(response) => true,
            _ if t.exhausted() => false,
            (Head::Table(Tabular::Column), &[_, name]) => {
                self.theory.is_fixed(name) || t.items(name).is_some_and(|computed| self.is_recoded(computed[0]))
            }
            (Head::Table(Tabular::Rows), args) => self.is_recoded(args[0]),
            (Head::Index, [whole, at @ ..]) => {
                self.is_recoded(*whole) && at.iter().all(|&at| t.items(at).is_none() && self.theory.is_fixed(at))
            }
            (Head::Symbol(_) | Head::Length, _) => true,
            (Head::Table(Tabular::Read), _) => self.theory.has_fixed_rows(response),
            // What comes from outside is the analyst's to vouch for.
            (Head::Observation(_) | Head::Opaque(_), args) => !args.iter().any(|&arg| t.has(arg, Contents::TABLE)),
            // With nothing to put in their place, pandas' `where` blanks the other values.
            (Head::Apply(name), [_, _]) if name == "method.where" => false,
            (Head::Apply(name), args) => is_among(RECODINGS, name) && all(args),
            // A choice for each row has a column in its condition, and no summary.
            (Head::If, args) => {
                let is_of_row = |leaf: &Term| self.theory.is_fixed(*leaf) || t.table_of(*leaf).is_some();
                t.itemwise_leaves(args[0]).iter().all(is_of_row) && all(args)
            }
            (Head::Sequence(_) | Head::Table(_) | Head::Study(_), _) => false,
            (_, args) => all(args),
        }
    }

    /// Whether the response is only recoded, and no predictor is seen to know of it.
    pub(super) fn has_planned_variables(
        &self,
        response: Term,
        predictors: &[Term],
        formula: Option<&Formula>,
        table: Term,
    ) -> bool {
        let t = self.theory.terms;
        let (mut responses, mut predictors) = (vec![response], predictors.to_vec());
        // Behind a reshaping, and in a formula that is not read, columns are known only by their names.
        let is_hidden = formula.is_none() || t.as_tabular(Tabular::Reshaped, t.base_table(table)).is_some();
        let names = formula.and_then(|formula| variables(&formula.response)).unwrap_or_default();
        for assigned in t.find(&[table], Contents::TABLE, |head| is_hidden && *head == Head::Table(Tabular::Assigned)) {
            let &[_, name, values] = t.args(assigned) else { continue };
            match t.as_text(name) {
                Some(name) if names.contains(&name) => responses.push(values),
                Some(name) if formula.is_some_and(|formula| !formula.predictors().contains(&name)) => {}
                _ if values == t.placement(response).values => {}
                _ => predictors.push(values),
            }
        }
        let Some(outcomes) = self.columns_read(t.tuple(&responses)) else { return self.is_recoded(response) };
        // A change from baseline may be adjusted for the baseline.
        let is_baseline = |x: Term| {
            let is_addend = |&y: &Term| y != x && t.linear(y).coefficient(x).is_some();
            responses.iter().any(is_addend)
                || responses[1..].iter().any(|&y| self.columns_read(y).is_some_and(|read| read.len() > 1))
                    && t.as_tabular(Tabular::Column, x).is_some()
        };
        let is_apart = |&x: &Term| {
            let is_unread = matches!(t.head(x), Head::Opaque(_)) && formula.is_none();
            is_unread
                || is_baseline(x)
                || self.columns_read(x).is_some_and(|read| read.iter().all(|it| !outcomes.contains(it)))
        };
        // A table of predictors may list the response, and a reshaping may be keyed by it.
        let lists_outcome = |part: Term| {
            let is_dropped = |head: &Head| matches!(head, Head::Apply(name) if is_among("drop", name));
            let keys = match t.as_tabular(Tabular::Reshaped, part) {
                Some(args) => args[1],
                None if formula.is_none() && t.find(&[table], Contents::TABLE, is_dropped).is_empty() => part,
                None => Term::NOTHING,
            };
            t.items(keys).is_some_and(|keys| keys.iter().any(|key| outcomes.contains(key)))
        };
        let mut is_keyed = false;
        t.walk(&[table], |part| {
            is_keyed |= lists_outcome(part);
            true
        });
        responses.iter().all(|&y| self.is_recoded(y))
            && predictors.iter().all(is_apart)
            && !is_keyed
            && !self.chooses_rows_by(&outcomes, table)
    }

    /// Whether columns with these names choose rows on the way to a table, other than by being missing.
    fn chooses_rows_by(&self, outcomes: &[Term], table: Term) -> bool {
        let t = self.theory.terms;
        let parts = |kind: Tabular| t.find(&[table], Contents::TABLE, move |head| *head == Head::Table(kind));
        let renames = |&reshaped: &Term| match t.head(t.args(reshaped)[2]) {
            Head::Apply(name) => is_among(STACKS, name) || is_among(RENAMINGS, name),
            _ => false,
        };
        let is_renamed = parts(Tabular::Reshaped).iter().any(renames);
        let reads_outcome =
            |x: Term| self.columns_read(x).is_some_and(|read| read.iter().any(|it| outcomes.contains(it)));
        let is_blanked = |&assigned: &Term| reads_outcome(t.args(assigned)[2]) && !self.is_recoded(t.args(assigned)[2]);
        let chooses = |condition: Term| match t.as_tabular(Tabular::Present, condition) {
            Some(&[of]) if self.columns_read(of).is_none() => parts(Tabular::Assigned).iter().any(is_blanked),
            Some(&[of]) => reads_outcome(of) && !self.is_recoded(of),
            // Where the response had another name, any column of numbers may be it.
            _ => reads_outcome(condition) || is_renamed && excludes_number(t, condition),
        };
        parts(Tabular::Rows).iter().any(|&rows| t.conjuncts(t.args(rows)[1]).into_iter().any(chooses))
    }
}
