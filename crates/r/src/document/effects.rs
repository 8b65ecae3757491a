//! How a chunk may change variables other than by its own code in its own language.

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
    ['"', '\''].iter().find_map(|&quote| code.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(code)
}

/// Options are evaluated among the document's variables. With `has_effects`, its functions may change those.
pub fn options_assign(options: &str, bindings: &Bindings, has_effects: bool) -> bool {
    let (items, _) = Parser::new(&format!("list({options})"), 0).items();
    items.iter().any(|item| match item {
        Item::Parsed(code) => may_assign(code) || has_effects && code.contains(&|it| bindings.calls_own(it)),
        Item::Broken(..) => ["<-", "->", "{", "assign"].iter().any(|mark| options.contains(mark)),
    })
}

pub fn assigns_to_python(line: &str) -> bool {
    let line = line.trim_start_matches("reticulate::");
    line.starts_with("py_run_") || (line.starts_with("py$") || line.starts_with("py[")) && line.contains(['=', '<'])
}

/// Whether a line of Python may store into reticulate's `r`, or have it run an assignment.
pub fn assigns_to_r(line: &str) -> bool {
    let is_in_a_name = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
    let mut uses = line.match_indices('r').map(|it| it.0).filter(|&at| !line[..at].ends_with(is_in_a_name));
    let stores = |at: usize| {
        let (before, after) = (line[..at].trim_end(), &line[at + 1..]);
        let is_target =
            last_assignment(line).is_some_and(|sign| at < sign) || before == "for" || before.ends_with(" as");
        let runs_code = ["<-", "assign", "__set", "source", "eval"].iter().any(|word| after.contains(word));
        after.starts_with(['.', '[']) && (is_target || runs_code)
            || before.ends_with("setattr(") && after.starts_with(',')
    };
    !line.starts_with('#') && uses.any(stores)
}

/// Where the last `=` stands that is in no brackets and no comparison.
fn last_assignment(line: &str) -> Option<usize> {
    let mut depth = 0;
    let signs = line.char_indices().filter(|&(at, c)| {
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        c == '=' && depth <= 0 && !line[..at].ends_with(['=', '!', '<', '>']) && !line[at + 1..].starts_with('=')
    });
    signs.fold(None, |_, (at, _)| Some(at))
}
