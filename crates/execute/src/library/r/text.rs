//! Text.

use super::{dots, vector};
use crate::fault::{Eval, Stop};
use crate::library::text::{formatted, printf_by};
use crate::library::{Given, Native, native, not_for};
use crate::machine::Machine;
use crate::ops::each;
use crate::value::Value;

pub(super) static NATIVES: &[Native] = &[
    native(&["r.paste"], "..., sep=' ', collapse=NULL", |machine, given| {
        paste(machine, given, &given.named("sep").name()?)
    }),
    native(&["r.paste0"], "..., collapse=NULL", |machine, given| paste(machine, given, "")),
    native(&["r.file.path"], "...", |machine, given| paste(machine, given, "/")),
    native(&["r.sprintf"], "fmt, ...", |machine, given| {
        let template = given[0].name()?;
        let formats = template.split('%').skip(1).filter_map(|it| it.split(char::is_alphabetic).next());
        if formats.into_iter().any(|it| it.starts_with('*') || it.ends_with(".*") || it.starts_with("1$")) {
            return Err(Stop::unsupported("its format takes a width or a position from the arguments"));
        }
        let texts = recycled(machine, given)?
            .into_iter()
            .map(|row| Value::text(printf_by(field, &template, &Value::tuple(row))));
        Ok(if given.rest().next().is_none() { given[0].clone() } else { scalar_or_vector(texts.collect()) })
    }),
    native(&["r.trimws"], "x", |_, given| each_text(&given[0], |text| Value::text(text.trim()))),
    native(&["r.startsWith", "r.endsWith"], "x, part", |_, given| {
        let (part, at_start) = (given[1].name()?, given.path == "r.startsWith");
        each_text(&given[0], |text| {
            Value::Bool(if at_start { text.starts_with(&*part) } else { text.ends_with(&*part) })
        })
    }),
    native(&["r.substr"], "x, start, stop", |_, given| {
        let (skipped, end) = (given[1].whole()?.max(1) as usize - 1, given[2].whole()?.max(0) as usize);
        each_text(&given[0], |text| Value::text(text.chars().take(end).skip(skipped).collect::<String>()))
    }),
    native(&["r..completed"], "arg, choices", |_, given| {
        let (start, choices) = (given[0].name()?, vector(&given[1]).values());
        let mut fitting = choices.into_iter().filter(|it| it.as_r_text().starts_with(&*start));
        fitting.next().filter(|_| fitting.next().is_none()).ok_or_else(|| not_for(&given[0]))
    }),
    native(&["r.toupper"], "x", |_, given| each_text(&given[0], |text| Value::text(text.to_uppercase()))),
    native(&["r.tolower"], "x", |_, given| each_text(&given[0], |text| Value::text(text.to_lowercase()))),
    native(&["r.nchar"], "x", |_, given| {
        each(&given[0], &mut |item| Ok(Value::count(item.as_r_text().chars().count())))
    }),
];

/// A missing value stays missing.
fn each_text(value: &Value, change: impl Fn(&str) -> Value) -> Eval {
    each(value, &mut |item| Ok(if item.is_missing() { super::NA } else { change(&item.as_r_text()) }))
}

fn field(value: &Value, format: &str) -> String {
    match format.strip_suffix('s') {
        Some(flags) => {
            let most = flags.split_once('.').and_then(|it| it.1.parse().ok()).unwrap_or(usize::MAX);
            value.as_r_text().chars().take(most).collect()
        }
        None if value.as_real().is_some_and(f64::is_finite) => formatted(value, format),
        None => value.as_r_text(),
    }
}

fn scalar_or_vector(mut items: Vec<Value>) -> Value {
    if items.len() == 1 { items.remove(0) } else { Value::array(items) }
}

/// One item of each argument in `...`, for each position of the longest.
fn recycled(machine: &mut Machine, given: &Given) -> Eval<Vec<Vec<Value>>> {
    let mut columns = Vec::new();
    for (_, part) in dots(given, &[]) {
        if matches!(part, Value::Opaque(_)) {
            return Err(not_for(&part));
        }
        machine.ledger.text_of(&part, false);
        columns.push(vector(&part).values());
    }
    let rows = columns.iter().map(Vec::len).max().unwrap_or(0);
    machine.reserve(rows.saturating_mul(columns.len()))?;
    let cell =
        |column: &Vec<Value>, at: usize| column.get(at % column.len().max(1)).cloned().unwrap_or(Value::text(""));
    Ok((0..rows).map(|at| columns.iter().map(|column| cell(column, at)).collect()).collect())
}

fn paste(machine: &mut Machine, given: &Given, separator: &str) -> Eval {
    let joined = |row: Vec<Value>| row.iter().map(Value::as_r_text).collect::<Vec<_>>().join(separator);
    let texts: Vec<String> = recycled(machine, given)?.into_iter().map(joined).collect();
    machine.reserve(texts.iter().map(String::len).sum())?;
    Ok(match given.named("collapse") {
        Value::Nothing => scalar_or_vector(texts.into_iter().map(Value::text).collect()),
        between => Value::text(texts.join(&between.name()?)),
    })
}
