//! P-values that went into a table, a matrix or a function that is not followed, and then meet a customary level.

use statproof_core::Number;
use statproof_logic::term::{Contents, Head, Tabular, Term, Terms};

use super::phrases::{has, name_words};
use super::provenance::{Reading, readings};
use super::wording;
use crate::evaluate::is_level;

/// The names that columns get when nobody names them.
const UNNAMED: &str = " v | x | value | values ";
const ADJUSTED: &str = " q | qval| lfdr| fwer";

/// What a value holds. Where that is not followed, a comparison with 0.05 or 0.01 says that it is the raw p-values
/// that it was made from, unless its name or a step on the way says otherwise.
pub fn compared(t: &Terms, value: Term, threshold: Term, written: &str) -> Vec<Reading> {
    let mut followed = readings(t, value);
    // A bound on an effect beside the p-values, as in `abs(table[, 1]) > 0.5`, is no corrected level.
    let is_bound = t.as_number(threshold).is_some_and(|bound| *bound > Number::ratio(1, 4));
    followed.retain(|reading| !is_bound || reading.factor.is_some());
    let is_written_as_one = || {
        let mut names = written.split(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '-'));
        matches!(t.head(value), Head::Index | Head::Field(_) | Head::Opaque(_) | Head::Table(_))
            && names.any(|name| wording::p_name(name).is_some())
            && !wording::names_correction(written)
    };
    let is_lost = followed.is_empty()
        && estimated_by(t, value).is_none()
        && is_level(t, threshold)
        && t.has(value, Contents::TEST);
    if !is_lost || !is_cell_of_p_values(t, value) && !is_written_as_one() {
        return followed;
    }
    let (mut raw, mut is_adjusted) = (Vec::new(), false);
    // A key is no part of what it picks.
    let whole = std::iter::successors(Some(value), |&part| (*t.head(part) == Head::Index).then(|| t.args(part)[0]));
    t.walk(whole.last().as_slice(), |part| {
        match t.head(part) {
            Head::PValue(..) => raw.push(Reading { atom: part, factor: Some(Number::ONE) }),
            Head::Adjusted(_) | Head::Combined(_) => is_adjusted = true,
            Head::Apply(step) => is_adjusted |= wording::names_correction(step),
            Head::Opaque(origin) => is_adjusted |= wording::names_correction(&origin.what),
            Head::Sum(_) | Head::Product => is_adjusted |= t.has(part, Contents::TEST),
            _ => {}
        }
        t.has(part, Contents::TEST) && !matches!(t.head(part), Head::Test(_) | Head::PValue(..) | Head::Positive)
    });
    if is_adjusted { Vec::new() } else { raw }
}

/// The test of which this is the estimate.
pub fn estimated_by(t: &Terms, value: Term) -> Option<Term> {
    let (Head::Field(name), &[result]) = t.view(value) else { return None };
    let statistic = t.args(result).first().filter(|&&first| name == "estimate" && *t.head(first) == Head::Statistic)?;
    Some(t.args(*statistic)[0])
}

pub fn may_hold_p_values(column: &str) -> bool {
    wording::names_p_value(column) || has(&name_words(column), UNNAMED)
}

/// Whether a value is taken out of a container by a position, or by a name that raw p-values may have.
fn is_cell_of_p_values(t: &Terms, value: Term) -> bool {
    let fits =
        |name: &str| may_hold_p_values(name) && !wording::names_correction(name) && !has(&name_words(name), ADJUSTED);
    match t.view(value) {
        (Head::Field(name), _) => fits(name),
        (Head::Table(Tabular::Rows), &[whole, ..]) => is_cell_of_p_values(t, whole),
        (Head::Index | Head::Table(Tabular::Column), [whole, keys @ ..]) => {
            let is_named = |inner: Term| matches!(t.head(inner), Head::Field(_) | Head::Table(Tabular::Column));
            let whole =
                if matches!(t.head(*whole), Head::Apply(_)) { t.args(*whole).first().unwrap_or(whole) } else { whole };
            match keys.iter().find_map(|&key| t.as_text(key)) {
                Some(name) => fits(name),
                None => !is_named(*whole) || is_cell_of_p_values(t, *whole),
            }
        }
        _ => false,
    }
}
