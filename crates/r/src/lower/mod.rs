//! Lowers R's syntax to the core language, rewriting sugar on the way.

mod assignments;
mod expressions;
mod statements;

use statproof_core::{Contracts, InputError, Language, MAX_NESTING, Name, Program, Span, Stmt, StmtKind, Subject};

use crate::sugar::{Bindings, Sugar, is_library_name};
use crate::syntax::{Item, Kind, Node, Parser, SyntaxError, names_in};
use statements::Sink;

/// Lowers the given parts of `source` as one program.
pub fn program(source: &str, parts: &[Span]) -> Result<Program, Vec<InputError>> {
    let (mut items, mut comments) = (Vec::new(), Vec::new());
    for part in parts {
        let (more_items, more_comments) = Parser::new(part.text(source), part.start as usize).items();
        items.extend(more_items);
        comments.extend(more_comments);
    }
    let mut lowerer = Lowerer { sugar: Sugar::new(Bindings::of(&items)), in_contract: true, ..Lowerer::default() };
    lowerer.contracts = Contracts::read(source, &comments, &mut |fragment| {
        let node = Parser::new(fragment.text, fragment.offset).single_expression().map_err(input_error)?;
        Ok(lowerer.expression(&node))
    });
    lowerer.in_contract = false;
    lowerer.sugar.has_contracts = lowerer.contracts.has_contracts();
    lowerer.comments = comments;

    // A script with a syntax error does not run at all, so nothing can be proved of it.
    let must_parse = lowerer.contracts.has_contracts() && parts == [Span::new(0, source.len())];
    let mut body = Vec::new();
    for item in items {
        match item {
            Item::Parsed(node) => lowerer.annotated(&node, Sink::Show, &mut body),
            Item::Broken(span, error) => {
                let above = lowerer.contracts.above(span, Subject::Function);
                if error.is_limit || must_parse || above.contract.is_some() {
                    return Err(vec![input_error(error)]);
                }
                let why = format!("this is not valid R: {}", error.message);
                let kind = StmtKind::NotAnalysed { why, names: names_in(span.text(source)) };
                above.wrap(span, vec![Stmt { span, kind }], &mut body);
            }
        }
    }
    body.extend(lowerer.contracts.closing(u32::MAX, 0));
    if let Some(span) = lowerer.too_deep {
        return Err(vec![InputError::new(span, "this code is nested too deeply")]);
    }
    lowerer.contracts.finish(Program::new(Language::R, body), &is_library_name)
}

fn input_error(error: SyntaxError) -> InputError {
    InputError::new(error.span, error.message)
}

/// What a chunk's `opts_chunk$set(...)` makes the default of a logical option.
pub fn chunk_default(code: &str, option: &str) -> Option<bool> {
    let (items, _) = code.contains("opts_chunk").then(|| Parser::new(code, 0).items())?;
    items.iter().rev().find_map(|item| {
        let Item::Parsed(node) = item else { return None };
        let Kind::Call(callee, arguments) = &*node.kind else { return None };
        let value = &arguments.iter().find(|argument| argument.is_named(option))?.value;
        let is_off = matches!(*value.kind, Kind::Bool(false)) || value.is_symbol("F");
        callee.span.text(code).ends_with("opts_chunk$set").then_some(!is_off)
    })
}

/// What gives a name its meaning before the program's own variables do.
enum Scope {
    /// The columns of the table that this variable holds.
    Table(Name, Span),
    /// Parameters and variables that hide the columns of the tables around them.
    Names(Vec<Name>),
}

#[derive(Default)]
struct Lowerer {
    sugar: Sugar,
    contracts: Contracts,
    /// Those that may be clauses, in order.
    comments: Vec<Span>,
    /// Innermost last.
    scopes: Vec<Scope>,
    in_contract: bool,
    depth: usize,
    too_deep: Option<Span>,
}

impl Lowerer {
    /// Runs `lower` on the node without its sugar, unless that nests too deeply.
    fn descend<T>(&mut self, node: &Node, lower: impl FnOnce(&mut Self, &Node) -> T) -> Option<T> {
        if self.depth >= MAX_NESTING / 2 || self.too_deep.is_some() {
            self.too_deep.get_or_insert(node.span);
            return None;
        }
        self.depth += 1;
        let lowered = match self.sugar.rewrite(node) {
            Some(plainer) => self.descend(&plainer, lower),
            None => Some(lower(self, node)),
        };
        self.depth -= 1;
        lowered
    }

    fn in_scope<T>(&mut self, scope: Scope, lower: impl FnOnce(&mut Self) -> T) -> T {
        self.scopes.push(scope);
        let lowered = lower(self);
        self.scopes.pop();
        lowered
    }
}
