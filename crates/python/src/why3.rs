//! The Why3-py dialect: Python whose `#@` comments hold WhyML terms, and stand inside what they describe.
//!
//! The code is lowered as any other; the clauses are then placed in it by position.

use std::collections::VecDeque;
use std::sync::Arc;

use statproof_core::{
    Clause, Contract, Expr, ExprKind, Function, InputError, Operator, Param, ParamKind, Pattern, Program, SequenceKind,
    Span, Stmt, StmtKind, Type,
};

use crate::parse::Layout;

const KEYWORDS: [&str; 9] =
    ["requires", "ensures", "invariant", "variant", "assert", "assume", "check", "use", "execution"];

/// Whether the file imports from `statwhy` or from a Why3 library.
pub fn is_dialect(source: &str, layout: &Layout) -> bool {
    source.contains("statwhy") && source.lines().any(|line| line.starts_with("from statwhy import"))
        || layout.comments.iter().any(|comment| comment.text(source).starts_with("#@ use "))
}

struct Annotation<'a> {
    keyword: &'a str,
    span: Span,
    /// The text after the keyword, line by line.
    pieces: Vec<Span>,
}

struct Placer<'a> {
    source: &'a str,
    layout: &'a Layout,
    waiting: VecDeque<Annotation<'a>>,
}

pub fn finish(source: &str, layout: &Layout, mut body: Vec<Stmt>) -> Result<Program, InputError> {
    let mut waiting = annotations(source, &layout.comments)?;
    let execution = waiting.iter().find(|annotation| annotation.keyword == "execution").map(|found| found.span);
    let uses = waiting.iter().filter(|annotation| annotation.keyword == "use").map(|annotation| {
        let module = annotation.pieces[0].text(source).rsplit(['.', ' ']).next().unwrap_or_default();
        Stmt { span: annotation.span, kind: StmtKind::Open(format!("ml.{module}").into()) }
    });
    let prelude: Vec<Stmt> = uses.chain(data_builders()).collect();
    waiting.retain(|annotation| !matches!(annotation.keyword, "use" | "execution"));
    if let Some(late) = waiting.iter().find(|annotation| execution.is_some_and(|from| annotation.span > from)) {
        return Err(InputError::new(late.span, "nothing after `#@ execution` is verified").with_help("move this up"));
    }
    let mut placer = Placer { source, layout, waiting };
    placer.block(&mut body)?;
    if let Some(left) = placer.waiting.front() {
        return Err(unattached(left));
    }
    if let Some(span) = execution {
        let driver = body.split_off(body.partition_point(|stmt| stmt.span.start < span.start));
        body.push(Stmt { span, kind: StmtKind::Driver(driver) });
    }
    Ok(Program::new(&crate::language::WHY3_PYTHON, prelude.into_iter().chain(body).collect()))
}

/// A backslash at the end of a line continues an annotation on the next.
fn annotations<'a>(source: &'a str, comments: &[Span]) -> Result<VecDeque<Annotation<'a>>, InputError> {
    let mut all: VecDeque<Annotation> = VecDeque::new();
    let mut continues = false;
    for comment in comments {
        let Some(text) = comment.text(source).trim_end().strip_prefix("#@") else { continue };
        let (start, content) = (comment.start as usize + 2, text.strip_suffix('\\').unwrap_or(text));
        let end = start + content.len();
        let word_start = end - content.trim_start().len();
        let keyword = source[word_start..end].split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        match all.back_mut() {
            Some(open) if continues => open.pieces.push(Span::new(start, end)),
            _ if content.trim().is_empty() => continue,
            _ => {
                let span = Span::new(word_start, word_start + keyword.len());
                if !KEYWORDS.contains(&keyword) {
                    let error = InputError::new(span, format!("`{keyword}` is not a clause that statproof reads"));
                    return Err(error
                        .with_help("end the line above with `\\` to continue it")
                        .suggesting(keyword, KEYWORDS));
                }
                all.push_back(Annotation { keyword, span, pieces: vec![Span::new(span.end as usize, end)] });
            }
        }
        continues = text.ends_with('\\');
    }
    Ok(all)
}

fn unattached(annotation: &Annotation) -> InputError {
    let place = match annotation.keyword {
        "requires" | "ensures" => "at the start of a function's body",
        "invariant" | "variant" => "at the start of a loop's body",
        _ => "between two statements, indented like them",
    };
    let message = format!("this `{}` is attached to nothing", annotation.keyword);
    InputError::new(annotation.span, message).with_help(format!("put it {place}"))
}

