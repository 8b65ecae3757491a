//! Turns a formula and a table into a design matrix, with treatment contrasts and each library's names.

use std::ops::Range;
use std::rc::Rc;

use nalgebra::{DMatrix, DVector};
use statproof_catalogue::formula::{Formula, categorical};
use statproof_core::Name;

use super::not_fitted;
use crate::fault::{Eval, Kind, Stop};
use crate::library::by_level;
use crate::ops::member;
use crate::value::{Sequence, Table, Value, split};

const MAX_COLUMNS: usize = 1000;

pub(super) struct Design {
    pub class: Name,
    pub written: Name,
    /// With `Error`, the subjects are the first term.
    pub has_subjects: bool,
    pub has_interactions: bool,
    /// The response in the rows that miss no value, and the matrix of those rows.
    pub response: Rc<Sequence>,
    pub y: DVector<f64>,
    pub x: DMatrix<f64>,
    pub names: Vec<String>,
    /// Each with its columns. The intercept is the first column, and no term.
    pub terms: Vec<(String, Range<usize>)>,
}

struct Factor {
    columns: Vec<(String, Vec<f64>)>,
    is_numeric: bool,
}

impl Design {
    pub fn of(model: &Value, of_r: bool) -> Eval<Self> {
        let field = |name| member(model, name).ok_or_else(|| Stop::unsupported("this model"));
        let (written, table) = (field(" formula")?, field(" table")?);
        if matches!(table, Value::Hole(_)) {
            return Err(Stop::expected(Kind::Table, &table));
        }
        let (Some(written), Value::Table(table)) = (written.as_text(), &table) else {
            return Err(not_fitted("no formula or no table"));
        };
        let formula = Formula::parse(written).filter(|it| it.intercept).ok_or_else(|| not_fitted("this formula"))?;
        let mut terms = formula.terms.clone();
        let has_margins = |term: &Vec<String>| {
            let without = |left: &String| {
                terms.iter().any(|other| {
                    other.len() + 1 == term.len() && other.iter().all(|it| it != left && term.contains(it))
                })
            };
            term.len() == 1 || term.iter().all(without)
        };
        if !terms.iter().all(has_margins) || formula.strata.is_some() && terms.len() != 1 {
            return Err(not_fitted("these terms"));
        }
        if let Some(strata) = &formula.strata {
            terms.insert(0, vec![strata.split('/').next().unwrap_or_default().trim().to_owned()]);
        }
        let used = formula.predictors().into_iter().chain([formula.response.as_str()]);
        let used = used.map(|name| table.column(name)).collect::<Eval<Vec<_>>>()?;
        let mut complete = vec![true; table.rows()];
        used.iter().flat_map(|column| column.positions(Value::is_missing)).for_each(|row| complete[row] = false);
        let kept: Vec<usize> = (0..table.rows()).filter(|&row| complete[row]).collect();
        let table = if kept.len() == table.rows() { table.clone() } else { Rc::new(table.select_rows(&kept)) };

        let factors = |term: &Vec<String>| -> Eval<Vec<Factor>> {
            term.iter().map(|text| factor(&table, text, formula.strata.is_some(), of_r)).collect()
        };
        let mut built = terms.iter().map(|term| Ok((term, factors(term)?))).collect::<Eval<Vec<_>>>()?;
        if !of_r {
            // patsy keeps together the terms with the same numeric factors, those with none first.
            let numeric = |(term, factors): &(&Vec<String>, Vec<Factor>)| -> Vec<String> {
                term.iter().zip(factors).filter(|it| it.1.is_numeric).map(|it| it.0.clone()).collect()
            };
            let order: Vec<Vec<String>> = [Vec::new()].into_iter().chain(built.iter().map(numeric)).collect();
            built.sort_by_cached_key(|term| order.iter().position(|known| *known == numeric(term)));
        }
        let mut columns = vec![(if of_r { "(Intercept)" } else { "Intercept" }.to_owned(), vec![1.0; kept.len()])];
        let mut ranges = Vec::new();
        for (term, factors) in built {
            let start = columns.len();
            if factors.iter().fold(1, |size, it| it.columns.len().saturating_mul(size)) > MAX_COLUMNS - start {
                return Err(not_fitted("over a thousand coefficients"));
            }
            columns.extend(factors.into_iter().map(|it| it.columns).reduce(crossed).unwrap_or_default());
            ranges.push((term.join(":"), start..columns.len()));
        }
        let response = table.column(&formula.response)?;
        Ok(Self {
            class: field(" class")?.name()?,
            written: written.into(),
            has_subjects: formula.strata.is_some(),
            has_interactions: terms.iter().any(|term| term.len() > 1),
            y: response.observations()?.into(),
            response,
            x: DMatrix::from_fn(kept.len(), columns.len(), |row, column| columns[column].1[row]),
            names: columns.into_iter().map(|column| column.0).collect(),
            terms: ranges,
        })
    }
}

fn factor(table: &Table, text: &str, as_labels: bool, of_r: bool) -> Eval<Factor> {
    let name = categorical(text).unwrap_or(text);
    if name.contains(['(', ',']) {
        return Err(not_fitted(&format!("the term `{text}`")));
    }
    let column = table.column(name)?;
    let is_label = matches!(column.get(0), Some(Value::Text(_) | Value::Bool(_))) || column.levels.is_some();
    if !(is_label || as_labels || name != text) {
        return Ok(Factor { columns: vec![(text.to_owned(), column.observations()?)], is_numeric: true });
    }
    let levels = if of_r { by_level(&column) } else { split(&column) }?;
    if levels.len() > MAX_COLUMNS {
        return Err(not_fitted("over a thousand coefficients"));
    }
    let indicator = |(level, rows): (Value, Vec<usize>)| {
        let mut values = vec![0.0; column.len()];
        rows.into_iter().for_each(|row| values[row] = 1.0);
        (if of_r { format!("{text}{}", level.as_r_text()) } else { format!("{text}[T.{}]", level.show()) }, values)
    };
    Ok(Factor { columns: levels.into_iter().skip(1).map(indicator).collect(), is_numeric: false })
}

/// The products of each two columns; the first factor's change fastest.
fn crossed(first: Vec<(String, Vec<f64>)>, second: Vec<(String, Vec<f64>)>) -> Vec<(String, Vec<f64>)> {
    let product = |a: &(String, Vec<f64>), b: &(String, Vec<f64>)| {
        (format!("{}:{}", a.0, b.0), a.1.iter().zip(&b.1).map(|(x, y)| x * y).collect())
    };
    second.iter().flat_map(|b| first.iter().map(move |a| product(a, b))).collect()
}
