//! The Python front end: scripts, notebooks and their `#@` contracts, lowered to the core language.
//!
//! This is the only crate that sees ruff's syntax tree. Spans are byte ranges of the text that was given.

mod builtins;
mod language;
mod lower;
mod notebook;
mod parse;
mod why3;

pub use language::PYTHON;
pub use notebook::{Cell, Notebook};
use parse::{Dialect, Piece};
use statproof_core::{Contracts, InputError, Program, Span};

/// Enough stack to lower, and then to drop, the deepest tree that the parser is allowed to build.
const STACK: usize = 48 << 20;

/// Lowers a script. Where it has no contracts, parts that do not parse become `NotAnalysed`.
pub fn lower(source: &str) -> Result<Program, Vec<InputError>> {
    let start = source.len() - source.trim_start_matches('\u{feff}').len();
    lower_regions(source, &[Span::new(start, source.len())], Dialect::Script)
}

fn lower_regions(source: &str, regions: &[Span], dialect: Dialect) -> Result<Program, Vec<InputError>> {
    stacker::maybe_grow(STACK, STACK, || {
        let pieces = regions.iter().map(|&region| Piece::parse(source, region, dialect));
        let pieces = pieces.collect::<Result<Vec<_>, _>>().map_err(|error| vec![error])?;
        let layout = if source.contains('@') { parse::Layout::of(&pieces) } else { parse::Layout::default() };
        if dialect == Dialect::Script && why3::is_dialect(source, &layout) {
            pieces[0].syntax_error(source).map_or(Ok(()), |error| Err(vec![error]))?;
            let (body, ..) = lower::module(source, &pieces, &layout, Contracts::default(), dialect)?;
            return why3::finish(source, &layout, body).map_err(|error| vec![error]);
        }
        let contracts = Contracts::read(source, &layout.comments, &mut |fragment| lower::formula(source, fragment));
        let strict = contracts.has_contracts() || pieces.iter().any(|piece| piece.hides_contract(source));
        if strict {
            let errors: Vec<_> = pieces.iter().filter_map(|piece| piece.syntax_error(source)).collect();
            if !errors.is_empty() {
                return Err(errors);
            }
        }
        let (body, contracts, data_types) = lower::module(source, &pieces, &layout, contracts, dialect)?;
        contracts.finish(Program { data_types, ..Program::new(&PYTHON, body) }, &builtins::is_builtin)
    })
}
