//! Turns a formula and a table into a design matrix, with treatment contrasts and each library's names.

use std::cell::OnceCell;
use std::ops::{Deref, Range};
use std::rc::Rc;

use nalgebra::DMatrix;
use statproof_catalogue::formula::{Formula, categorical, variables};
use statproof_core::Name;

use super::least_squares::Decomposition;
use super::not_fitted;
use crate::fault::{Eval, Kind, Stop};
use crate::library::by_level;
use crate::machine::Machine;
use crate::ops::{equal, member};
use crate::value::{Items, Origin, Sequence, Table, Value, split};

const MAX_COLUMNS: usize = 1000;
/// In a table of predictors that comes with no formula: the column of ones, and the response once it is added.
pub(crate) const CONSTANT: &str = "const";
pub(super) const RESPONSE: &str = "endog";

pub(super) struct Design {
    pub class: Name,
    layout: Rc<Layout>,
    /// Of the response, in the rows that miss no value.
    pub origin: Option<Origin>,
    pub y: Vec<f64>,
}

/// All of a model that does not depend on the values of its response.
pub(super) struct Layout {
    pub written: Name,
    pub formula: Formula,
    /// The column of each predictor, whole, and the rows that miss no value.
    pub predictors: Vec<(Name, Rc<Sequence>)>,
    kept: Vec<usize>,
    pub x: DMatrix<f64>,
    pub names: Vec<String>,
    /// Each with its columns. The intercept is the first column, and no term.
    pub terms: Vec<(Vec<String>, Range<usize>)>,
    /// With `Error`: the level of each row, for each factor and then for the subjects.
    pub levels: Vec<(String, Vec<usize>)>,
    decomposition: OnceCell<Decomposition>,
}

struct Factor {
    columns: Vec<(String, Vec<f64>)>,
    is_numeric: bool,
}

impl Deref for Design {
    type Target = Layout;

    fn deref(&self) -> &Layout {
        &self.layout
    }
}

impl Machine<'_> {
    pub(super) fn design(&mut self, model: &Value) -> Eval<Design> {
        let field = |name| member(model, name).ok_or_else(|| Stop::unsupported("this model"));
        let (written, table) = (field(" formula")?, field(" table")?);
        let table = match &table {
            Value::Hole(_) => return Err(Stop::expected(Kind::Table, &table)),
            Value::Table(table) => table,
            Value::Opaque(what) => return Err(Stop::unsupported(what)),
            _ => return Err(not_fitted("no table")),
        };
        let fits = |known: &&Rc<Layout>| written.as_text() == Some(&known.written) && known.serves(table);
        let layout = match self.remembered.layouts.iter().find(fits) {
            Some(known) => known.clone(),
            None => {
                let layout = Rc::new(Layout::new(&written, table, self.language.uses_r_stats())?);
                self.spend(layout.x.len() * layout.x.ncols() / 16)?;
                super::keep(&mut self.remembered.layouts, layout.clone());
                layout
            }
        };
        self.spend(layout.x.len() / 16)?;
        let (name, transform) = transformed(&layout.formula.response)?;
        let mut response = table.column(name)?;
        if layout.kept.len() < response.len() {
            response = Rc::new(response.select(&layout.kept));
        }
        let y = numbers(&response, transform)?;
        Ok(Design { class: field(" class")?.name()?, origin: response.origin().cloned(), y, layout })
    }
}

