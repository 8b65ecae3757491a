//! Lowers R's syntax to the core language, rewriting sugar on the way.

mod assignments;
mod expressions;
mod statements;
mod types;

use std::mem::take;

use statproof_core::{Contracts, InputError, MAX_NESTING, Name, Program, Span, Stmt, StmtKind, Subject};

use crate::document::reticulate::{reaching_python, reaching_r};
use crate::sugar::{Bindings, Factors, Sugar, is_library_name, leaves_eval_undecided, unfollowed};
use crate::syntax::{Item, Kind, Node, Parser, SyntaxError, names_in};
use crate::{Document, Engine, Sourced};
use statements::Sink;

const WHICH_FILE: &str = "which file this runs depends on the working directory";

/// The code of one file.
struct File {
    items: Vec<Item>,
    /// The comments that may be clauses, in order.
    comments: Vec<Span>,
    contracts: Contracts,
    /// The `source(...)` statement that runs it.
    call: Option<Span>,
}

impl File {
    fn parse(source: &str, parts: &[Span], call: Option<Span>) -> Self {
        let mut file = Self { items: Vec::new(), comments: Vec::new(), contracts: Contracts::default(), call };
        for part in parts {
            let (items, comments) = Parser::new(part.text(source), part.start as usize).items();
            file.items.extend(items);
            file.comments.extend(comments);
        }
        file
    }
}

/// Lowers the given parts of `source` as one program.
pub fn lower_parts(source: &str, parts: &[Span], sourced: &[Sourced]) -> Result<Program, Vec<InputError>> {
    let mut files: Vec<File> = sourced.iter().map(|file| File::parse(source, &[file.code], Some(file.call))).collect();
    files.push(File::parse(source, parts, None));
    let bindings = Bindings::of(files.iter().flat_map(|file| &file.items));
    let mut lowerer = Lowerer { sugar: Sugar::new(bindings), in_contract: true, ..Lowerer::default() };
    for file in &mut files {
        file.contracts = Contracts::read(source, &file.comments, &mut |fragment| {
            let node = Parser::new(fragment.text, fragment.offset).single_expression().map_err(input_error)?;
            Ok(lowerer.expression(&node))
        });
    }
    lowerer.in_contract = false;
    lowerer.sugar.has_contracts = files.iter().any(|file| file.contracts.has_contracts());
    // A script with a syntax error does not run at all, so nothing can be proved of it.
    lowerer.must_parse = lowerer.sugar.has_contracts && matches!(parts, [Span { start: 0, .. }]);

    let mut body = Vec::new();
    if lowerer.sugar.has_contracts {
        let items = files.iter().flat_map(|file| &file.items);
        let parsed: Vec<&Node> =
            items.filter_map(|item| if let Item::Parsed(node) = item { Some(node) } else { None }).collect();
        lowerer.sugar.factors = Factors::of(&parsed);
        if !lowerer.must_parse {
            body = as_statements(Document::read(source).doubts(&lowerer.sugar.bindings));
        }
        let guesses = sourced.iter().filter(|file| file.is_guess).map(|file| unfollowed(file.call, WHICH_FILE));
        for hazard in lowerer.sugar.hazards(&parsed).into_iter().chain(guesses) {
            body.extend(lowerer.block(&hazard, Sink::Discard));
        }
    }
    if let Some(main) = files.pop() {
        lowerer.file(source, main, &mut files, &mut body).map_err(|error| vec![error])?;
    }
    if let Some(span) = lowerer.too_deep {
        return Err(vec![InputError::new(span, "this code is nested too deeply")]);
    }
    lowerer.contracts.finish(Program::new(&crate::language::R, body), &is_library_name)
}

fn input_error(error: SyntaxError) -> InputError {
    InputError::new(error.span, error.message)
}

/// For the R and then the Python of a document with both: statements that tell the verifier where code may run that
/// the language's own chunks do not show.
pub fn doubts_between_languages(source: &str, python: &Program) -> [Vec<Stmt>; 2] {
    let document = Document::read(source);
    let code = File::parse(source, &document.code(Engine::R), None);
    let (bindings, mut places) = (Bindings::of(code.items.iter()), Vec::new());
    for item in &code.items {
        if let Item::Parsed(node) = item {
            reaching_python(node, &bindings, &mut places);
        }
    }
    let of_python = places.into_iter().map(|span| (span, "R may assign to Python's variable here"));
    let of_r =
        reaching_r(&python.body, &bindings).into_iter().map(|span| (span, "Python may assign to R's variable here"));
    [of_r.collect(), document.doubts(&bindings).into_iter().chain(of_python).collect()].map(as_statements)
}

/// What the parts of a document bind, and the first `opts_chunk$set` whose `eval` is no constant.
pub fn bindings_and_undecided_default(source: &str, parts: &[Span]) -> (Bindings, Option<Span>) {
    let code = File::parse(source, parts, None);
    let (bindings, mut place) = (Bindings::of(code.items.iter()), None);
    for item in &code.items {
        if let Item::Parsed(node) = item {
            node.walk(&mut |it| place = place.or(leaves_eval_undecided(it, &bindings).then_some(it.span)));
        }
    }
    (bindings, place)
}

fn as_statements(doubts: Vec<(Span, &str)>) -> Vec<Stmt> {
    let mut lowerer = Lowerer::default();
    doubts.into_iter().flat_map(|(span, why)| lowerer.block(&unfollowed(span, why), Sink::Discard)).collect()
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
    must_parse: bool,
    depth: usize,
    too_deep: Option<Span>,
}

impl Lowerer {
    /// Lowers a file and those of `others` that it runs, and leaves all their clauses in `self.contracts`.
    fn file(
        &mut self,
        source: &str,
        file: File,
        others: &mut Vec<File>,
        body: &mut Vec<Stmt>,
    ) -> Result<(), InputError> {
        (self.contracts, self.comments) = (file.contracts, file.comments);
        for item in file.items {
            match item {
                Item::Parsed(node) if let Some(at) = others.iter().position(|other| other.call == Some(node.span)) => {
                    let (above, mut included) = (self.contracts.above(node.span, Subject::Other), Vec::new());
                    let (mut contracts, comments) = (take(&mut self.contracts), take(&mut self.comments));
                    self.file(source, others.swap_remove(at), others, &mut included)?;
                    contracts.absorb(take(&mut self.contracts));
                    (self.contracts, self.comments) = (contracts, comments);
                    above.wrap(node.span, included, body);
                }
                Item::Parsed(node) => {
                    self.annotated(&node, if file.call.is_some() { Sink::Discard } else { Sink::Show }, body)
                }
                Item::Broken(span, error) => {
                    let above = self.contracts.above(span, Subject::Function);
                    if error.is_limit || self.must_parse || above.contract.is_some() {
                        return Err(input_error(error));
                    }
                    let why = format!("this is not valid R: {}", error.message);
                    let kind = StmtKind::NotAnalysed { why, names: names_in(span.text(source)) };
                    above.wrap(span, vec![Stmt { span, kind }], body);
                }
            }
        }
        body.extend(self.contracts.closing(u32::MAX, 0));
        Ok(())
    }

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
