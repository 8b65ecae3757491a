//! Refuses text whose syntax tree would be too deep even to drop.

use ruff_python_ast::token::TokenKind;
use ruff_python_parser::{Mode, lexer};
use statproof_core::{InputError, MAX_NESTING, Span};

/// Every level takes at least a byte, so shorter text needs no look. The exact limit is applied while lowering.
const SAFE_DEPTH: usize = 16 * MAX_NESTING;

pub fn too_deep(span: Span) -> InputError {
    InputError::new(Span { end: span.start, ..span }, format!("code is nested more than {MAX_NESTING} levels deep"))
        .with_help("each bracket, operator in a chain and `elif` is a level; split it into several statements")
}

/// The inside of one pair of brackets.
#[derive(Default)]
struct Level {
    /// Since the last comma.
    operators: usize,
    /// A lambda goes on past the commas between its parameters.
    lambdas: usize,
    deepest_inside: usize,
    deepest: usize,
}

pub fn check_depth(text: &str, region: Span) -> Result<(), InputError> {
    if text.len() <= SAFE_DEPTH {
        return Ok(());
    }
    let mut tokens = lexer::lex(text, Mode::Module);
    let (mut level, mut around) = (Level::default(), Vec::new());
    loop {
        match tokens.next_token() {
            TokenKind::EndOfFile => return Ok(()),
            TokenKind::Lpar | TokenKind::Lsqb | TokenKind::Lbrace => around.push(std::mem::take(&mut level)),
            TokenKind::Rpar | TokenKind::Rsqb | TokenKind::Rbrace => {
                let inside = level.deepest;
                level = around.pop().unwrap_or_default();
                level.deepest_inside = level.deepest_inside.max(inside);
                level.operators += 1;
            }
            TokenKind::Newline | TokenKind::Semi if around.is_empty() => level = Level::default(),
            TokenKind::Comma => (level.operators, level.deepest_inside) = (0, 0),
            TokenKind::Lambda => level.lambdas += 1,
            kind if kind.is_operator() || kind.is_keyword() => level.operators += 1,
            _ => {}
        }
        level.deepest = level.deepest.max(level.operators + level.lambdas + level.deepest_inside);
        if level.deepest.max(around.len()) > SAFE_DEPTH {
            // The lexer gives no positions; the longest logical line is the one to look at.
            let longest = super::lines::split(text).into_iter().max_by_key(|line| line.code.len());
            let start = region.start as usize + longest.map_or(0, |line| line.code.start);
            return Err(too_deep(Span::new(start, start)));
        }
    }
}
