//! The value model of vectors, factors and formulas, with R's library. Each function is put in the terms that the
//! other models give, so that no rule knows of it.
//!
//! Each entry point gives `None` where the general rule applies.

mod argument_lists;
mod callees;
mod calls;
mod codes;
mod coercion;
mod column_names;
mod factors;
mod failures;
mod formulas;
mod frames;
mod guesses;
mod indexing;
mod loops;
mod models;
mod names;
mod narrowing;
mod operators;
mod ordering;
mod padding;
mod reshaping;
mod sequences;
mod sizes;
mod splitting;
mod storing;
mod texts;
mod tibbles;
mod twins;
mod unlisted;
mod vectors;

use rustc_hash::{FxHashMap, FxHashSet};
use statproof_core::Calls;
use statproof_logic::term::{Contents, Term};

pub(super) use callees::finds_functions;
pub(super) use factors::LevelOrder;
pub(super) use failures::CARRIED_PARAMETER;
pub(super) use formulas::FORMULA;

use super::{Evaluator, Given};

/// The attributes of R's values, kept beside their terms.
#[derive(Default)]
pub(super) struct Attributes {
    /// The names of a vector's items; `Nothing` where equal vectors have had different ones.
    names: FxHashMap<Term, Term>,
    /// The vectors of unknown items whose names have been changed.
    renamed: FxHashSet<Term>,
    /// Whether each list has only been made without names.
    is_unnamed: FxHashMap<Term, bool>,
    /// The group of each name, in the results of `split` whose order is not known.
    unordered_groups: FxHashMap<(Term, Term), Term>,
    twins: twins::Twins,
    factors: factors::Factors,
    padding: padding::Padding,
    /// Whether a table may be data.table's, of which one index picks rows.
    has_data_tables: bool,
    /// The constant labels of factors that differ from their codes.
    coded: FxHashSet<Term>,
    narrowed: FxHashMap<Term, narrowing::Narrowed>,
    /// Labels, and the levels that a factor of them has been given.
    kept_levels: Vec<(Term, Term)>,
    /// The fact that bounds the number of levels of each such column.
    level_bounds: FxHashMap<Term, Term>,
    /// The parts of tables and samples that may run past the end of the whole.
    overruns: FxHashSet<Term>,
    /// Whether text has been read as factors.
    reads_factors: bool,
    /// What each model's formula stood for when it was fitted.
    fitted: FxHashMap<Term, Term>,
    /// The levels of columns that may be no factors, and then have none.
    doubtful_levels: FxHashSet<Term>,
    /// What `order` gave, as the keys that it sorted by.
    orders: FxHashMap<Term, Term>,
    /// The names of the columns of each table that was made without rows.
    declared_columns: Vec<Vec<Term>>,
    tibbles: FxHashSet<Term>,
    /// The columns that `[` has taken from what may be a tibble.
    undropped: FxHashSet<Term>,
    /// The tables that are matrices.
    matrices: FxHashSet<Term>,
    /// The columns that the program or its contracts have read, by table and name.
    columns: FxHashSet<(Term, Term)>,
    /// The tables of the formulas being evaluated.
    masks: Vec<Term>,
    /// The unknown values that a contract has used as one number or label, and those that it has summed up.
    singles: FxHashSet<Term>,
    several: FxHashSet<Term>,
    /// The constants that labels have been compared with, by their value; with the column, if the labels are one.
    levels: FxHashMap<String, Vec<(Option<Term>, Term)>>,
    /// The constants that R has computed a little off their exact value.
    drifted: FxHashMap<Term, f64>,
}

impl Evaluator<'_> {
    /// Parameters of one name are one term in every function.
    pub(super) fn forget_parameters(&mut self) {
        self.r.singles.clear();
        self.r.several.clear();
        self.r.renamed.clear();
        self.r.overruns.retain(|&part| !self.t.has(part, Contents::INPUT));
        self.r.narrowed.retain(|&labels, _| !self.t.has(labels, Contents::INPUT));
        self.r.kept_levels.retain(|&(labels, _)| !self.t.has(labels, Contents::INPUT));
        self.r.factors.forget(|it| self.t.has(it, Contents::INPUT));
        self.r.padding.forget(|it| self.t.has(it, Contents::INPUT));
        self.r.twins.end_unit();
        self.r.undropped.retain(|&column| !self.t.has(column, Contents::INPUT));
    }

    pub(super) fn has_vectors(&self) -> bool {
        self.program.language.has_vectors()
    }

    /// The arguments by position, if none is named otherwise than `params` says.
    pub(super) fn in_order(&self, arguments: &[Given], params: &[&str]) -> Option<Vec<Term>> {
        let signature: Vec<_> = params.iter().map(|&name| (name, statproof_core::ParamKind::Either)).collect();
        let given = arguments.iter().map(|argument| (argument.name.clone(), argument.value)).collect();
        let value = |bound| match bound {
            statproof_catalogue::Bound::One(value) => self.t.is_single(value).then_some(value),
            _ => Some(Term::NOTHING),
        };
        statproof_catalogue::bind(Calls::Loose, &signature, given).ok()?.into_iter().map(value).collect()
    }
}