impl Layout {
    fn new(written: &Value, table: &Table, of_r: bool) -> Eval<Self> {
        let formula = match written.as_text() {
            Some(written) => Formula::parse(written).filter(|it| it.intercept),
            None if written.is_nothing() && table.find(CONSTANT).is_some() => {
                let others = table.names().into_iter().filter(|name| name != CONSTANT && name != RESPONSE);
                let terms = others.map(|name| vec![name.to_string()]).collect();
                Some(Formula { response: RESPONSE.into(), terms, intercept: true, strata: None })
            }
            None => None,
        };
        let formula = formula.ok_or_else(|| not_fitted("this formula"))?;
        let terms = &formula.terms;
        let has_margins = |term: &Vec<String>| {
            let without = |left: &String| {
                terms.iter().any(|other| {
                    other.len() + 1 == term.len() && other.iter().all(|it| it != left && term.contains(it))
                })
            };
            term.len() == 1 || term.iter().all(without)
        };
        if !terms.iter().all(has_margins) {
            return Err(not_fitted("an interaction that lacks its main effects"));
        }
        let column = |name: &str| Ok((name.into(), table.column(name)?));
        let predictors = formula.predictors().into_iter().map(column).collect::<Eval<Vec<_>>>()?;
        let kept = complete_rows(table, &formula, &predictors)?;
        let table = table.select_rows(&kept);

        let has_subjects = formula.strata.is_some();
        let factors = |term: &Vec<String>| -> Eval<Vec<Factor>> {
            term.iter().map(|text| factor(&table, text, has_subjects && !of_r, of_r)).collect()
        };
        let mut built = terms.iter().map(|term| Ok((term, factors(term)?))).collect::<Eval<Vec<_>>>()?;
        if has_subjects && built.iter().flat_map(|term| &term.1).any(|factor| factor.is_numeric) {
            split(&*table.column(formula.within().first().ok_or_else(|| not_fitted("a slope beside `Error`"))?)?)?;
            return Err(not_fitted("a slope beside `Error`"));
        }
        if !of_r {
            // patsy keeps together the terms with the same numeric factors, those with none first.
            let numeric = |(term, factors): &(&Vec<String>, Vec<Factor>)| -> Vec<String> {
                term.iter().zip(factors).filter(|it| it.1.is_numeric).map(|it| it.0.clone()).collect()
            };
            let order: Vec<Vec<String>> = [Vec::new()].into_iter().chain(built.iter().map(numeric)).collect();
            built.sort_by_cached_key(|term| order.iter().position(|known| *known == numeric(term)));
        }
        let intercept = match written.as_text() {
            None => CONSTANT,
            Some(_) if of_r => "(Intercept)",
            Some(_) => "Intercept",
        };
        let (mut columns, mut ranges) = (vec![(intercept.to_owned(), vec![1.0; kept.len()])], Vec::new());
        for (term, factors) in built {
            let start = columns.len();
            if factors.iter().fold(1, |size, it| it.columns.len().saturating_mul(size)) > MAX_COLUMNS - start {
                return Err(not_fitted("over a thousand coefficients"));
            }
            columns.extend(factors.into_iter().map(|it| it.columns).reduce(crossed).unwrap_or_default());
            ranges.push((term.clone(), start..columns.len()));
        }
        let coded = |text: &str| {
            let mut codes = vec![0; kept.len()];
            for (code, (_, rows)) in split(&*table.column(variable(text)?)?)?.iter().enumerate() {
                rows.iter().for_each(|&row| codes[row] = code);
            }
            Ok((text.to_owned(), codes))
        };
        let mains = terms.iter().filter(|term| has_subjects && term.len() == 1).map(|term| term[0].as_str());
        Ok(Self {
            written: written.as_text().unwrap_or("the model").into(),
            levels: mains.chain(formula.subjects()).map(coded).collect::<Eval<_>>()?,
            x: DMatrix::from_iterator(kept.len(), columns.len(), columns.iter().flat_map(|it| &it.1).copied()),
            names: columns.into_iter().map(|column| column.0).collect(),
            terms: ranges,
            decomposition: OnceCell::new(),
            formula,
            predictors,
            kept,
        })
    }

    /// Whether this table has the same predictors, and misses the same responses.
    fn serves(&self, table: &Table) -> bool {
        let is_same = |a: &Sequence, b: &Sequence| match (&*a.items(), &*b.items()) {
            (Items::Reals(xs), Items::Reals(ys)) => xs == ys,
            (Items::Values(xs), Items::Values(ys)) => {
                xs.len() == ys.len() && xs.iter().zip(ys).all(|(x, y)| equal(x, y).unwrap_or(false))
            }
            _ => false,
        };
        let has = |(name, known): &(Name, Rc<Sequence>)| {
            table.find(name).is_some_and(|column| {
                let has_levels = column.levels.as_ref().map(|it| Value::list(it.to_vec()));
                let had_levels = known.levels.as_ref().map(|it| Value::list(it.to_vec()));
                (Rc::ptr_eq(&column, known) || is_same(&column, known))
                    && equal(&has_levels.unwrap_or(Value::Nothing), &had_levels.unwrap_or(Value::Nothing))
                        .unwrap_or(false)
            })
        };
        let all_kept = self.predictors.first().is_some_and(|(_, column)| column.len() == self.kept.len());
        let checked = if all_kept { &[][..] } else { &self.predictors };
        self.predictors.iter().all(has) && complete_rows(table, &self.formula, checked).is_ok_and(|it| it == self.kept)
    }

    pub fn decomposition(&self) -> Eval<&Decomposition> {
        if let Some(known) = self.decomposition.get() {
            return Ok(known);
        }
        let found = Decomposition::of(self.x.clone())?;
        Ok(self.decomposition.get_or_init(|| found))
    }
}