impl Placer<'_> {
    fn clause(&self, annotation: &Annotation) -> Result<Clause, InputError> {
        Ok(Clause { expr: statproof_ml::lower_term(self.source, &annotation.pieces)?, reason: None })
    }

    fn indentation(&self, span: Span) -> usize {
        let line = self.source[..span.start as usize].rsplit('\n').next().unwrap_or_default();
        line.len() - line.trim_start().len()
    }

    fn block(&mut self, block: &mut Vec<Stmt>) -> Result<(), InputError> {
        let (Some(first), Some(last)) = (block.first(), block.last()) else { return Ok(()) };
        let (column, end) = (self.indentation(first.span), self.layout.gap(last.span.end).end);
        for mut stmt in std::mem::take(block) {
            self.assertions(self.layout.gap(stmt.span.start).start..stmt.span.start, 0, block)?;
            self.statement(&mut stmt)?;
            block.push(stmt);
        }
        self.assertions(self.layout.gap(end).start..end, column, block)
    }

    /// Takes the annotations in this stretch that are indented by at least `column`.
    fn assertions(
        &mut self,
        within: std::ops::Range<u32>,
        column: usize,
        into: &mut Vec<Stmt>,
    ) -> Result<(), InputError> {
        while let Some(next) = self.waiting.front()
            && within.contains(&next.span.start)
            && self.indentation(next.span) >= column
        {
            let kind = match next.keyword {
                "assert" | "check" => StmtKind::Claim(self.clause(next)?),
                "assume" => StmtKind::Assume(self.clause(next)?),
                _ => return Err(unattached(next)),
            };
            into.push(Stmt { span: next.span, kind });
            self.waiting.pop_front();
        }
        Ok(())
    }

    /// Takes the clauses with these keywords that open `body`, which belongs to the statement at `owner`.
    fn heading(&mut self, owner: Span, body: &[Stmt], keywords: &[&str]) -> Result<Option<Contract>, InputError> {
        let end = body.first().map_or(owner.end, |first| first.span.start);
        let mut contract: Option<Contract> = None;
        let opens =
            |next: &mut Annotation| (owner.start..end).contains(&next.span.start) && keywords.contains(&next.keyword);
        while let Some(annotation) = self.waiting.pop_front_if(opens) {
            let (clause, contract) = (self.clause(&annotation)?, contract.get_or_insert_default());
            match annotation.keyword {
                "ensures" => contract.ensures.push(clause),
                "variant" => contract.decreases.push(clause.expr),
                _ => contract.requires.push(clause),
            }
        }
        Ok(contract)
    }

    fn statement(&mut self, stmt: &mut Stmt) -> Result<(), InputError> {
        match &mut stmt.kind {
            StmtKind::Assign(_, Expr { kind: ExprKind::Function(function), .. }) => {
                let function = Arc::make_mut(function);
                let annotations = function.params.iter_mut().filter_map(|param| param.annotation.as_mut());
                annotations.chain(&mut function.returns).for_each(read_as_why3);
                let Some(body) = &mut function.body else { return Ok(()) };
                function.contract = self.heading(function.span, body, &["requires", "ensures", "variant"])?;
                self.block(body)
            }
            StmtKind::Loop(repeat) => {
                let contract = self.heading(stmt.span, &repeat.body, &["invariant", "variant"])?.unwrap_or_default();
                (repeat.contract.invariants, repeat.contract.decreases) = (contract.requires, contract.decreases);
                self.block(&mut repeat.body)
            }
            StmtKind::If(_, yes, no) => self.block(yes).and_then(|()| self.block(no)),
            StmtKind::Assign(_, value) => {
                if let ExprKind::Library(path) = &value.kind
                    && let Some(name @ ("Nil" | "Cons" | "dataset")) = path.strip_prefix("statwhy.")
                {
                    value.kind = ExprKind::Var(name.into());
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }
}

fn read_as_why3(annotation: &mut Type) {
    match annotation {
        Type::Named(name, _) if name == "real" => *annotation = Type::Real,
        Type::Named(name, items) if name == "array" && items.len() == 1 => {
            read_as_why3(&mut items[0]);
            *annotation = Type::Sequence(SequenceKind::Array, Box::new(items.remove(0)));
        }
        Type::Sequence(_, item) => read_as_why3(item),
        _ => {}
    }
}

/// `Nil`, `Cons` and `dataset` of the `statwhy` module are plain data; these define them at the top of a file.
fn data_builders() -> [Stmt; 3] {
    let span = Span::default();
    let read = |name: &str| Expr::new(span, ExprKind::Var(name.into()));
    let lambda = |names: [&str; 2], value| {
        let param =
            |name: &str| Param { name: name.into(), span, kind: ParamKind::Either, annotation: None, default: None };
        let body = Some(vec![Stmt { span, kind: StmtKind::Return(Expr::new(span, value)) }]);
        let (name, params) = ("".into(), names.map(param).into());
        let function =
            Function { name, name_span: span, span, params, returns: None, body, contract: None, curried: false };
        ExprKind::Function(Arc::new(function))
    };
    let fields = ["data", "scale"];
    [
        ("Nil", ExprKind::Sequence(SequenceKind::Chain, Vec::new())),
        ("Cons", lambda(["x", "xs"], ExprKind::Binary(Operator::Cons, Box::new(read("x")), Box::new(read("xs"))))),
        ("dataset", lambda(fields, ExprKind::Record(fields.map(|field| (field.into(), read(field))).into()))),
    ]
    .map(|(name, value)| Stmt { span, kind: StmtKind::Assign(Pattern::Bind(name.into()), Expr::new(span, value)) })
}
