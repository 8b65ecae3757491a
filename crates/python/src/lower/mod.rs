//! From ruff's syntax tree to the core language.

mod definition;
mod expression;
mod matching;
mod records;
mod scope;
mod statement;
mod types;

use compact_str::format_compact;
use ruff_python_ast as ast;
use ruff_text_size::Ranged;
use scope::Scope;
use statproof_core::{
    Argument, Contracts, DataType, Expr, ExprKind, Fragment, InputError, MAX_NESTING, Name, Pattern, Span, Stmt,
    StmtKind, Subject,
};

use crate::parse::{self, Dialect, Layout, Masked, Piece, Shift};

struct Lowerer<'a> {
    source: &'a str,
    shift: Shift,
    /// The script or cell being lowered.
    region: Span,
    masks: &'a [(Span, Masked)],
    layout: &'a Layout,
    contracts: Contracts,
    data_types: Vec<DataType>,
    /// Innermost last; empty at the top level.
    scopes: Vec<Scope>,
    /// Loops around the current statement, in its own function.
    loops: usize,
    depth: usize,
    temporaries: usize,
    /// Whether this is a contract, where evaluating twice is harmless.
    is_formula: bool,
    error: Option<InputError>,
}

pub fn module(
    source: &str,
    pieces: &[Piece],
    layout: &Layout,
    contracts: Contracts,
    dialect: Dialect,
) -> Result<(Vec<Stmt>, Contracts, Vec<DataType>), Vec<InputError>> {
    let mut lowerer = Lowerer { contracts, ..Lowerer::new(source, layout) };
    let mut body = Vec::new();
    for piece in pieces {
        (lowerer.shift, lowerer.region, lowerer.masks) = (piece.shift, piece.region, &piece.masks);
        let start = body.len();
        piece.statements().for_each(|stmt| lowerer.annotated(stmt, &mut body));
        if dialect == Dialect::Notebook {
            show_last(source, &mut body[start..]);
        }
    }
    body.extend(lowerer.contracts.closing(u32::MAX, 0));
    lowerer.error.map_or(Ok((body, lowerer.contracts, lowerer.data_types)), |error| Err(vec![error]))
}

/// A cell displays its last expression, unless a semicolon follows it.
fn show_last(source: &str, cell: &mut [Stmt]) {
    let Some(last) = cell.last_mut() else { return };
    match &mut last.kind {
        StmtKind::Role(_, inside) => show_last(source, inside),
        StmtKind::Expr(value) if !source[last.span.end as usize..].trim_start().starts_with(';') => {
            last.kind = StmtKind::Show(std::mem::replace(value, Expr::new(last.span, ExprKind::Nothing)));
        }
        _ => {}
    }
}

/// Parses and lowers one expression of a contract.
pub fn formula(source: &str, fragment: &Fragment) -> Result<Expr, InputError> {
    parse::check_depth(fragment.text, fragment.span())?;
    let shift = Shift::new(0, fragment.offset);
    let parsed = ruff_python_parser::parse_expression(fragment.text).map_err(|it| parse::syntax_error(&it, shift))?;
    if let ast::Expr::Tuple(ast::ExprTuple { parenthesized: false, .. }) = parsed.expr() {
        return Err(InputError::new(fragment.span(), "a clause is one expression").with_help("join parts with `and`"));
    }
    let layout = Layout::default();
    let mut lowerer = Lowerer { shift, is_formula: true, ..Lowerer::new(source, &layout) };
    let lowered = lowerer.expr(parsed.expr());
    lowerer.error.map_or(Ok(lowered), Err)
}

impl<'a> Lowerer<'a> {
    fn new(source: &'a str, layout: &'a Layout) -> Self {
        Self {
            source,
            shift: Shift::default(),
            region: Span::default(),
            masks: &[],
            layout,
            contracts: Contracts::default(),
            data_types: Vec::new(),
            scopes: Vec::new(),
            loops: 0,
            depth: 0,
            temporaries: 0,
            is_formula: false,
            error: None,
        }
    }

    fn span(&self, node: &impl Ranged) -> Span {
        let span = self.shift.span(node.range());
        // The `0` that stands for a masked statement may be shorter than its first character.
        Span::new(span.start as usize, self.source.ceil_char_boundary(span.end as usize).max(span.start as usize))
    }