fn complete_rows(table: &Table, formula: &Formula, predictors: &[(Name, Rc<Sequence>)]) -> Eval<Vec<usize>> {
    let response = table.column(transformed(&formula.response)?.0)?;
    let mut complete = vec![true; table.rows()];
    for column in predictors.iter().map(|it| &it.1).chain([&response]) {
        match &*column.items() {
            Items::Reals(values) => complete.iter_mut().zip(values).for_each(|(row, x)| *row &= !x.is_nan()),
            Items::Values(values) => complete.iter_mut().zip(values).for_each(|(row, x)| *row &= !x.is_missing()),
        }
    }
    Ok((0..complete.len()).filter(|&row| complete[row]).collect())
}

type Transform = Option<fn(f64) -> f64>;

/// The variable of `x`, `log(x)` or the like, with what is done to it.
pub(super) fn transformed(text: &str) -> Eval<(&str, Transform)> {
    let Some((function, inner)) = text.strip_suffix(')').and_then(|call| call.split_once('(')) else {
        return Ok((text, None));
    };
    let square = inner.strip_suffix('2').and_then(|base| base.trim().strip_suffix("**").or(base.strip_suffix('^')));
    let (name, transform): (_, fn(f64) -> f64) = match (function.trim_start_matches("np."), square) {
        ("I", Some(base)) => (base.trim(), |x| x * x),
        ("log", _) => (inner, f64::ln),
        ("log2", _) => (inner, f64::log2),
        ("log10", _) => (inner, f64::log10),
        ("log1p", _) => (inner, f64::ln_1p),
        ("sqrt", _) => (inner, f64::sqrt),
        ("exp", _) => (inner, f64::exp),
        _ => (text, f64::abs),
    };
    if variables(name) == Some(vec![name]) {
        Ok((name, Some(transform)))
    } else {
        Err(not_fitted(&format!("`{text}`")))
    }
}

fn numbers(column: &Sequence, transform: Transform) -> Eval<Vec<f64>> {
    let mut values = column.observations()?;
    let Some(transform) = transform else { return Ok(values) };
    values.iter_mut().for_each(|x| *x = transform(*x));
    if values.iter().all(|x| x.is_finite()) {
        Ok(values)
    } else {
        Err(Stop::data("a function in the formula has no value for some rows"))
    }
}

/// The column that a factor reads.
fn variable(text: &str) -> Eval<&str> {
    match categorical(text) {
        Some(inner) => Ok(inner.split(',').next().unwrap_or(inner).trim()),
        None => Ok(transformed(text)?.0),
    }
}

fn factor(table: &Table, text: &str, as_labels: bool, of_r: bool) -> Eval<Factor> {
    let column = table.column(variable(text)?)?;
    let is_label = matches!(column.get(0), Some(Value::Text(_) | Value::Bool(_))) || column.levels.is_some();
    if !(is_label || as_labels || categorical(text).is_some()) {
        return Ok(Factor {
            columns: vec![(text.to_owned(), numbers(&column, transformed(text)?.1)?)],
            is_numeric: true,
        });
    }
    let mut levels = if of_r { by_level(&column) } else { split(&column) }?;
    if levels.len() > MAX_COLUMNS {
        return Err(not_fitted("over a thousand coefficients"));
    }
    let reference = match categorical(text).and_then(|inner| inner.split_once(',')) {
        None => 0,
        Some((_, coding)) => {
            let named = coding.trim().strip_prefix("Treatment(").and_then(|it| it.strip_suffix(')'));
            let named = named.map(|it| it.trim_start_matches("reference").trim_matches(['=', ' ', '"', '\'']));
            let named = named.ok_or_else(|| not_fitted(&format!("`{text}`")))?;
            crate::tables::require_labels(&Value::Sequence(column.clone()), &Value::text(named))?;
            let found = levels.iter().position(|(level, _)| level.show() == named);
            found.ok_or_else(|| Stop::data(format!("`{text}` names a level that no row has")))?
        }
    };
    levels.drain(reference..levels.len().min(reference + 1));
    let indicator = |(level, rows): (Value, Vec<usize>)| {
        let mut values = vec![0.0; column.len()];
        rows.into_iter().for_each(|row| values[row] = 1.0);
        (if of_r { format!("{text}{}", level.as_r_text()) } else { format!("{text}[T.{}]", level.show()) }, values)
    };
    Ok(Factor { columns: levels.into_iter().map(indicator).collect(), is_numeric: false })
}

/// The products of each two columns; the first factor's change fastest.
fn crossed(first: Vec<(String, Vec<f64>)>, second: Vec<(String, Vec<f64>)>) -> Vec<(String, Vec<f64>)> {
    let product = |a: &(String, Vec<f64>), b: &(String, Vec<f64>)| {
        (format!("{}:{}", a.0, b.0), a.1.iter().zip(&b.1).map(|(x, y)| x * y).collect())
    };
    second.iter().flat_map(|b| first.iter().map(move |a| product(a, b))).collect()
}
