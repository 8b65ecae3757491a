//! How `data.frame` changes the names of columns, unless `check.names` is off.

use statproof_core::{Span, is_among};
use statproof_logic::term::{Head, Term};

use super::calls::TABLE_OPTIONS;
use crate::evaluate::studies::CONFIDENCE;
use crate::evaluate::{Evaluator, Given};

const RESERVED: &str = "if else repeat while function for next break in TRUE FALSE NULL Inf NaN NA";

/// R's `make.names`, for one name.
fn syntactic(name: &str) -> String {
    let starts_well = match name.strip_prefix('.') {
        Some(rest) => !rest.starts_with(|it: char| it.is_ascii_digit()),
        None => name.starts_with(char::is_alphabetic),
    };
    let letters: String = name.chars().map(|it| if it.is_alphanumeric() || it == '_' { it } else { '.' }).collect();
    format!("{}{letters}{}", if starts_well { "" } else { "X" }, if is_among(RESERVED, name) { "." } else { "" })
}

impl Evaluator<'_> {
    /// Gives the arguments of a call that makes a table, and their own columns, the names that R gives them.
    pub(super) fn check_names(&mut self, function: &str, arguments: &mut [Given], span: Span) {
        let is_option = |it: &Given| it.name.as_deref().is_some_and(|name| is_among(TABLE_OPTIONS, name));
        let asked = arguments.iter().find(|it| it.name.as_deref() == Some("check.names")).map(|it| it.value);
        let is_default = match function {
            "data.frame" => true,
            // A table or a matrix keeps its names.
            "as.data.frame" => arguments.first().is_some_and(|it| self.r.is_unnamed.contains_key(&it.value)),
            "data.table" => false,
            _ => return,
        };
        let checks = asked.unwrap_or(is_default.into());
        if self.lenient || checks == Term::FALSE {
            return;
        }
        let converts = function == "as.data.frame";
        for part in arguments.iter_mut().take(if converts { 1 } else { usize::MAX }).filter(|it| !is_option(it)) {
            let name = part.name.as_deref().map(|name| syntactic(name).into());
            let value = self.stacked_rows(part.value, function);
            let renamed = self.with_syntactic_names(value);
            if name == part.name && renamed == value {
                continue;
            }
            part.value = match checks {
                Term::TRUE => renamed,
                _ => self.opaque("a column that `check.names` may rename", span, &[value]),
            };
            part.name = name;
        }
    }

    fn with_syntactic_names(&self, value: Term) -> Term {
        let t = self.t;
        if let Head::Record { names, positional } = t.head(value) {
            let names = names
                .iter()
                .map(|it| if it.is_empty() || it == CONFIDENCE { it.clone() } else { syntactic(it).into() })
                .collect();
            return t.make(Head::Record { names, positional: *positional }, t.args(value));
        }
        let Some(columns) = self.listed_columns(value).filter(|all| !all.is_empty()) else { return value };
        let renamed = |(name, column)| (t.as_text(name).map_or(name, |name| t.text(&syntactic(name))), column);
        self.listed_table(&columns.into_iter().map(renamed).collect::<Vec<_>>())
    }
}
