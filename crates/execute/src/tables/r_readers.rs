//! Where R's readers differ from the others: in labels, in the names of columns, and in their options.

use statproof_core::Name;

use super::csv::Labels;
use crate::fault::{Eval, Stop};
use crate::library::{Given, texts_as_factors};
use crate::value::{Table, Value};

/// Whether this is one of base R's readers, and not readr's or data.table's.
pub(super) fn is_base(given: &Given) -> bool {
    given.path.starts_with("r.read.")
}

/// In R, an empty cell or a dash among labels is a label too.
pub(super) fn labels(given: &Given, missing: &[String]) -> Option<Labels> {
    let usual: &[&str] = if given.path.starts_with("r.read_") { &["", "NA"] } else { &["NA"] };
    given.path.starts_with("r.").then(|| Labels {
        missing: if missing.is_empty() { usual.iter().map(|it| it.to_string()).collect() } else { missing.to_vec() },
        keep_spaces: is_base(given) && !given.flag("strip.white"),
    })
}

/// As `make.names` has it.
fn syntactic(name: &str) -> String {
    let plain: String = name.chars().map(|it| if it.is_alphanumeric() || it == '_' { it } else { '.' }).collect();
    let mut letters = name.chars();
    let starts_well = match letters.next() {
        Some('.') => !letters.next().is_some_and(|it| it.is_ascii_digit()),
        first => first.is_some_and(char::is_alphabetic),
    };
    if starts_well { plain } else { format!("X{plain}") }
}

pub(super) fn name_columns(table: &mut Table, given: &Given, is_headless: bool) {
    let checks = is_base(given) && !matches!(given.named("check.names"), Value::Bool(false));
    let mut taken = rustc_hash::FxHashSet::<Name>::default();
    for (name, _) in table.columns.get_mut().iter_mut() {
        let base = match name.parse::<usize>() {
            Ok(at) if is_headless => format!("{}{}", if given.path.contains('_') { 'X' } else { 'V' }, at + 1),
            _ if checks && name.starts_with("Unnamed: ") => syntactic(""),
            _ if checks => syntactic(name),
            _ => continue,
        };
        let mut names = [base.clone()].into_iter().chain((1..).map(|copy| format!("{base}.{copy}"))).map(Name::from);
        *name = names.find(|name| taken.insert(name.clone())).unwrap_or_default();
    }
}

/// Applies the options that take a column as the names of rows, and that make factors.
pub(super) fn arranged(mut table: Table, given: &Given) -> Eval<Table> {
    match given.named("row.names") {
        Value::Nothing => {}
        key @ (Value::Int(_) | Value::Text(_)) => {
            let column = table.pick_columns(statproof_core::Indexing::Extract, key)?.0.remove(0);
            table = table.indexed_by(&column, true)?;
        }
        _ => return Err(Stop::unsupported("it is given the option `row.names`")),
    }
    let makes_factors = given.flag("stringsAsFactors") || matches!(given.named("as.is"), Value::Bool(false));
    if makes_factors { texts_as_factors(&table) } else { Ok(table) }
}
