//! Compares spellings with the libraries' own signatures, which `signatures.py` records in `signatures.tsv`.

use statproof_catalogue::{Entry, Literal, Param, Slot, lookup};
use statproof_core::ParamKind;

/// Defaults that the library works out when called, so that its signature does not show them.
const COMPUTED: &[(&str, &str)] = &[
    ("scipy.stats.anderson_ksamp", "midrank"),
    ("scipy.stats.fisher_exact", "alternative"),
    ("r.prop.test", "p"),
    ("r.pairwise.t.test", "pool.sd"),
    ("r.wilcox.test", "digits.rank"),
];

fn agrees(ours: Literal, theirs: &str) -> bool {
    match ours {
        // A default that is no literal is written `?`.
        Literal::Nothing => matches!(theirs, "None" | "?"),
        Literal::Bool(value) => theirs.eq_ignore_ascii_case(&value.to_string()),
        Literal::Number(number) => theirs.parse::<f64>() == number.parse(),
        Literal::Text(text) => theirs == text,
    }
}

fn faults(path: &str, params: &[Param], recorded: &[&str]) -> Vec<String> {
    let mut faults = Vec::new();
    let by_formula = matches!(params[0].slot, Slot::Formula);
    for (position, field) in recorded.iter().enumerate() {
        let (name, default) = field.split_once('=').unwrap_or((field, ""));
        let (name, by_name) = name.strip_prefix('*').map_or((name, false), |name| (name, true));
        // A parameter that a spelling lacks is safe, unless something else takes its place.
        let in_its_place = params.get(position).filter(|param| param.kind == ParamKind::Either);
        if !by_name && !by_formula && in_its_place.is_some_and(|param| param.name != name && name != "...") {
            faults.push(format!("{path}: position {position} is {name}"));
        }
        let Some(param) = params.iter().find(|param| param.name == name) else {
            if !by_formula && params.iter().any(|param| param.name == "...") {
                faults.push(format!("{path}: {name} is swallowed"));
            }
            continue;
        };
        let exempt = matches!(param.slot, Slot::Ignored) || COMPUTED.contains(&(path, name));
        if !exempt && !default.is_empty() && param.default.is_some_and(|ours| !agrees(ours, default)) {
            faults.push(format!("{path}: {name} defaults to {default}"));
        }
    }
    faults
}

#[test]
fn spellings_agree_with_the_libraries() {
    let mut found = Vec::new();
    for line in include_str!("signatures.tsv").lines().filter(|line| !line.starts_with('#')) {
        let fields: Vec<&str> = line.split('\t').collect();
        let entries = lookup(fields[0]);
        assert!(!entries.is_empty(), "{} is not in the catalogue", fields[0]);
        for entry in entries {
            if let Entry::Test(_, spelling) | Entry::Procedure(_, spelling) = entry {
                found.extend(faults(fields[0], spelling.params, &fields[1..]));
            }
        }
    }
    assert_eq!(found, Vec::<String>::new());
}
