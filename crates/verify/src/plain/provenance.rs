//! Which outputs of tests a value may hold, through containers that the evaluator does not follow exactly.
//!
//! Nothing is proved from this. It only says what a threshold or a minimum is about.

use rustc_hash::FxHashSet;
use statproof_catalogue::last_name;
use statproof_core::{Number, SequenceKind, is_among};
use statproof_logic::term::{Contents, Fold, Head, RESULT_PART, Sort, Tabular, Term, Terms};

use super::wording;
use crate::evaluate::{CARRIED, COUNTED_FROM_ONE, HOLDS, STORES};

/// Functions that only rearrange, convert or format what they are given.
const REARRANGES: &str = "list tuple dropna DataFrame Series from_records from_dict concat concatenate hstack vstack \
    append array asarray astype to_numpy tolist to_list to_dict to_frame item items values get copy reshape ravel \
    flatten squeeze transpose T stack unstack melt merge join pivot pivot_table rename drop fillna reset_index \
    set_index sort_index sort_values sorted sort head iterrows itertuples iter_rows zip enumerate round around float \
    format filter query select assign with_columns apply map applymap agg to_numeric nan_to_num tabulate to_string \
    to_markdown to_latex repr paste paste0 sprintf rows aligned replace loc iloc alias deepcopy nsmallest to_dicts \
    from_iterable chain [ c unlist as.numeric signif data.frame rbind cbind";
/// Attributes that reach the same items.
const VIEWS: [&str; 8] = ["style", "loc", "iloc", "at", "iat", "values", "T", "flat"];

/// A p-value or a statistic, and what it has been multiplied by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub atom: Term,
    /// `None` where it has been changed in any other way that may be a correction.
    pub factor: Option<Number>,
}

/// The names and positions by which a value was taken out of its containers, outermost container last.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Route {
    names: Vec<Term>,
    positions: Vec<i64>,
    /// The names of the items of the rows below, from `columns=`.
    columns: Option<Term>,
}

struct Search<'a> {
    t: &'a Terms,
    seen: FxHashSet<(Term, Route, Option<Number>)>,
    found: Vec<Reading>,
    masks: Vec<Term>,
}

pub fn readings(t: &Terms, value: Term) -> Vec<Reading> {
    search(t, value).found
}

/// The conditions that chose which items, or rows, a value holds.
pub fn masks(t: &Terms, value: Term) -> Vec<Term> {
    search(t, value).masks
}

fn search(t: &Terms, value: Term) -> Search<'_> {
    let mut search = Search { t, seen: FxHashSet::default(), found: Vec::new(), masks: Vec::new() };
    search.follow(value, Route::default(), Some(Number::ONE));
    search
}

/// Whether this is an output of a test, other than its p-value.
pub fn is_statistic(t: &Terms, value: Term) -> bool {
    match t.view(value) {
        (Head::Apply(name), &[test, _]) => name == RESULT_PART && matches!(t.head(test), Head::Test(_)),
        (head, _) => *head == Head::Statistic,
    }
}

/// The one item of a list of p-values. What an index that is not followed picks may be any number of them.
pub fn lone_p_value(t: &Terms, list: Term) -> Option<Term> {
    let &[only] = t.items(list)? else { return None };
    let is_some_part = matches!(t.view(only), (Head::Index, [whole, ..]) if matches!(t.head(*whole), Head::Apply(name) if name == COUNTED_FROM_ONE));
    (!is_some_part || t.args(only)[1..].iter().any(|&at| t.sort(at).is_number())).then_some(only)
}

/// Whether this is what a function of one of these names gives.
pub fn is_call(t: &Terms, call: Term, names: &str) -> bool {
    matches!(t.head(call), Head::Apply(path) if is_listed(names, path))
}

pub fn is_listed(words: &str, path: &str) -> bool {
    is_among(words, last_name(path))
}

