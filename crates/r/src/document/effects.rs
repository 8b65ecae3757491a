//! How a chunk may change variables, or run tests, through its options.

use crate::sugar::{Bindings, may_assign};
use crate::syntax::{Item, Parser};

/// The R code in a `#|` line: all of `key = value`, or what follows YAML's `!expr`.
pub fn code_in(option: &str) -> Option<&str> {
    match option.split_once("!expr").or_else(|| option.split_once("!r ")) {
        Some((_, code)) => Some(unquoted(code.trim())),
        None => option[option.find([':', '='])?..].starts_with('=').then_some(option),
    }
}

fn unquoted(code: &str) -> &str {
    quoted(code).unwrap_or(code)
}

/// What stands between the quotes of a text.
pub fn quoted(code: &str) -> Option<&str> {
    ['"', '\''].iter().find_map(|&quote| code.strip_prefix(quote)?.strip_suffix(quote))
}

/// Options are evaluated among the document's variables. With `has_effects`, its functions may change those.
pub fn options_assign(options: &str, bindings: &Bindings, has_effects: bool) -> bool {
    let (items, _) = Parser::new(&format!("list({options})"), 0).items();
    items.iter().any(|item| match item {
        Item::Parsed(code) => may_assign(code) || has_effects && code.contains(&|it| bindings.calls_own(it)),
        Item::Broken(..) => ["<-", "->", "{", "assign"].iter().any(|mark| options.contains(mark)),
    })
}

/// Options are no part of the program, so a test in one would be missing from its history.
pub fn options_test(options: &str, bindings: &Bindings) -> bool {
    let (items, _) = Parser::new(&format!("list({options})"), 0).items();
    items.iter().any(|item| match item {
        Item::Parsed(code) => code.contains(&|it| bindings.may_run_a_test(it)),
        Item::Broken(..) => options.contains('('),
    })
}
