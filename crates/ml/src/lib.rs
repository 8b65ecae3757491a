//! The front end for OCaml with Gospel contracts, and for WhyML.
//!
//! The three notations share most of their grammar, so one parser reads them all and builds the core language
//! as it goes. It knows no statistics: StatWhy's words come out as calls of unbound names.

mod atoms;
mod build;
mod contracts;
mod control;
mod definitions;
mod escapes;
mod infer;
mod items;
mod language;
mod lexer;
mod operators;
mod order;
mod parser;
mod patterns;
mod scope;
mod types;
mod unify;

use lexer::Kind;
use parser::{Notation, Parser};
use statproof_core::{Expr, InputError, Language, Program, Span};

/// Reads an `.ml` file.
pub fn lower_ocaml(source: &str) -> Result<Program, Vec<InputError>> {
    lower(source, Notation::OCaml, &language::OCAML).map_err(|error| vec![error])
}

/// Reads an `.mlw` file.
pub fn lower_whyml(source: &str) -> Result<Program, Vec<InputError>> {
    lower(source, Notation::WhyML, &language::WHYML).map_err(|error| vec![error])
}

/// Reads the WhyML term that `pieces` of `source` spell together, for a contract in another language.
/// The names that the term binds differ from every name of that language.
pub fn lower_term(source: &str, pieces: &[Span]) -> Result<Expr, InputError> {
    let tokens = lexer::tokens(source, pieces, Notation::WhyML)?;
    let mut parser = Parser::new(source, &tokens, Notation::WhyML, Default::default());
    parser.scope.rename_everything();
    let term = parser.term()?;
    parser.expect_kind(Kind::End, "the end of the clause")?;
    Ok(term)
}

fn lower(source: &str, notation: Notation, language: &'static Language) -> Result<Program, InputError> {
    let tokens = lexer::tokens(source, &[Span::new(0, source.len())], notation)?;
    let mut parser = Parser::new(source, &tokens, notation, Default::default());
    let mut body = parser.file()?;
    if parser.hindsight.changes_something() {
        parser = Parser::new(source, &tokens, notation, parser.hindsight);
        body = parser.file()?;
    }
    let mut program = Program { data_types: parser.data_types, ..Program::new(language, body) };
    infer::annotate(&mut program, source);
    order::right_to_left(&mut program.body, &tokens);
    Ok(program)
}

fn parse_type(text: &str) -> Option<statproof_core::Type> {
    let tokens = lexer::tokens(text, &[Span::new(0, text.len())], Notation::OCaml).ok()?;
    Parser::new(text, &tokens, Notation::OCaml, Default::default()).type_().ok()
}