    fn text(&self, node: &impl Ranged) -> &'a str {
        self.span(node).text(self.source)
    }

    /// Lowers something that adds `levels` to the depth of the result. `None` past the limit.
    fn nested<T>(&mut self, levels: usize, span: Span, lower: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.depth + levels > MAX_NESTING {
            self.error.get_or_insert_with(|| parse::too_deep(span));
            return None;
        }
        self.depth += levels;
        let lowered = lower(self);
        self.depth -= levels;
        Some(lowered)
    }

    /// A name that no program can write.
    fn temporary(&mut self, purpose: &str) -> Name {
        self.temporaries += 1;
        format_compact!("{purpose}#{}", self.temporaries)
    }

    /// One statement with the clauses above it.
    fn annotated(&mut self, stmt: &ast::Stmt, into: &mut Vec<Stmt>) {
        let span = self.span(stmt);
        let (subject, start) = match stmt {
            ast::Stmt::FunctionDef(def) if !def.decorator_list.is_empty() => {
                (Subject::Function, self.layout.gap(self.span(&def.name).start).start.max(span.start))
            }
            ast::Stmt::FunctionDef(_) => (Subject::Function, span.start),
            ast::Stmt::For(_) | ast::Stmt::While(_) => (Subject::Loop, span.start),
            _ => (Subject::Other, span.start),
        };
        let mask = self.masks.binary_search_by_key(&span.start, |(mask, _)| mask.start).ok().map(|at| &self.masks[at]);
        if matches!(mask, Some((_, Masked::Wrapper))) {
            return;
        }
        let end = mask.map_or(span.end, |(mask, _)| mask.end);
        let mut above = self.contracts.above(Span { start, end }, subject);
        let mut lowered = Vec::new();
        match mask {
            Some((_, Masked::PrintWord)) if let Some(printed) = stmt.as_expr_stmt() => {
                lowered.push(Stmt { span, kind: StmtKind::Show(self.expr(&printed.value)) })
            }
            Some((span, masked)) => lowered.extend(self.masked(*span, masked)),
            None => drop(self.nested(1, span, |it| it.statement(stmt, &mut above, &mut lowered))),
        }
        self.contracts.refuse_before(span.end);
        above.wrap(span, lowered, into);
    }

    /// An indented block, with the clauses that close it.
    fn block(&mut self, suite: &[ast::Stmt]) -> Vec<Stmt> {
        let (Some(first), Some(last)) = (suite.first(), suite.last()) else { return Vec::new() };
        let start = self.span(first).start;
        self.contracts.refuse_before(self.layout.gap(start).start);
        let mut body = Vec::with_capacity(suite.len());
        suite.iter().for_each(|stmt| self.annotated(stmt, &mut body));
        let before = &self.source[..start as usize];
        let unindented = before.trim_end_matches([' ', '\t']);
        if unindented.ends_with(['\n', '\r']) {
            let limit = self.layout.gap(self.span(last).end).end.min(self.region.end);
            body.extend(self.contracts.closing(limit, before.len() - unindented.len()));
        }
        body
    }

    fn masked(&self, span: Span, masked: &Masked) -> Option<Stmt> {
        let text = span.text(self.source);
        let called = |python| parse::names(text, python).into_iter().filter(|(_, called)| *called).collect::<Vec<_>>();
        let (why, names) = match masked {
            Masked::Wrapper | Masked::PrintWord => return None,
            Masked::Command if called(false).is_empty() => return None,
            Masked::Command => ("it is in a command", called(false)),
            Masked::Loader if self.contracts.has_contracts() => {
                ("this magic may change any variable", parse::names(self.source, true))
            }
            Masked::Loader if let Some(module) = parse::run_script(text) => {
                return Some(Stmt { span, kind: StmtKind::Open(module.into()) });
            }
            Masked::Magic | Masked::Loader => ("it is in a magic", parse::names(text, false)),
            Masked::Foreign if self.contracts.has_contracts() => ("it is in a cell magic", parse::names(text, false)),
            Masked::Foreign => ("it is in a cell magic", called(false)),
            Masked::OldPrint if called(true).is_empty() => ("it is a Python 2 print statement", Vec::new()),
            Masked::OldPrint => ("it is a Python 2 print statement", parse::names(text, true)),
            Masked::Broken(error) => (error.message.as_str(), parse::names(text, true)),
        };
        Some(not_analysed(span, why, names))
    }

    /// A statement that parses, but that Python would refuse to compile.
    fn invalid(&mut self, span: Span, why: &str) -> Stmt {
        let message = format!("syntax error: {why}");
        if self.contracts.has_contracts() {
            self.error.get_or_insert_with(|| InputError::new(span, &message));
        }
        not_analysed(span, &message, parse::names(span.text(self.source), true))
    }
}

/// A dotted name is listed whole, and by each of its parts.
fn not_analysed(span: Span, why: &str, dotted: Vec<(&str, bool)>) -> Stmt {
    let mut names: Vec<Name> =
        dotted.into_iter().flat_map(|(path, _)| path.split('.').chain([path])).map(Name::from).collect();
    names.sort_unstable();
    names.dedup();
    Stmt { span, kind: StmtKind::NotAnalysed { why: why.into(), names } }
}

fn assign(span: Span, target: Pattern, value: Expr) -> Stmt {
    Stmt { span, kind: StmtKind::Assign(target, value) }
}

fn variable(span: Span, name: &Name) -> Expr {
    Expr::new(span, ExprKind::Var(name.clone()))
}

fn opaque(span: Span, what: &str, parts: Vec<Expr>) -> Expr {
    Expr::new(span, ExprKind::Opaque(what.into(), parts))
}

fn call(span: Span, callee: Expr, arguments: impl IntoIterator<Item = Expr>) -> Expr {
    let arguments = arguments.into_iter().map(|value| Argument { name: None, value }).collect();
    Expr::new(span, ExprKind::Call(Box::new(callee), arguments))
}

fn call_library(span: Span, path: &str, arguments: impl IntoIterator<Item = Expr>) -> Expr {
    call(span, Expr::new(span, ExprKind::Library(path.into())), arguments)
}

/// Joins the parts from the left; `None` if there are none.
fn join(parts: impl IntoIterator<Item = Expr>, kind: fn(Box<Expr>, Box<Expr>) -> ExprKind) -> Option<Expr> {
    parts.into_iter().reduce(|left, right| Expr::new(left.span.to(right.span), kind(Box::new(left), Box::new(right))))
}
