//! What only R has. Each function is put in the terms that the other languages give, so that no rule knows of R.
//!
//! Each entry point gives `None` where the general rule applies.

mod formulas;
mod frames;
mod indexing;
mod names;
mod operators;
mod sequences;
mod storing;
mod unlisted;
mod vectors;

use rustc_hash::{FxHashMap, FxHashSet};
use statproof_core::{Language, Span};
use statproof_logic::term::{Head, Term};

pub(super) use formulas::{FORMULA, LevelOrder};

use super::{Evaluator, Gap, Given};

/// The attributes of R's values, kept beside their terms.
#[derive(Default)]
pub(super) struct Attributes {
    /// The names of a vector's items; `Nothing` where equal vectors have had different ones.
    names: FxHashMap<Term, Term>,
    factors: formulas::Factors,
    /// Whether text has been read as factors.
    reads_factors: bool,
    /// What each model's formula stood for when it was fitted.
    fitted: FxHashMap<Term, Term>,
    /// The levels of columns that may be no factors, and then have none.
    doubtful_levels: FxHashSet<Term>,
    /// What `order` gave, as the keys that it sorted by.
    orders: FxHashMap<Term, Term>,
    tibbles: FxHashSet<Term>,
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

/// Options that change nothing that is followed here.
const IDLE_OPTIONS: &[&str] =
    &["na.rm", "use.names", "stringsAsFactors", "check.names", "row.names", "drop", "ordered"];

impl Evaluator<'_> {
    /// Parameters of one name are one term in every function.
    pub(super) fn forget_parameters(&mut self) {
        self.r.singles.clear();
        self.r.several.clear();
    }

    pub(super) fn is_r(&self) -> bool {
        self.program.language == Language::R
    }

    pub(super) fn call_r(&mut self, name: &str, mut arguments: Vec<Given>, span: Span) -> Term {
        let is_on = |it: &Given, option: &str| it.name.as_deref() == Some(option) && it.value != Term::FALSE;
        self.r.reads_factors |= arguments.iter().any(|it| is_on(it, "stringsAsFactors"));
        if name == "as.data.frame" && arguments.iter().any(|it| is_on(it, "adjust")) {
            return self.opaque("a table that is adjusted anew", span, &super::calls::values(&arguments));
        }
        arguments.retain(|argument| argument.name.as_deref().is_none_or(|name| !IDLE_OPTIONS.contains(&name)));
        arguments.iter_mut().for_each(|argument| argument.value = self.stacked_rows(argument.value, name));
        if matches!(name, "pmin" | "pmax" | "abs" | "ifelse" | "sum" | "rev") {
            arguments.iter_mut().for_each(|argument| argument.value = self.as_runs(argument.value));
        }
        match (name, &super::calls::values(&arguments)[..]) {
            (".unfollowed", &[why]) => {
                self.file_gaps.push(Gap { span, why: self.t.as_text(why).unwrap_or_default().to_owned() });
                return Term::NOTHING;
            }
            ("ifelse", given @ &[test, yes, no])
                if !self.lenient
                    && self.is_item_alone(test)
                    && !(self.is_item_alone(yes) && self.is_item_alone(no)) =>
            {
                return self.opaque("`ifelse`, which gives only as many items as its test has", span, given);
            }
            ("all" | "any" | "sum" | "min" | "max", &[items]) if self.specifying => {
                self.r.several.extend(self.unknown_leaves(items))
            }
            ("ks.test", &[_, cdf, ..]) if let Head::Library(path) = self.t.head(cdf) => {
                arguments[1].value = self.t.text(path.trim_start_matches("r."))
            }
            ("%in%" | "is.element" | "setdiff" | "factor", &[labels, levels, ..]) => {
                self.note_levels(labels, levels, span)
            }
            _ => {}
        }
        let own = (self.r_study(name, &arguments, span))
            .or_else(|| (!is_listed_test(name)).then(|| self.r_unlisted_call(name, &arguments, span))?)
            .or_else(|| self.model_function(name, &arguments, span))
            .or_else(|| self.frame_function(name, &arguments, span))
            .or_else(|| self.sorting_call(&format!("r.{name}"), &arguments, span))
            .or_else(|| self.sequence_function(name, &arguments, span))
            .or_else(|| self.naming_function(name, &arguments, span))
            .or_else(|| self.vector_function(name, &arguments, span));
        if matches!(name, "cbind" | "as.matrix")
            && (name != "cbind" || !arguments.iter().any(|it| self.is_table(it.value)))
        {
            self.r.matrices.extend(own);
        }
        if let ("order", Some(order)) = (name, own)
            && let Some(by_keys) = self.vector_function(name, &arguments, span)
        {
            self.r.orders.insert(self.resolve(order), by_keys);
        }
        self.r.tibbles.extend(own.filter(|_| name.ends_with("tibble")));
        own.unwrap_or_else(|| {
            let first = arguments.first().map(|argument| argument.value);
            let (tests, for_catalogue) = (self.trace.history.len(), self.for_catalogue(name, arguments.clone(), span));
            let result = self.call_listed(&format!("r.{name}"), for_catalogue, span);
            let result = self.without_guessed_signs(result, span);
            let has_failed = self.trace.history.len() == tests && matches!(self.t.head(result), Head::Opaque(_));
            let result = has_failed.then(|| self.misfitted_test(name, &arguments, span)).flatten().unwrap_or(result);
            first.map_or(result, |first| self.named_like(first, result))
        })
    }

    /// The arguments by position, if none is named otherwise than `params` says.
    pub(super) fn in_order(&self, arguments: &[Given], params: &[&str]) -> Option<Vec<Term>> {
        let signature: Vec<_> = params.iter().map(|&name| (name, statproof_core::ParamKind::Either)).collect();
        let given = arguments.iter().map(|argument| (argument.name.clone(), argument.value)).collect();
        let value = |bound| match bound {
            statproof_catalogue::Bound::One(value) => self.t.is_single(value).then_some(value),
            _ => Some(Term::NOTHING),
        };
        statproof_catalogue::bind(Language::R, &signature, given).ok()?.into_iter().map(value).collect()
    }
}

fn is_listed_test(name: &str) -> bool {
    (name.ends_with("est")) && !statproof_catalogue::lookup(&format!("r.{name}")).is_empty()
}