impl Search<'_> {
    fn all(&mut self, parts: &[Term], route: &Route, factor: &Option<Number>) {
        parts.iter().for_each(|&part| self.follow(part, route.clone(), factor.clone()));
    }

    fn follow(&mut self, value: Term, mut route: Route, factor: Option<Number>) {
        let t = self.t;
        if !t.has(value, Contents::TEST) || t.sort(value) == Sort::Bool || t.exhausted() {
            return;
        }
        t.spend(2);
        if !self.seen.insert((value, route.clone(), factor.clone())) {
            return;
        }
        let chosen_by = match t.view(value) {
            (Head::When, &[mask, _]) | (Head::Index | Head::Table(Tabular::Rows), &[_, mask, ..]) => Some(mask),
            (Head::Apply(name), &[_, mask]) if name == "rows" => Some(mask),
            (Head::Opaque(origin), &[_, _, mask, ..]) if origin.what.starts_with("a mask") => Some(mask),
            _ => None,
        };
        self.masks.extend(chosen_by.filter(|&mask| t.has(mask, Contents::TEST) && !t.sort(mask).is_number()));
        match t.view(value) {
            (Head::Adjusted(_), &[inputs, ..]) if let Some(only) = lone_p_value(t, inputs) => {
                self.follow(only, route, factor)
            }
            (head, _)
                if is_statistic(t, value)
                    || matches!(head, Head::PValue(..) | Head::Adjusted(_) | Head::Combined(_)) =>
            {
                // A name that no container accounts for must itself say what it holds.
                let is_raw = matches!(head, Head::PValue(..));
                let says_so = |name: &str| {
                    wording::names_p_value(name) && !(is_raw && (name == "q" || wording::names_procedure(name)))
                };
                let fits = |&name: &Term| t.as_text(name).is_some_and(says_so);
                let is_p = !is_statistic(t, value);
                let reading = Reading { atom: value, factor };
                if (route.names.is_empty() || is_p && route.names.iter().any(fits)) && !self.found.contains(&reading) {
                    self.found.push(reading);
                }
            }
            // A floor under a p-value, as before a logarithm, is no correction.
            (Head::Greatest, &[a, b])
                if t.negate(a) == b && matches!(t.head(a), Head::PValue(..))
                    || [a, b].iter().any(|&x| t.as_number(x).is_some()) =>
            {
                self.follow(if t.as_number(a).is_some() { b } else { a }, route, factor)
            }
            (Head::Sum(coefficients), &[only]) if coefficients[1].is_zero() && coefficients[0].is_positive() => {
                self.follow(only, route, factor.map(|factor| &factor * &coefficients[0]))
            }
            (
                Head::Sum(_) | Head::Product | Head::Power | Head::Greatest | Head::Fold(Fold::Greatest | Fold::Sum),
                parts,
            ) => self.all(parts, &route, &None),
            (Head::Apply(name), parts) if matches!(name.as_str(), "Multiply" | "Divide") => {
                self.all(parts, &route, &None)
            }
            (Head::If | Head::When | Head::Each, [_, parts @ ..])
            | (Head::Round | Head::Least | Head::Fold(Fold::Least) | Head::Format | Head::Construct(_), parts) => {
                self.all(parts, &route, &factor)
            }
            (Head::Field(name), &[whole]) => {
                route.names.extend((!VIEWS.contains(&name.as_str())).then(|| t.text(name)));
                self.follow(whole, route, factor)
            }
            // A column that was assigned from a list has the list in place of its name.
            (Head::Table(Tabular::Column), &[_, assigned]) if let Some(&[values, ..]) = t.items(assigned) => {
                self.follow(values, route, factor)
            }
            (Head::Table(Tabular::Assigned), &[table, name, values]) => {
                self.store(table, values, &[name], route, factor)
            }
            (Head::Table(Tabular::Listed | Tabular::Rows | Tabular::Grouped), [whole, ..]) => {
                self.follow(*whole, route, factor)
            }
            // R's `aggregate` leaves its results under the name of the column that they are computed from.
            (Head::Table(Tabular::Reshaped), &[_, _, how, results]) if matches!(t.head(how), Head::Apply(name) if name == "aggregate") => {
                self.follow(results, Route::default(), factor)
            }
            (Head::Table(Tabular::Reshaped | Tabular::ByLevel), parts) => self.all(parts, &route, &factor),
            // The evaluator's own rearrangements have names of several words.
            (Head::Apply(name), [own, ..]) if name.contains(' ') => self.follow(*own, route, factor),
            (Head::Index | Head::Table(Tabular::Column), [whole, keys @ ..]) => {
                route.names.extend(keys.iter().filter(|&&key| t.as_text(key).is_some()));
                route.positions.extend(keys.iter().rev().filter_map(|&key| t.as_int(key)));
                self.follow(*whole, route, factor)
            }
            (Head::Sequence(kind), items) => self.sequence(value, *kind, items, route, factor),
            (Head::Mapping, entries) => {
                let named = entries.chunks(2).find(|entry| route.names.contains(&entry[0]));
                route.names.retain(|&name| named.is_none_or(|entry| entry[0] != name));
                self.all(named.unwrap_or(entries), &route, &factor)
            }
            (Head::Record { names, .. }, parts) => {
                let is_asked = |name: &str| route.names.iter().any(|&key| t.as_text(key) == Some(name));
                let at = names.iter().position(|name| is_asked(name));
                let at = at.or_else(|| route.positions.last().and_then(|&at| usize::try_from(at).ok()));
                match at.and_then(|at| parts.get(at)) {
                    Some(&part) => self.follow(part, Route::default(), factor),
                    None => self.all(parts, &route, &factor),
                }
            }
            (Head::Opaque(_), [mark, whole, stored, keys @ ..]) if t.as_text(*mark) == Some(STORES) => {
                self.store(*whole, *stored, keys, route, factor)
            }
            // A list that a loop scales in place.
            (Head::Opaque(origin), [before, ..]) if origin.what == CARRIED && factor != Some(Number::ONE) => {
                self.follow(*before, route, factor)
            }
            // `min(ps, key=ps.get)` is a key.
            (Head::Opaque(_), &[_, mapping, key, ..])
                if *t.head(key) == Head::Partial && t.args(key).get(1) == Some(&mapping) => {}
            (Head::Opaque(_), [mark, parts @ ..]) if t.as_text(*mark) == Some(HOLDS) => {
                self.all(parts, &route, &factor)
            }
            (Head::Apply(path), parts) if is_listed(REARRANGES, path) => {
                let is_names = |&part: &Term| {
                    t.items(part)
                        .is_some_and(|items| !items.is_empty() && items.iter().all(|&x| t.as_text(x).is_some()))
                };
                let unnamed =
                    |&part: &Term| if matches!(t.head(part), Head::Construct(_)) { t.args(part)[0] } else { part };
                route.columns = parts.iter().map(unnamed).find(is_names).or(route.columns);
                self.all(parts, &route, &factor)
            }
            _ => {}
        }
    }

    /// A row is taken apart by position or by column; in any other sequence, every item may be meant.
    fn sequence(&mut self, whole: Term, kind: SequenceKind, items: &[Term], mut route: Route, factor: Option<Number>) {
        let t = self.t;
        let is_leaf = |&item: &Term| t.is_single(item) && (t.sort(item) != Sort::Other || !t.has(item, Contents::TEST));
        let is_row =
            t.items(whole).is_some() && (kind == SequenceKind::Tuple && items.len() > 1 || items.iter().all(is_leaf));
        let columns = route.columns.and_then(|names| t.items(names)).filter(|names| names.len() == items.len());
        if is_row && let Some(at) = columns.and_then(|names| names.iter().position(|name| route.names.contains(name))) {
            return self.follow(items[at], Route::default(), factor);
        }
        let at = route.positions.last().map(|&at| if at < 0 { at + items.len() as i64 } else { at });
        if let Some(&item) = at.filter(|_| is_row).and_then(|at| items.get(at as usize)) {
            route.positions.pop();
            return self.follow(item, route, factor);
        }
        self.all(items, &route, &factor)
    }

    fn store(&mut self, whole: Term, stored: Term, keys: &[Term], mut route: Route, factor: Option<Number>) {
        let t = self.t;
        let names: Vec<Term> =
            keys.iter().copied().filter(|&key| t.as_text(key).is_some_and(|name| !VIEWS.contains(&name))).collect();
        let is_asked = names.iter().any(|name| route.names.contains(name));
        let replaces_column =
            is_asked && keys.iter().filter(|&&key| !matches!(t.head(key), Head::Position(_))).count() == 1;
        if !replaces_column {
            self.follow(whole, route.clone(), factor.clone());
        }
        if is_asked || names.is_empty() || route.names.is_empty() {
            route.names.retain(|name| !names.contains(name));
            self.follow(stored, route, factor);
        }
    }
}
